"""The lines of the table, and the taking of turns that makes two measurements comparable."""

import gc
import inspect
import math
import time
from dataclasses import dataclass
from statistics import median, quantiles

HEADING = "| what is measured | Flattop | baseline | ratio | target | |\n|---|--:|---|--:|--:|---|"


@dataclass(frozen=True)
class Figure:
    """`measured` over `baseline` must be `at_least` or `at_most` so much, if it has a target."""

    work: str
    unit: str
    measured: float
    against: str
    baseline: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self):
        return self.measured / self.baseline

    @property
    def is_met(self):
        return (self.at_least or 0) <= self.ratio <= (math.inf if self.at_most is None else self.at_most)

    def __str__(self):
        cells = [
            self.work,
            self._amount(self.measured),
            f"{self.against}: {self._amount(self.baseline)}",
            f"{self.ratio:.2f}×",
            *self._verdict(),
        ]
        return f"| {' | '.join(cells)} |"

    def _verdict(self):
        if self.at_least is self.at_most is None:
            return "none", ""
        target = f"≥ {self.at_least:g}×" if self.at_least else f"≤ {self.at_most:g}×"
        return target, "met" if self.is_met else "**missed**"

    def _amount(self, number):
        return f"{number:,.0f} {self.unit}" if number >= 100 else f"{number:.3g} {self.unit}"


async def in_turns(rounds, *contenders):
    """Each contender's results. They alternate, so that whatever disturbs one disturbs the others."""
    results = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, its_results in zip(contenders, results, strict=True):
            gc.collect()
            result = contender()
            its_results.append(await result if inspect.isawaitable(result) else result)
    return results


async def median_ms(rounds, *works):
    """How long each work takes, after a round to warm up."""

    def timed(work):
        async def run():
            began = time.perf_counter()
            if inspect.isawaitable(done := work()):
                await done
            return 1000 * (time.perf_counter() - began)

        return run

    return [median(times[1:]) for times in await in_turns(1 + rounds, *map(timed, works))]


def p99(samples):
    return quantiles(samples, n=100)[-1]
