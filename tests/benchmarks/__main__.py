"""Measure Flattop beside its baselines, and print a table for each. It exits with 1 if a target is missed."""

import argparse
import sys
import tempfile
from pathlib import Path

import uvloop

from server.serving.listener import allow_many_connections
from tests.benchmarks.rig.figures import HEADING
from tests.benchmarks.rows import (
    audit,
    crowd,
    declarations,
    disputes,
    downloads,
    export,
    growth,
    jobs,
    junk,
    opening,
    queue,
    replay,
    rolls,
    scale,
    search,
    spectators,
    tournament,
    viewers,
)
from tests.support.postgres import any_postgres, query

ROWS = {
    row.__name__.rpartition(".")[2]: row
    for row in (
        declarations,
        replay,
        audit,
        scale,
        growth,
        spectators,
        tournament,
        opening,
        crowd,
        viewers,
        disputes,
        export,
        downloads,
        junk,
        jobs,
        rolls,
        queue,
        search,
    )
}


def chosen_names():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)} (default: all)")
    names = parser.parse_args().rows
    if unknown := [name for name in names if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}: choose from {', '.join(ROWS)}")
    return names or list(ROWS)


def require_durability(postgres):
    for setting in ("fsync", "synchronous_commit"):
        if query(postgres, f"SHOW {setting}")[0][0] == "off":
            sys.exit(f"This Postgres has {setting} off, so its figures would mean nothing.")


def main():
    names, all_met = chosen_names(), True
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder, any_postgres(Path(folder)) as postgres:
        require_durability(postgres)
        for name in names:
            print(f"\n{name}\n\n{HEADING}", flush=True)
            # So that no row pays for writing out what the one before it stored.
            query(postgres, "CHECKPOINT")
            for figure in uvloop.run(ROWS[name].measure(postgres)):
                print(figure, flush=True)
                all_met &= figure.is_met
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
