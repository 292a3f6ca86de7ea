"""What a tournament takes from a finished match."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from domain.model.declarations import Ready
from domain.model.state import Match
from domain.model.vocabulary import Side


class Score(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A result, from a match or a slip. `kills` and `carrier_damage` are what each side dealt."""

    winner: Side | None
    kills: dict[Side, int]
    carrier_damage: dict[Side, int] = {}
    forfeit: bool = False
    provisional: bool = False


class Outcome(Score, frozen=True, kw_only=True):
    """A match's result as of its event `seq`, which has this `hash`."""

    match: str
    seq: int
    hash: str


Outcomes: TypeAlias = Mapping[str, Outcome]
"""By match id. A match that is not there counts as still being played."""


def outcomes_of(matches: Iterable[Match]) -> dict[str, Outcome]:
    return {
        match.id: Outcome(
            match=match.id,
            seq=match.seq,
            hash=match.hash,
            winner=result.winner,
            kills=match.kills,
            carrier_damage={
                side.enemy: max(match.setup.carriers[side].hp - carrier.hp, 0)
                for side, carrier in match.game.carriers.items()
            },
            forfeit=result.is_forfeit,
            provisional=bool(match.ledger.open_disputes),
        )
        for match in matches
        if (result := match.game.result) is not None
    }


def has_play(match: Match) -> bool:
    return match.game.result is not None or any(not isinstance(e.act, Ready) for e in match.entries())
