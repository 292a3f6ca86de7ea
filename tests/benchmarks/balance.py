"""Measure the balance of each stock set-up over seeded bot matches, and fail if one is out of bounds."""

import argparse
import sys
import time

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Side
from domain.setup.resolve import resolve
from server.bots.simulation import simulate
from tests.support.balance import Balance

LEAST_SINKINGS = 0.30
MOST_WINS = 0.65
COLUMNS = ["scenario", "red wins", "blue wins", "first wins", "second wins"]
COLUMNS += ["a carrier sunk", "missiles' share", "mean turns", "CPU a match"]


def measure(scenario, matches):
    """Print a row of the table, and say whether the set-up is within bounds."""
    setup, balance, started = resolve(SetupSheet(scenario=scenario)), Balance(), time.process_time()
    for seed in range(matches):
        balance.add(simulate(setup, seed))
    seconds = (time.process_time() - started) / matches

    counts = (balance.wins[Side.RED], balance.wins[Side.BLUE], balance.won_by_first, balance.won_by_second)
    wins = [count / matches for count in counts]
    at_sea = [balance.sinkings / matches, balance.missile_share] if setup.at_sea else []
    shares = [f"{share:.1%}" for share in (*wins, *at_sea)] + ["–"] * (2 - len(at_sea))
    print_row([f"`{scenario}`", *shares, f"{balance.turns / matches:.1f}", f"{seconds:.2f} s"])
    decisive = not at_sea or (balance.sinkings >= LEAST_SINKINGS * matches and balance.missile_share > 0.5)
    return decisive and max(wins) <= MOST_WINS


def print_row(cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="of each set-up (default: %(default)s)")
    matches = parser.parse_args().matches
    if matches < 1:
        parser.error("--matches must be at least 1")
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    if unbalanced := [scenario for scenario in ScenarioId if not measure(scenario, matches)]:
        sys.exit(f"Out of bounds: {', '.join(unbalanced)}")


if __name__ == "__main__":
    main()
