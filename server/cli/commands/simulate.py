"""Have two bots play a stock set-up, and write the record."""

import argparse
import secrets
import sys
from pathlib import Path

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import resolve
from server.bots.simulation import simulate
from server.files.records import write_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scenario",
        choices=[scenario.value for scenario in ScenarioId],
        default=ScenarioId.CARRIER_BATTLE.value,
        help="what to play (default: %(default)s)",
    )
    parser.add_argument(
        "--seed", type=int, metavar="N", help="the same seed gives the same record (default: a random one)"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="where to write the record")


def run(args: argparse.Namespace) -> None:
    seed = secrets.randbelow(1_000_000) if args.seed is None else args.seed
    commits = list(simulate(resolve(SetupSheet(scenario=ScenarioId(args.scenario))), seed))
    write_record(args.out, [recorded for commit in commits for recorded in commit.events])
    match = commits[-1].match
    played = f"{args.scenario}, seed {seed}, {match.game.turn} turns"
    # On standard error, so that `--out /dev/stdout` gives the record alone.
    print(f"Wrote {match.seq} events to {args.out}: {played}.", file=sys.stderr)
