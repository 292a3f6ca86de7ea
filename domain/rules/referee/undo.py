"""The ruling that would undo something: the last thing done, or what a case file is on."""

from msgspec import Struct

from domain.model.declarations import Attack, Counter, Decline, FireMissile, Ready, Spoken, Substitute, Use
from domain.model.state import Award, Entry, Match, Step, steps_back_from
from domain.projection.lineage import Lineage, declaration_in
from domain.rules.referee.take_back import objection


class Undo(Struct, frozen=True, omit_defaults=True):
    """The fields to put in a ruling: `take_back`, or else `rewind_to` and `keep_roster`."""

    rewind_to: int | None = None
    keep_roster: bool = False
    take_back: int | None = None


def undo_last(lineage: Lineage) -> Undo | None:
    """The last entry or awarded result, or a later ruling on the limits. A side's nonce can't be undone."""
    steps = steps_back_from(lineage.match.step)
    last = next((step for step in steps if not isinstance(declaration_in(step), Ready)), None)
    since = 0 if last is None else lineage.origin(last)
    for seq, ruling in reversed(lineage.rulings.items()):
        if seq > since and (ruling.extends or ruling.call_time) and (undo := undo_ruling(lineage, seq)):
            return undo
    return None if last is None else undo_step(lineage, last)


def undo_step(lineage: Lineage, step: Step) -> Undo | None:
    """It may have been entered again since. If it has been voided, there is nothing to undo."""
    if declaration_in(step) is None:
        return undo_ruling(lineage, lineage.origin(step))
    match, standing = lineage.match, lineage.as_it_stands(step)
    if standing is None or isinstance(declaration_in(step), Ready):
        return None
    before = match.checkpoint_at(start_of_exchange(standing).seq - 1)
    # A claim or a concession may have ended the wait for a joint roll, and no rewind goes into one.
    while before is not None and before.is_awaited:
        before = before.previous
    if before is None or (before.game.phase is None and match.game.phase is not None):
        return None
    return Undo(rewind_to=before.seq, keep_roster=True)


def undo_ruling(lineage: Lineage, seq: int) -> Undo | None:
    return None if objection(lineage, seq) else Undo(take_back=seq)


def is_reaction(step: Step) -> bool:
    return isinstance(declaration_in(step), Substitute | Counter | Decline)


def start_of_exchange(step: Step) -> Step:
    """The attack that a reaction answers. Any other step is its own start."""
    if not is_reaction(step):
        return step
    return next((each for each in steps_back_from(step) if _is_action(each)), step)


def _is_action(step: Step) -> bool:
    """Nothing else that rolls or strikes can be declared between an attack and its reactions."""
    return isinstance(declaration_in(step), Attack | Use | FireMissile)


def start_of_last_entry(match: Match) -> Entry | None:
    """Reactions go with the attack that they answer, and one ruling's corrections go together."""
    return next((entry for entry in match.entries() if not _goes_with_previous(match, entry)), None)


def _goes_with_previous(match: Match, entry: Entry) -> bool:
    if isinstance(entry.act, Spoken):
        return is_reaction(entry)
    previous = next((step for step in steps_back_from(entry.previous) if not isinstance(step, Award)), None)
    if previous is None or isinstance(previous.act, Spoken):
        return False
    return not any(previous.seq < ruling.seq < entry.seq for ruling in match.ledger.rulings)
