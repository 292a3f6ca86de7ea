"""Checking an archive whole: each match, each tournament against its matches, and its standings."""

import csv
import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import StringIO
from itertools import zip_longest
from typing import Final, TypeAlias

import msgspec

from domain.audit.authors import Signers
from domain.audit.verify import Report, verify
from domain.model.vocabulary import Translated
from domain.record.findings import Finding, Status, unaudited
from domain.record.lines import Recorded, Unreadable, read_line
from domain.record.links import parse_line
from domain.record.receipt import Receipt
from domain.record.signatures import check_signature
from domain.text.narration import Language, explain_tournament_refusal, terms
from domain.text.narration.proof import tell_finding
from domain.tournament.audit import Audited, Inconsistent, audit
from domain.tournament.commands import Uuid
from server.command_error import INCONSISTENT
from server.exports.archives import standings_file
from server.exports.summary_rows import standing_rows
from server.files.causes import FileCause
from server.files.disk import MEGABYTE, require_within
from server.files.encodings import decode
from server.files.faults import FileError, FileFault
from server.imports.archive import Archive, Member, parse_archive, unusable, worded
from server.imports.pictures import picture_faults, portrait_faults
from server.matches.pictures import pictures_named, units_of
from server.terminal import printable

MOST_STANDINGS_BYTES: Final = 2 * MEGABYTE

Tally: TypeAlias = Callable[[int, int], None]
"""Is told how many records are done, and of how many."""


def untallied(_done: int, _count: int) -> None: ...


@dataclass(frozen=True)
class CheckedMatch:
    """Only this much is kept, so that a large archive is checked a match at a time."""

    member: Member
    findings: list[Finding]
    receipt: Receipt | None
    # Whether the file spells each line as it was hashed. One that has been through an editor may not.
    canonical: bool
    pictures_named: list[str]
    units: set[str]

    def events(self) -> list[Recorded]:
        lines = list(self.member.lines())[: -1 if self.receipt else None]
        return [read_line(line if self.canonical else parse_line(line, 0)[1]) for line in lines]


@dataclass(frozen=True)
class CheckedTournament:
    """`findings` are of its signature."""

    member: Member
    audited: Audited
    findings: list[Finding]


@dataclass
class Inspection:
    """What holds is in `matches` and `tournaments`, by id. Each fault comes with the file that it is in."""

    archive: Archive
    matches: dict[str, CheckedMatch] = field(default_factory=dict)
    tournaments: dict[str, CheckedTournament] = field(default_factory=dict)
    faults: list[tuple[str, Translated]] = field(default_factory=list)

    def reading_from(self, archive: Archive) -> "Inspection":
        """The same, with the members of another copy of the archive."""
        members = {member.name: member for member in archive.records}
        found = Inspection(archive, faults=self.faults)
        for key, match in self.matches.items():
            found.matches[key] = dataclasses.replace(match, member=members[match.member.name])
        for key, event in self.tournaments.items():
            found.tournaments[key] = dataclasses.replace(event, member=members[event.member.name])
        return found

    def require_consistent(self) -> None:
        if self.faults:
            label = self.faults[0][0]
            error = FileError(label, [FileFault(None, why) for file, why in self.faults if file == label])
            error.exit_code = INCONSISTENT
            raise error

    @property
    def unaudited(self) -> list[tuple[Member, Finding]]:
        return [(m.member, finding) for m in self.matches.values() if (finding := unaudited(m.findings))]

    def require_verified(self) -> None:
        """A server vouches for what it takes in, so it must have audited all of it."""
        self.require_consistent()
        for member, finding in self.unaudited:
            raise unusable(member.label, "unknown_rules", **finding.details)


def inspect(
    archive: Archive,
    *,
    key: str | None = None,
    receipts: Sequence[Receipt] = (),
    signers: Signers | None = None,
    tally: Tally = untallied,
) -> Inspection:
    """Raises FileError if any of it can't be read."""
    inspector = _Inspector(Inspection(archive), key, receipts, signers or {})
    tournaments = []
    for done, member in enumerate(archive.records):
        tally(done, len(archive.records))
        with _reading(member):
            lines = member.lines()
            if not _is_tournaments(lines):
                inspector.check_match(member, lines)
            elif archive.zipped:
                tournaments.append(member)
            else:
                raise FileError.of(archive.name, None, FileCause.TOURNAMENT_ALONE)
    for member in tournaments:
        with _reading(member):
            inspector.check_tournament(member)
    return inspector.conclude()


def inspect_apart(content: bytes, name: str) -> Inspection:
    """For a job: it holds none of the content, so it needs `reading_from`. Raises FileError."""
    found = inspect(parse_archive(content, name))
    hollow = [dataclasses.replace(member, read=bytes) for member in found.archive.records]
    return found.reading_from(Archive(name, hollow, {}, found.archive.zipped))


def verify_alone(
    archive: Archive, *, key: str | None, receipts: Sequence[Receipt], signers: Signers | None = None
) -> Report:
    """A file that is one match's record. Every receipt is held against it, whichever match it names."""
    (member,) = archive.records
    with _reading(member):
        lines = member.lines()
        if _is_tournaments(lines):
            raise FileError.of(archive.name, None, FileCause.TOURNAMENT_ALONE)
        return verify(lines, key=key, receipts=receipts, signers=signers)


def _is_tournaments(lines: Sequence[bytes]) -> bool:
    return parse_line(lines[0], 1)[0].get("type") == "tournament_created"


@dataclass
class _Inspector:
    found: Inspection
    key: str | None
    receipts: Sequence[Receipt]
    signers: Signers
    people: set[str] = field(default_factory=set)

    def check_match(self, member: Member, lines: Sequence[bytes]) -> None:
        if (table := self.found.archive.standings.get(member.name)) is not None:
            raise unusable(self.found.archive.name, "stranger", member=table.name)
        data = parse_line(lines[0], 1)[0].get("data")
        match_id = data.get("match") if isinstance(data, dict) else None
        receipts = self._receipts_for(match_id)
        report = verify(lines, key=self.key, receipts=receipts, signers=self.signers, in_archive=True)
        if report.match:
            self.people.update(report.match.ledger.people)
        if self._holds(member, report.findings):
            canonical = all(event.line == line for event, line in zip(report.events, lines, strict=False))
            named = pictures_named(report.match) if report.match else []
            units = units_of(report.match) if report.match else set()
            checked = CheckedMatch(member, report.findings, report.receipt, canonical, named, units)
            self.found.matches[self._new_id(member, match_id)] = checked

    def check_tournament(self, member: Member) -> None:
        try:
            audited = audit(member.lines(), _Records(self.found.matches))
        except Inconsistent as fault:
            told = [
                terms(tongue).say(
                    "archive.history_fails",
                    {"seq": fault.seq, "why": explain_tournament_refusal(fault.refusal, tongue)},
                )
                for tongue in Language
            ]
            self.found.faults.append((member.label, Translated(*map(printable, told))))
            return
        tournament_id = self._new_id(member, audited.tournament.id)
        findings = check_signature(tournament_id, audited.chain, self.key, self._receipts_for(tournament_id))
        table = self.found.archive.standings.get(member.name)
        if table is None:
            self.found.faults.append((member.label, worded("standings_missing")))
        elif row := _first_wrong_row(table, audited):
            self.found.faults.append((table.label, worded("standings_differ", row=row)))
        elif self._holds(member, findings):
            self.found.tournaments[tournament_id] = CheckedTournament(member, audited, findings)

    def conclude(self) -> Inspection:
        found = self.found
        if not found.faults:
            for match_id in sorted({*found.archive.pictures, *found.archive.portraits}):
                pictures = found.archive.pictures.get(match_id, {})
                portraits = found.archive.portraits.get(match_id, {})
                match = found.matches.get(match_id)
                # Nothing is known of what a record names if it can't be audited.
                if not (match and unaudited(match.findings)):
                    found.faults += picture_faults(pictures, match.pictures_named if match else ())
                    found.faults += portrait_faults(portraits, match.units if match else ())
            lacking = {receipt.match for receipt in self.receipts} - {*found.matches, *found.tournaments}
            found.faults += [(found.archive.name, worded("receipt_unmatched", id=i)) for i in sorted(lacking)]
            strangers = sorted(self.signers.keys() - self.people)
            found.faults += [(found.archive.name, worded("signer_unmatched", id=i)) for i in strangers]
        return found

    def _receipts_for(self, record_id: object) -> list[Receipt]:
        return [receipt for receipt in self.receipts if receipt.match == record_id]

    def _holds(self, member: Member, findings: list[Finding]) -> bool:
        failed = [finding for finding in findings if finding.status is Status.FAILED]
        for finding in failed:
            told = (printable(tell_finding(terms(tongue), finding).text) for tongue in Language)
            self.found.faults.append((member.label, Translated(*told)))
        return not failed

    def _new_id(self, member: Member, stated: object) -> str:
        try:
            record_id: str = msgspec.convert(stated, Uuid)
        except msgspec.ValidationError:
            raise unusable(member.label, "not_a_uuid") from None
        if record_id in self.found.matches or record_id in self.found.tournaments:
            raise unusable(self.found.archive.name, "twice", member=record_id)
        return record_id


class _Records(Mapping[str, Sequence[Recorded]]):
    """Each is read again when it is asked for."""

    def __init__(self, matches: Mapping[str, CheckedMatch]) -> None:
        self._matches = matches

    def __getitem__(self, match_id: str) -> Sequence[Recorded]:
        return self._matches[match_id].events()

    def __iter__(self) -> Iterator[str]:
        return iter(self._matches)

    def __len__(self) -> int:
        return len(self._matches)


def _first_wrong_row(table: Member, audited: Audited) -> int | None:
    """Cells are compared under the file's own headers, as a later version may have more columns."""
    worked_out = standings_file(standing_rows(audited.tournament.id, audited.standings))
    content = table.read()
    require_within(len(content), MOST_STANDINGS_BYTES, table.label)
    with _reading(table):
        columns, *due = _cells(worked_out, table.label)
        headers, *stated = _cells(content, table.label) or [[]]
    if not {"rank", "team"} <= set(headers) <= set(columns):
        return 1
    wanted = ([row[columns.index(header)] for header in headers] for row in due)
    return next((row for row, (a, b) in enumerate(zip_longest(wanted, stated), 2) if a != b), None)


def _cells(content: bytes, name: str) -> list[list[str]]:
    return list(filter(any, csv.reader(StringIO(decode(content, name)))))


@contextmanager
def _reading(member: Member) -> Iterator[None]:
    try:
        yield
    except (Unreadable, csv.Error) as error:
        raise unusable(member.label, "unreadable", why=str(error)[:300]) from error
