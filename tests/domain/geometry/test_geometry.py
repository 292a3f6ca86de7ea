"""The integer geometry, against floating point and brute force."""

import math
import random
from itertools import product

import pytest
from msgspec.structs import replace

from domain.geometry.chart import Chart, hull_at
from domain.geometry.plane import along, bearing, direction, length, rounded, turned
from domain.geometry.rectangle import Rectangle
from domain.geometry.sines import SCALE
from domain.model.setup.house import House
from domain.model.setup.sheet import BoardSize
from domain.model.vocabulary import Level, Side
from tests.support.table import DOLLS, Table, red, rule


def test_the_sine_table_gives_every_direction():
    for degrees in range(360):
        angle = math.radians(degrees)
        assert direction(degrees) == (round(math.cos(angle) * SCALE), round(math.sin(angle) * SCALE))


@rule("table.grid")
def test_points_and_lengths_round_to_the_nearest_millimetre_and_halves_away_from_zero():
    assert [rounded(tenths, 10) for tenths in (14, 15, -14, -15)] == [1, 2, -1, -2]
    assert turned((1, 0), 60) == (1, 1)
    assert turned((600, 0), 30) == (520, 300)
    assert along((0, 0), (1, 1), 300) == (212, 212)
    for x, y in product(range(30), repeat=2):
        assert length((0, 0), (x, y)) == round(math.hypot(x, y))


def test_a_bearing_is_the_nearest_whole_degree():
    for x, y in product(range(-12, 13), repeat=2):
        assert bearing((0, 0), (x, y)) == round(math.degrees(math.atan2(y, x))) % 360


@pytest.mark.parametrize("facing", [0, 17, 45, 90, 203])
def test_a_line_crosses_a_hull_from_its_first_point_inside_to_its_last(facing):
    hull = hull_at((1000, 1000), facing, House())
    first, last = hull.crossing(hull.world((-700, 0)), hull.world((700, 0)))
    assert (first, last) == (pytest.approx(100, abs=1), pytest.approx(1300, abs=1))
    assert hull.crossing(hull.world((-700, 202)), hull.world((700, 202))) is None


@pytest.mark.parametrize("facing", [0, 1, 30, 45, 90, 120, 180, 203, 300])
def test_a_column_of_a_hull_has_just_the_points_that_the_hull_contains(facing):
    hull = Rectangle((3, -2), facing, -12, 12, 5)
    for x in range(-15, 20):
        low, high = hull.column(x, -10, 20)
        assert list(range(low, high + 1)) == [y for y in range(-10, 21) if hull.contains((x, y))]


@rule("table.grid")
@pytest.mark.parametrize("seed", range(12))
def test_the_nearest_water_is_what_brute_force_finds(seed):
    dice = random.Random(seed)
    hull = hull_at(
        (170, 170), dice.choice([0, 90, dice.randrange(360)]), House(hull_length=300, hull_width=100)
    )
    x0, y0 = start = hull.world((dice.randint(-150, 150), dice.randint(25, 50)))
    swimmer = Table(DOLLS, red("swimmer", (2500, 2000)))["swimmer"].profile
    crowd = [replace(swimmer, at=(x0 + dice.randint(-25, 25), y0 + dice.randint(-25, 25))) for _ in range(4)]
    chart = Chart(BoardSize(), 15, {Side.RED: hull}, crowd)
    around = product(range(x0 - 50, x0 + 51), range(y0 - 50, y0 + 51))
    nearest_first = sorted(around, key=lambda at: ((at[0] - x0) ** 2 + (at[1] - y0) ** 2, at))
    free = (
        at
        for at in nearest_first
        if chart.holds(at) and not hull.contains(at) and all(math.dist(at, f.at) >= 15 for f in crowd)
    )
    assert chart.nearest_water(start, Level.SURFACE, "") == next(free)
