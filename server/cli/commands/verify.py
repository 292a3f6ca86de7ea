"""Check a record offline: its chain, dice, rules, signature and completeness."""

import argparse
import re
from pathlib import Path

from domain.narration import Language, terms
from domain.narration.proof import conclusion, tell_finding
from domain.record.findings import Finding
from domain.record.lines import Unreadable
from domain.record.verify import verify
from server.cli.terminal import printable
from server.failure import Failure
from server.files.mistakes import UNREADABLE
from server.files.receipts import read_receipts
from server.files.records import read_record

INCONSISTENT = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a match's record")
    parser.add_argument(
        "--receipt",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="receipts kept from the match",
    )
    parser.add_argument("--key", type=_public_key, metavar="HEX", help="the server's public key")
    parser.add_argument("--lang", type=Language, choices=list(Language), default=Language.EN)
    parser.epilog = "Exit status: 0 if it is consistent, 1 if it is not, 2 if it can't be read."


def run(args: argparse.Namespace) -> int:
    record = read_record(args.file)
    receipts = [receipt for path in args.receipt for receipt in read_receipts(path)]
    try:
        report = verify(record.lines, key=args.key, receipts=receipts)
    except Unreadable as error:
        raise Failure(printable(f"{args.file}: {error}"), UNREADABLE) from error
    _print(report.findings, args.lang)
    return 0 if report.is_consistent else INCONSISTENT


def _public_key(text: str) -> str:
    key = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise argparse.ArgumentTypeError("a public key is 64 hex digits")
    return key


def _print(findings: list[Finding], language: Language) -> None:
    words = terms(language)
    for finding in findings:
        heading = f"{words.say(f'aspect.{finding.aspect}')}: {words.say(f'status.{finding.status}')}"
        print(f"{heading}\n  {printable(tell_finding(words, finding).text)}")
    print(f"\n{conclusion(words, findings)}")
