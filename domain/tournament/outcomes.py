"""What a tournament takes from a finished match."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from msgspec import Struct

from domain.model.rule_ids import Rule
from domain.model.state import Match
from domain.model.vocabulary import Side


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """A match's result as of its event `seq`, which has this `hash`."""

    match: str
    seq: int
    hash: str
    winner: Side | None
    kills: dict[Side, int]
    forfeit: bool = False
    provisional: bool = False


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
            forfeit=result.rule is Rule.RULING_FORFEIT,
            provisional=bool(match.ledger.open_disputes),
        )
        for match in matches
        if (result := match.game.result) is not None
    }
