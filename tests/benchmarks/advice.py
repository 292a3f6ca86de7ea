"""Measure the CPU time that listing options takes, with 28 units all within range of each other."""

import time
from statistics import median

from domain.advice.options import options
from tests.support.table import DOLLS, MACHINES, Table, blue, red

REPEATS = 5
LISTS = {
    "one unit, at worst": [{"unit": f"r{number}"} for number in range(14)],
    "the carrier": [{"unit": "red-carrier"}],
    "all, brief": [{"brief": True}],
    "all": [{}],
}


def line_of_battle(make, letter, y, facing, tape):
    return [
        make(
            f"{letter}{number}",
            None if tape else (2000 + 80 * number, y + 60 * (number % 3)),
            weapons=["pistol", "assault_rifle", "cannon" if number % 4 else "mortar"],
            abilities=["flight", "booster"] if number % 2 else ["swimming", "banana"],
            level="air" if number % 4 == 1 else "surface",
            facing=facing,
        )
        for number in range(14)
    ]


def milliseconds(match, narrowed):
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        options(match, "referee", **narrowed)
        times.append(time.process_time() - started)
    return 1000 * median(times)


def main():
    print(f"| scenario | board | phase | {' | '.join(LISTS)} |")
    for scenario, board in [(MACHINES, "table"), (DOLLS, "table"), (MACHINES, "tape"), (DOLLS, "tape")]:
        tape = board == "tape"
        units = line_of_battle(red, "r", 1000, 90, tape) + line_of_battle(blue, "b", 1500, 270, tape)
        table = Table(scenario, *units, **({"board": "tape"} if tape else {}))
        for phase in ("movement", "action"):
            worst = [max(milliseconds(table.match, each) for each in lists) for lists in LISTS.values()]
            print(f"| `{scenario}` | {board} | {phase} | {' | '.join(f'{ms:.0f} ms' for ms in worst)} |")
            table.declare("end_phase")


if __name__ == "__main__":
    main()
