"""Audit: deciding each recorded command again, with the recorded dice, and comparing the events."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from domain.model.events import match as events
from domain.model.events.authorship import LinkUsed, Signed
from domain.model.events.base import Opening
from domain.model.events.combat import Adjudicated
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupFaults
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import Setup
from domain.model.state import Match
from domain.model.vocabulary import SYSTEM, Side
from domain.record.findings import Aspect, Finding, Note, failed, unchecked
from domain.record.lines import Recorded
from domain.rules.decide import UNSIGNED, Commit, decide, first_commit
from domain.rules.play import Provenance
from domain.setup import checks
from domain.setup.table_checks import check_body, check_tables, require_bodies
from domain.setup.terrain import is_settled

_REFEREES_WORD = frozenset({Adjudicated, events.RuleWaived, events.ModifierAdded, events.Corrected})


class RecordedDice:
    """Hands the rules what a commit says was rolled. If it says too little, comparing will show it."""

    def __init__(self, commit: Sequence[Recorded]) -> None:
        self._events = [recorded.event for recorded in commit]
        self._faces = (face for e in self._events if isinstance(e, events.DiceRolled) for face in e.faces)

    def draw(self, nonces: Mapping[Side, str], number: int) -> int:
        face = next(self._faces, 0)
        # The stand-in varies, or a tie for the first turn would be rolled again for ever.
        return face if 1 <= face <= 6 else 1 + number % 6

    def commit(self) -> str:
        return next((e.commitment for e in self._events if isinstance(e, events.DiceCommitted)), "")

    def reveal(self) -> str:
        return next((e.seed for e in self._events if isinstance(e, events.DiceRevealed)), "")


def commits_of(record: Sequence[Recorded]) -> Iterator[Sequence[Recorded]]:
    start = 0
    for index, recorded in enumerate(record):
        if index and isinstance(recorded.event, Opening):
            yield record[start:index]
            start = index
    if record:
        yield record[start:]


def provenance_of(commit: Sequence[Recorded]) -> Provenance:
    """As the commit states it: any signature straight after the entry, and then any link."""
    provenance = UNSIGNED
    for recorded in commit[1:3]:
        if type(event := recorded.event) is Signed:
            provenance = Provenance(event)
        elif type(event) is LinkUsed:
            provenance = Provenance(provenance.signed, event)
    return provenance


def audit(record: Sequence[Recorded]) -> Match | Finding:
    """The match that the rules give, or the first place where the record departs from them."""
    commits = commits_of(record)
    outcome = audit_commit(None, next(commits))
    for commit in commits:
        if isinstance(outcome, Finding):
            break
        outcome = audit_commit(outcome, commit)
    return outcome


def audit_commit(before: Match | None, commit: Sequence[Recorded]) -> Match | Finding:
    opening = commit[0]
    try:
        decided = _decided_again(before, commit)
    except Refusal as refusal:
        return failed(Aspect.RULES, Note.SHOULD_BE_REFUSED, opening.seq, rule=refusal.rule, author=opening.by)
    except (LookupError, ArithmeticError, StopIteration):
        # Only a hand-made set-up, with a part or a carrier missing, can leave the rules at a loss.
        return failed(Aspect.RULES, Note.IMPOSSIBLE_SETUP, 1)
    if isinstance(decided, Finding):
        return decided
    for seq, (due, found) in enumerate(zip_longest(decided.events, commit), start=opening.seq):
        if due is None:
            return failed(Aspect.RULES, Note.EVENT_EXTRA, seq, found=found.type)
        if found is None:
            return failed(Aspect.RULES, Note.EVENT_MISSING, seq, due=due.type)
        if due.line != found.line:
            return failed(Aspect.RULES, Note.OTHER_OUTCOME, seq, due=due.gist, found=found.gist)
    return decided.match


def taken_on_trust(setup: Setup, audited: Sequence[Recorded]) -> list[Finding]:
    """What the rules accept as it is stated, and so an audit can't check."""
    findings = [unchecked(Aspect.RULES, Note.GEOMETRY_STATED)] if setup.board_kind is BoardKind.TAPE else []
    if calls := sum(type(recorded.event) in _REFEREES_WORD for recorded in audited):
        findings.append(unchecked(Aspect.RULES, Note.REFEREES_WORD, count=calls))
    return findings


def _decided_again(before: Match | None, commit: Sequence[Recorded]) -> Commit | Finding:
    opening, dice = commit[0], RecordedDice(commit)
    match before, opening.event:
        case None, events.MatchCreated(setup=stated, rules=rules) if opening.by == SYSTEM:
            setup, faults = replace(stated, rules=rules), SetupFaults()
            checks.check_people(setup, faults)
            check_tables(setup, faults)
            for body in filter(None, (*setup.catalogue.bodies, *(unit.body for unit in setup.units))):
                check_body(body, body.id, faults)
            if any(unit.body for unit in setup.units):
                require_bodies(setup, "units", Rule.BODY_PARTS, faults)
            checks.check_version(setup, faults)
            if faults or not is_settled(setup):
                return failed(Aspect.RULES, Note.IMPOSSIBLE_SETUP, 1)
            return first_commit(opening, dice)
        case Match(), Opening() as event if (command := event.command()) is not None:
            return decide(before, command, opening.by, opening.at, dice, provenance_of(commit))
        case _:
            return failed(Aspect.RULES, Note.EVENT_EXTRA, opening.seq, found=opening.type)
