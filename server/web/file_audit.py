"""Audits a stranger's file, as a job."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Final, Literal

import msgspec
from msgspec import Struct

from domain.record.findings import Finding, unaudited
from domain.record.lines import Unreadable
from domain.record.links import follow_chain
from domain.text.narration import Language, Terms, terms
from domain.text.narration.proof import ToldFinding, tell_finding
from server.errors import TooLarge
from server.files.disk import MEGABYTE
from server.files.faults import FileError, FileFault
from server.imports.archive import Archive, Member, parse_archive
from server.imports.inspection import inspect, verify_alone

MOST_BYTES: Final = 32 * MEGABYTE
MOST_UNPACKED_BYTES: Final = 64 * MEGABYTE
MOST_EVENTS: Final = 100_000
MOST_MEMORY: Final = 1024 * MEGABYTE
_TOO_MUCH: Final = (
    f"The file holds too much: at most {MOST_EVENTS:,} events, in {MOST_UNPACKED_BYTES // MEGABYTE} MiB "
    "once unpacked. Use `flattop verify`."
)


class AuditedMatch(Struct):
    id: str | None
    name: str
    findings: list[ToldFinding]


class FileAudit(Struct):
    """`faults` are what makes an archive inconsistent, or any file unreadable."""

    verdict: Literal["consistent", "inconsistent", "unaudited", "unreadable"]
    matches: list[AuditedMatch] = []
    tournaments: int = 0
    faults: list[str] = []


def audit(content: bytes, name: str, language: Language) -> FileAudit:
    try:
        archive = parse_archive(content, name)
        _require_small(archive)
        return (_of_archive if archive.zipped else _of_record)(archive, terms(language))
    except FileError as error:
        return FileAudit("unreadable", faults=error.told(language).splitlines())


def _require_small(archive: Archive) -> None:
    size = events = 0
    for member in archive.records:
        size += len(member.read())
        room = MOST_EVENTS - events
        if size > MOST_UNPACKED_BYTES or (events := events + _count_events(member, room)) > MOST_EVENTS:
            raise TooLarge(_TOO_MUCH)


def _count_events(member: Member, room: int) -> int:
    """Where there are too many lines, only those before a bad one count, as the audit stops there."""
    lines = list(islice(member.lines(), room + 2))  # one may be a receipt
    try:
        return len(follow_chain(lines).links if len(lines) > room else lines)
    except Unreadable:
        return 0


def _of_record(archive: Archive, words: Terms) -> FileAudit:
    report = verify_alone(archive, key=None, receipts=())
    told = [tell_finding(words, finding, report.match) for finding in report.findings]
    matches = [AuditedMatch(report.match.id if report.match else None, archive.name, told)]
    return FileAudit(_verdict(report.findings) if report.is_consistent else "inconsistent", matches)


def _of_archive(archive: Archive, words: Terms) -> FileAudit:
    found = inspect(archive)
    matches = [
        AuditedMatch(match_id, match.member.name, [tell_finding(words, each) for each in match.findings])
        for match_id, match in found.matches.items()
    ]
    faults = [FileFault(None, why).told(label, words.language) for label, why in found.faults]
    verdict = "inconsistent" if faults else _verdict([finding for _, finding in found.unaudited])
    return FileAudit(verdict, matches, len(found.tournaments), faults)


def _verdict(findings: list[Finding]) -> Literal["consistent", "unaudited"]:
    return "unaudited" if unaudited(findings) else "consistent"


def audit_as_json(content: bytes, name: str, language: Language) -> bytes:
    """Raises TooLarge. On Linux it bounds its process's memory meanwhile, so it is only for a job."""
    try:
        with _bounded_memory():
            return msgspec.json.encode(audit(content, name, language))
    except MemoryError:
        raise TooLarge(_TOO_MUCH) from None


@contextmanager
def _bounded_memory() -> Iterator[None]:
    if sys.platform == "linux":
        import resource

        usual, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY if hard < 0 else min(hard, MOST_MEMORY), hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, (usual, hard))
    else:
        yield
