"""What a ruling would come to, with nothing recorded, no die drawn and no seed revealed."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.model.dice import SealedDice
from domain.model.rulings import Ruling
from domain.model.state import Entry, Match, Step
from domain.projection.lineage import Lineage
from domain.record.lines import Recorded
from domain.rules.play import Play
from domain.rules.referee.ruling import rule_on


class RulingForecast(Struct, frozen=True):
    """`removed` and `added` are entries that would go, and would come or come back. `voids` are rulings."""

    match: Match
    events: Sequence[Recorded]
    removed: list[Entry]
    added: list[Entry]
    voids: list[int]


def preview_ruling(match: Match, ruling: Ruling, by: str, at: str) -> RulingForecast:
    """Raises the refusal that `decide` would. What closes a commit, the seed and the clock, is left out."""
    # A ruling rolls nothing but recorded faces, so it is given no seed.
    play = Play(match, by, max(at, match.at), SealedDice(None, b""))
    rule_on(play, ruling)
    lineage = Lineage(play.match)
    changed = lineage.difference(match.step, play.match.step)
    voids = sorted(lineage.voided_rulings - Lineage(match).voided_rulings - {match.seq + 1})
    return RulingForecast(play.match, play.events, _entries(changed.removed), _entries(changed.added), voids)


def _entries(steps: list[Step]) -> list[Entry]:
    return [step for step in steps if isinstance(step, Entry)]


def moment_to_amend(match: Match, seq: int) -> Match | None:
    """Where an amendment would enter its declaration: the game of that time, under the latest ledger."""
    checkpoint = match.checkpoint_at(seq - 1)
    entry = next((entry for entry in match.entries() if entry.seq == seq), None)
    if checkpoint is None or entry is None:
        return None
    if match.setup.deadline is not None:
        made = Lineage(match).first_made(entry)
        match = replace(match, at=made.at, ledger=replace(match.ledger, timers=made.timers))
    # Neither a pause nor the clock stops an amendment.
    clock = replace(match.ledger.clock, time_limit_s=None, running_since=None)
    ledger = replace(match.ledger, paused=False, clock=clock)
    return replace(match, game=checkpoint.game, step=checkpoint.step, ledger=ledger)
