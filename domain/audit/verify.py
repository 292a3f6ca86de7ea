"""Verifying a match's record offline: its chain, dice, rules, authors, signature and completeness."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from domain.audit.authors import Signers, check_authors
from domain.audit.commits import audit, taken_on_trust
from domain.audit.fairness import check_dice
from domain.audit.joint_dice import doubts_about_dice
from domain.model.events.match import MatchCreated
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.model.versions import VERSIONS
from domain.projection import project
from domain.record.findings import Aspect, Finding, Note, Status, failed, unaudited, unchecked, verified
from domain.record.lines import EVENT_NAMES, FORMAT, Recorded, Unreadable, read_line
from domain.record.links import Chain, follow_chain, parse_line
from domain.record.receipt import Receipt
from domain.record.signatures import check_signature

_KNOWN_TYPES: Final = frozenset(EVENT_NAMES.values())


class Report(Struct, frozen=True):
    """`events` are as far as they could be read, and `match` is None unless the whole record replays."""

    findings: list[Finding]
    events: list[Recorded]
    match: Match | None
    receipt: Receipt | None

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status is Status.FAILED]

    @property
    def is_consistent(self) -> bool:
        return not self.failures


def verify(
    lines: Sequence[bytes],
    *,
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    signers: Signers | None = None,
    in_archive: bool = False,
) -> Report:
    """`lines` may end with a receipt. Raises Unreadable if they are not a record of a known format.

    A record that is `in_archive` is held only to those `signers` who took part in it.
    """
    _require_known_format(lines)
    chain = follow_chain(lines)
    record, malformed = _events_of(chain)
    if (fault := malformed or chain.fault) is not None:
        return Report(_as_far_as(fault, record), record, None, chain.receipt)
    created = record[0].event
    if not isinstance(created, MatchCreated):
        raise Unreadable("the first event is not match_created")

    match, rules = _check_rules(created, record)
    if match and signers and in_archive:
        signers = {author: keys for author, keys in signers.items() if author in match.ledger.people}
    findings = [
        verified(Aspect.CHAIN, Note.CHAIN_HOLDS, count=len(record)),
        *check_dice(record, joint=created.setup.dice is DiceKind.JOINT),
        *doubts_about_dice(created.setup, record),
        *rules,
        *(
            check_authors(match, record, signers or {})
            if match
            else [unchecked(Aspect.AUTHORS, Note.AFTER_A_BREAK)]
        ),
        *check_signature(created.match, chain, key, receipts),
    ]
    return Report([*findings, _completeness(match, findings)], record, match, chain.receipt)


def _require_known_format(lines: Sequence[bytes]) -> None:
    """Asked before anything else, as another format might hash its lines another way."""
    first = parse_line(lines[0], 1)[0] if lines else {}
    data = first.get("data")
    if first.get("type") == "match_created" and isinstance(data, dict) and data.get("format") != FORMAT:
        raise Unreadable(f"unknown record format {data.get('format')!r}")


def _events_of(chain: Chain) -> tuple[list[Recorded], Finding | None]:
    record: list[Recorded] = []
    for seq, link in enumerate(chain.links, start=1):
        if link.type not in _KNOWN_TYPES:
            raise Unreadable(f"line {seq}: unknown event type {link.type!r}")
        try:
            record.append(read_line(link.line))
        except Unreadable as error:
            return record, failed(Aspect.RULES, Note.MALFORMED_EVENT, seq, why=str(error))
    return record, None


def _as_far_as(fault: Finding, record: list[Recorded]) -> list[Finding]:
    """Nothing beyond a break can be trusted, but an earlier fault is still the first."""
    found = [fault, *check_dice(record, joint=False)]
    if record and isinstance(created := record[0].event, MatchCreated):
        found += _check_rules(created, record)[1]
    failures = {
        finding.aspect: finding
        for finding in found
        if finding.status is Status.FAILED and (finding is fault or finding.seq != fault.seq)
    }
    return [failures.get(aspect) or unchecked(aspect, Note.AFTER_A_BREAK) for aspect in Aspect]


def _check_rules(created: MatchCreated, record: list[Recorded]) -> tuple[Match | None, list[Finding]]:
    if created.rules not in VERSIONS:
        return project(record), [unchecked(Aspect.RULES, Note.UNKNOWN_RULES, version=created.rules)]
    outcome = audit(record)
    if isinstance(outcome, Finding):
        return None, [outcome]
    return outcome, [verified(Aspect.RULES, Note.RULES_HOLD), *taken_on_trust(created.setup, record)]


def _completeness(match: Match | None, findings: list[Finding]) -> Finding:
    """A result that follows a bad event, or that a record was cut back to, is not the match's."""
    if match is None or any(f.status is Status.FAILED and f.seq is not None for f in findings):
        return unchecked(Aspect.COMPLETENESS, Note.AFTER_A_BREAK)
    if unaudited(findings):
        return unchecked(Aspect.COMPLETENESS, Note.RESULT_UNAUDITED)
    if match.game.result is None:
        return unchecked(Aspect.COMPLETENESS, Note.UNFINISHED, turn=match.game.turn)
    if disputes := match.ledger.open_disputes:
        return unchecked(Aspect.COMPLETENESS, Note.DISPUTES_OPEN, count=len(disputes))
    return verified(Aspect.COMPLETENESS, Note.FINISHED, rule=match.game.result.rule)
