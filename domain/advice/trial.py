"""Running a declaration through the rules with nothing kept, and no server die drawn."""

from contextlib import suppress

from msgspec.structs import replace

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.model.rolls import Roll
from domain.model.rule_ids import WAIVABLE
from domain.model.state import Match
from domain.rules.decide import require_unpaused
from domain.rules.declare import admit, declare
from domain.rules.play import Play, RollReached


class Trial(Play):
    """A legal declaration, played as far as its `first_roll`, or to its end if it has none."""

    def __init__(self, match: Match, declaration: Declaration, by: str) -> None:
        super().__init__(match, by, match.at, None)
        self.first_roll: Roll | None = None
        require_unpaused(self, declaration)
        with suppress(RollReached):
            declare(self, declaration, by)

    def _draw(self, roll: Roll) -> tuple[int, ...]:
        self.first_roll = roll
        raise RollReached


def tried(match: Match, declaration: Declaration, by: str) -> Trial | Refusal:
    try:
        return Trial(match, declaration, by)
    except Refusal as refusal:
        return refusal


def admitted(match: Match, declaration: Declaration, by: str) -> Play:
    """The moment before a declaration's own rule, with its facts and waivers in force."""
    play = Play(match, by, match.at, None)
    admit(play, declaration, by)
    return play


def is_waivable(match: Match, declaration: Declaration, refusal: Refusal) -> bool:
    """Whether a referee's waiver of its rule would lift this refusal. Another may lie behind it."""
    if refusal.rule not in WAIVABLE:
        return False
    waived = replace(declaration, waive=(*declaration.waive, refusal.rule))
    outcome = tried(match, waived, next(iter(match.ledger.referees)))
    return isinstance(outcome, Trial) or outcome.cause is not refusal.cause
