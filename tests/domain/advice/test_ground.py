from itertools import product
from math import dist
from random import Random

from msgspec.structs import replace

from domain.advice.options import options
from domain.advice.preview import preview
from domain.model.declarations import Attack, AutoLand, Leg, Move, Sail
from domain.model.refusal import Refusal
from tests.support.close_quarters import crowded_table
from tests.support.listed import covers
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, red

FAR_OFF = blue("horn", (5000, 2500))


def grounds(table, unit, kind):
    listed = options(table.match, "referee", unit)
    return [option for option in listed if isinstance(option.declaration, kind) and option.ground]


def ways(table, unit):
    return {
        (o.declaration.level, o.declaration.via, o.declaration.boost): o.ground
        for o in grounds(table, unit, Move)
    }


def test_hexes_are_reached_through_friends_and_round_enemies():
    table = Table(HEXES, red("wolf", (0, 0), move=2), red("cub", (1, 0)), blue("horn", (-1, 0)))
    paths = {each.at: each.path for each in ways(table, "wolf")[None, None, False].hexes}
    # Two rings hold 19 hexes. Two are taken, and one lies straight behind the enemy.
    assert len(paths) == 16
    assert not {(1, 0), (-1, 0), (-2, 0)} & set(paths)
    assert (paths[0, 0], paths[2, 0]) == ((), ((1, 0), (2, 0)))


def test_each_way_of_moving_has_its_own_reach():
    table = Table(DOLLS, red("gull", (2500, 1800), "flight", "booster"), FAR_OFF)
    radii = {
        way: {round(dist((2500, 1800), point), -1) for point in ground.outlines[0]}
        for way, ground in ways(table, "gull").items()
    }
    # Move 4, or 6 with the booster. Water costs double, and taking off and landing a step each.
    expected = {(None, None, False): 300, ("air", None, False): 450, (None, "air", False): 300}
    expected |= {(None, None, True): 450, ("air", None, True): 750, (None, "air", True): 600}
    assert radii.keys() == expected.keys()
    assert all(expected[way] - 20 <= radius <= expected[way] for way in radii for radius in radii[way])


def test_a_flyer_comes_down_on_deck_only_over_a_hull_and_in_the_water_only_beside_one():
    table = Table(DOLLS, red("gull", (1000, 1300), "flight", level="air"), red("cub", (900, 1100)), FAR_OFF)
    deck, water = (ways(table, "gull")[level, None, False] for level in ("deck", "surface"))
    over_deck, over_cub, over_water, too_far = (1000, 1000), (910, 1100), (1000, 1600), (1000, 820)
    points = (over_deck, over_cub, over_water, too_far)
    assert [covers(deck, point) for point in points] == [True, False, False, False]
    assert [covers(water, point) for point in points] == [False, False, True, False]


def test_a_bomb_may_be_placed_in_its_arc_and_range_but_not_on_a_hull_or_near_a_melee():
    bomb = GUN | {"area": 1, "placed": True, "indirect": True}
    melee = red("cub", (3000, 1500)), blue("horn", (3100, 1500))
    table = Table(MACHINES, red("wolf", (2500, 1000), weapons=[bomb]), *melee).skip_to("red", "action")
    (option,) = grounds(table, "wolf", Attack)
    assert covers(option.ground, (3200, 1000))
    behind, on_the_hull, by_the_melee, too_far = (2300, 1000), (3500, 1000), (3000, 1400), (3800, 500)
    assert not any(covers(option.ground, point) for point in (behind, on_the_hull, by_the_melee, too_far))


def test_a_carriers_courses_stop_short_of_the_tables_edge():
    table = Table(DOLLS, red("wolf", (1000, 1000)), FAR_OFF)
    ends = {
        course.legs: (course.at, course.facing) for course in grounds(table, "red-carrier", Sail)[0].courses
    }
    assert ends[Leg(ahead=600),] == ((1600, 1000), 0)
    assert ends[Leg(astern=300),] == ((700, 1000), 0)
    assert ends[Leg(pivot=90), Leg(ahead=450)] == ((1000, 1450), 90)
    # The bow would be at y = -50 after 450 mm.
    assert ends[Leg(pivot=-90), Leg(ahead=375)] == ((1000, 625), 270)


def test_a_sunk_carriers_deck_is_no_ground_to_board_or_land_on():
    gull = red("gull", (3600, 1000), "flight", level="air")
    table = Table(DOLLS, red("cub", (3300, 1000), "swimming"), gull, FAR_OFF)
    assert covers(ways(table, "cub")[None, None, False], (3500, 1000))
    table.correct("set_carrier", side="blue", hp=0)
    assert not covers(ways(table, "cub")[None, None, False], (3500, 1000))
    assert ways(table, "gull").keys() == {(None, None, False), ("surface", None, False)}


def test_on_a_crowded_table_the_outlines_agree_with_the_rules_but_at_their_very_edges():
    random, taps = Random(0), []
    tables = [crowded_table(random, scenario) for scenario in (MACHINES, DOLLS, MACHINES)]
    for _phase, table in product(("movement", "action"), tables):
        for unit in table.game.standing(table.game.phase.side):
            for option in grounds(table, unit.id, Move | AutoLand | Attack):
                points = [tuple(c + random.randint(-600, 600) for c in unit.at) for _ in range(40)]
                taps += [(covers(option.ground, at), arrives(table, option.declaration, at)) for at in points]
        table.declare("end_phase")
    agreed, misled, missed = map(taps.count, [(True, True), (True, False), (False, True)])
    assert agreed > 100
    assert misled <= 0.01 * agreed
    assert missed <= 0.08 * agreed


def arrives(table, declaration, point):
    tap = {"path": (point,)} if isinstance(declaration, Move) else {"at": point}
    try:
        move = preview(table.match, replace(declaration, **tap), "referee", table.match.at).move
    except Refusal:
        return False
    return move is None or move.to.at == point
