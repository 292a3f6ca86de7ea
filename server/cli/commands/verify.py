"""Check a record or an archive offline: its chain, dice, rules, authors, signature and completeness."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from domain.audit.verify import Report
from domain.record.findings import unaudited
from domain.text.narration import Language, Terms, terms
from domain.text.narration.proof import conclusion, tell_finding
from server.cli.language import add_language_argument
from server.cli.progress import Progress
from server.command_error import INCONSISTENT, UNREADABLE
from server.files.faults import FileFault
from server.files.receipts import read_receipts
from server.files.signers import read_signers
from server.imports.archive import read_archive
from server.imports.inspection import Inspection, inspect, verify_alone
from server.terminal import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a match's record, or an archive")
    parser.add_argument(
        "--receipt",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="receipts kept from the match; may be given again",
    )
    parser.add_argument("--key", type=_public_key, metavar="HEX", help="the server's public key")
    parser.add_argument(
        "--signer",
        type=_signer,
        action="append",
        default=[],
        metavar="ID=KEY",
        help="a person's own public key, which must have signed all their entries; may be given again",
    )
    add_language_argument(parser, of="the findings")
    parser.epilog = "Exit status: 0 if it is consistent, 1 if it is not, 2 if it can't be read or audited."


def run(args: argparse.Namespace) -> int:
    archive = read_archive(args.file)
    receipts = [receipt for path in args.receipt for receipt in read_receipts(path)]
    signers = read_signers(args.signer)
    if archive.zipped:
        with Progress() as progress:
            inspection = inspect(
                archive, key=args.key, receipts=receipts, signers=signers, tally=progress.checked
            )
        for line in _told(inspection, terms(args.lang)):
            print(line)
        return _status(is_consistent=not inspection.faults, is_audited=not inspection.unaudited)
    report = verify_alone(archive, key=args.key, receipts=receipts, signers=signers)
    _print(report, args.lang)
    return _status(is_consistent=report.is_consistent, is_audited=not unaudited(report.findings))


def _status(*, is_consistent: bool, is_audited: bool) -> int:
    if not is_consistent:
        return INCONSISTENT
    return 0 if is_audited else UNREADABLE


def _public_key(text: str) -> str:
    key = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise argparse.ArgumentTypeError("a public key is 64 hex digits")
    return key


def _signer(text: str) -> str:
    try:
        read_signers([text])
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _print(report: Report, language: Language) -> None:
    words, findings = terms(language), report.findings
    for finding in findings:
        heading = f"{words.say(f'aspect.{finding.aspect}')}: {words.say(f'status.{finding.status}')}"
        print(f"{heading}\n  {printable(tell_finding(words, finding, report.match).text)}")
    print(f"\n{conclusion(words, findings)}")


def _told(inspection: Inspection, words: Terms) -> Iterator[str]:
    for match_id, match in inspection.matches.items():
        yield match.member.label
        if finding := unaudited(match.findings):
            yield f"  {tell_finding(words, finding).text}"
        yield f"  {conclusion(words, match.findings)}"
        if match.pictures_named and not inspection.faults:
            held = len(inspection.archive.pictures.get(match_id, ()))
            yield "  " + words.say(
                "archive.pictures_hold", {"named": len(match.pictures_named), "held": held}
            )
    for tournament in inspection.tournaments.values():
        yield tournament.member.label
        yield f"  {words.say('archive.history_holds', {'count': len(tournament.audited.events)})}"
        yield f"  {words.say('archive.standings_hold')}"
        yield from (f"  {tell_finding(words, finding).text}" for finding in tournament.findings)
    for label, why in inspection.faults:
        yield f"{label}: {words.say('status.failed')}\n  {FileFault(None, why).said_in(words.language)}"
    counts = {"matches": len(inspection.matches), "tournaments": len(inspection.tournaments)}
    verdict = "inconsistent" if inspection.faults else "unaudited" if inspection.unaudited else "consistent"
    yield f"\n{words.say(f'archive.{verdict}', counts)}"
