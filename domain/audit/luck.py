"""The answer to "these dice are rigged": each side's faces and successes, against those of fair dice."""

import math
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cache
from itertools import product
from statistics import NormalDist
from typing import Final

from msgspec import Struct

from domain.model.events.match import DiceRolled
from domain.model.rolls import Check
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.projection.voided import is_voided, voided_spans
from domain.record.lines import Recorded

FEWEST_DICE: Final = 30
"""The chi-squared test wants at least five of each face to be expected."""

# A record under other rules may roll more, and every throw of many dice can't be listed.
_MOST_DICE_A_CHECK: Final = 2
_MOST_COUNTED_EXACTLY: Final = 1000
_TESTS_IN_A_REPORT: Final = 2 * len(Side)


class Rarity(StrEnum):
    TOO_FEW = auto()
    ORDINARY = auto()
    UNUSUAL = auto()
    VERY_UNUSUAL = auto()


class Luck(Struct, frozen=True):
    """A `chance` is how often fair dice stray at least this far from the expected, in either direction."""

    side: Side
    faces: tuple[int, ...]
    faces_chance: float | None
    checks: int
    expected: float
    successes: int
    successes_chance: float | None

    @property
    def rarity(self) -> Rarity:
        """A report makes four tests, so one of them is four times as likely to look odd as any alone."""
        chances = [chance for chance in (self.faces_chance, self.successes_chance) if chance is not None]
        if not chances:
            return Rarity.TOO_FEW
        chance = min(chances) * _TESTS_IN_A_REPORT
        return (
            Rarity.ORDINARY if chance >= 0.05 else Rarity.UNUSUAL if chance >= 0.001 else Rarity.VERY_UNUSUAL
        )


def luck_of(match: Match, record: Sequence[Recorded]) -> list[Luck]:
    """A voided server roll was still drawn, and counts. A voided real one may be a typo or entered twice."""
    # One that was kept through a take-back has been counted where it was drawn.
    spans = voided_spans(match.ledger) if match.setup.dice is DiceKind.TABLE else []
    rolls = [r.event for r in record if type(r.event) is DiceRolled and not is_voided(r, spans)]
    return [_side_luck(side, [roll for roll in rolls if roll.side is side]) for side in Side]


def _side_luck(side: Side, rolls: list[DiceRolled]) -> Luck:
    counted = Counter(face for roll in rolls for face in roll.faces)
    faces = tuple(counted[face] for face in range(1, 7))
    checks = [roll for roll in rolls if len(roll.faces) <= _MOST_DICE_A_CHECK]
    odds = [_odds(len(roll.faces), roll.target) for roll in checks if roll.target is not None]
    successes = sum(bool(roll.success) for roll in checks)
    return Luck(
        side=side,
        faces=faces,
        faces_chance=_chance_of_faces(faces) if sum(faces) >= FEWEST_DICE else None,
        checks=len(odds),
        expected=math.fsum(odds),
        successes=successes,
        successes_chance=_chance_of_successes(odds, successes) if odds else None,
    )


@cache
def _odds(dice: int, target: int) -> float:
    throws = list(product(range(1, 7), repeat=dice))
    return sum(Check(faces, target).succeeded for faces in throws) / len(throws)


def _chance_of_faces(faces: tuple[int, ...]) -> float:
    """Pearson's chi-squared test. With five degrees of freedom, its tail has a closed form."""
    expected = sum(faces) / 6
    x = sum((count - expected) ** 2 for count in faces) / expected
    return min(1.0, math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3))


def _chance_of_successes(odds: list[float], successes: int) -> float:
    expected = math.fsum(odds)
    stray = abs(successes - expected) - 1e-9
    if len(odds) > _MOST_COUNTED_EXACTLY:
        spread = math.sqrt(math.fsum(p * (1 - p) for p in odds))
        return min(1.0, 2 * NormalDist().cdf((0.5 - stray) / spread)) if spread else 1.0
    by_count = [1.0]
    for p in odds:
        by_count = [
            miss * (1 - p) + hit * p for miss, hit in zip([*by_count, 0], [0, *by_count], strict=True)
        ]
    return min(
        1.0, math.fsum(chance for count, chance in enumerate(by_count) if abs(count - expected) >= stray)
    )
