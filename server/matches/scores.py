"""A match's score and length as a list shows them, and how close it was."""

from typing import Final

import msgspec
from msgspec import Struct

from domain.model.rule_ids import Rule
from domain.model.state import Match
from domain.model.vocabulary import Side
from server.matches.strength import health_of_units, strength_of
from server.matches.visibility import delay_of

_PLAYED_OUT: Final = (Rule.SKIRMISH_VICTORY, Rule.VICTORY_SUNK, Rule.VICTORY_DAMAGE, Rule.VICTORY_KILLS)


class MatchScore(Struct, frozen=True, gc=False):
    """`turns` counts those begun. Each side made so many `kills`, and has so much `carrier_hp` left.

    `closeness` is the lighter of the two sides' losses as a percentage of the heavier. Only a match that
    was played to its end, with some damage done, has one.
    """

    turns: int
    kills: dict[Side, int]
    carrier_hp: dict[Side, int] | None
    closeness: int | None


def score_of(match: Match) -> MatchScore | None:
    """None until play starts, and for as long as spectators are delayed."""
    game = match.game
    if not game.turn or delay_of(match):
        return None
    carrier_hp = {side: carrier.hp for side, carrier in game.carriers.items()}
    is_played_out = game.result is not None and game.result.rule in _PLAYED_OUT
    return MatchScore(
        game.turn, match.kills, carrier_hp or None, _closeness(match) if is_played_out else None
    )


def stored_score(match: Match) -> bytes:
    return msgspec.json.encode(score_of(match))


def _closeness(match: Match) -> int | None:
    """Each loss is a share of what the side had, so neither a scenario's size nor its pace counts."""
    carriers = [strength_of(match, side) for side in match.game.carriers]
    fleets = [health_of_units(match, side) for side in Side]
    for (red_left, red_full), (blue_left, blue_full) in filter(None, (carriers, fleets)):
        # Over one denominator, so that the sum is exact.
        losses = max(red_full - red_left, 0) * blue_full, max(blue_full - blue_left, 0) * red_full
        if any(losses):
            return 100 * min(losses) // max(losses)
    return None
