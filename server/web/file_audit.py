"""Audits a stranger's file, in a process of its own: from standard input, to JSON on standard output."""

import os
import sys
from typing import Final, Literal

import msgspec
from msgspec import Struct

from domain.record.findings import Finding, unaudited
from domain.text.narration import Language, Terms, terms
from domain.text.narration.proof import ToldFinding, tell_finding
from server.files.disk import MEGABYTE
from server.files.faults import FileError, FileFault
from server.imports.archive import Archive, parse_archive
from server.imports.inspection import inspect, verify_alone

MOST_BYTES: Final = 32 * MEGABYTE
MOST_UNPACKED_BYTES: Final = 64 * MEGABYTE
MOST_EVENTS: Final = 100_000
MOST_MEMORY: Final = 2048 * MEGABYTE
LIMITS: Final = f"at most {MOST_EVENTS:,} events, in {MOST_UNPACKED_BYTES // MEGABYTE} MiB once unpacked"
TOO_LARGE: Final = 3
"""The exit status past a limit."""
_NICENESS: Final = 5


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


class _TooLarge(Exception):
    pass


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
        if size > MOST_UNPACKED_BYTES or (events := events + len(member.lines())) > MOST_EVENTS:
            raise _TooLarge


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


def main(language: str, name: str) -> int:
    if sys.platform == "linux":
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    try:
        answer = audit(sys.stdin.buffer.read(), name, Language(language))
    except (_TooLarge, MemoryError):
        return TOO_LARGE
    sys.stdout.buffer.write(msgspec.json.encode(answer))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
