"""Moving on the table. Red's hull lies at x 400–1600, y 800–1200, and (2500, 2000) is open water."""

import pytest

from tests.support.duels import duel, needs, shot_refusal
from tests.support.table import MACHINES, Table, blue, in_both_models, modifiers, red, rule

OPEN = (2500, 2000)
TOO_FAR = ("move.path", "too_far_to_move")


def east(length):
    return (OPEN[0] + length, OPEN[1])


def move(table, *path, **fields):
    return table.refusal("move", unit="wolf", path=path, **fields)


@rule("table.sides")
@pytest.mark.parametrize(("facing", "evasion"), [(45, 6), (44, 3), (315, 6), (316, 3), (180, 6)])
def test_the_rear_is_90_degrees_wide_and_its_boundary_is_side(facing, evasion):
    assert needs(duel(MACHINES, horn={"facing": facing}), 1, 1).target == evasion


@rule("table.grid")
@in_both_models
@pytest.mark.parametrize(
    ("edge", "past"),
    [((5400, 2700), (5401, 2700)), ((5400, 2700), (5400, 2701)), ((0, 0), (-1, 0)), ((0, 0), (0, -1))],
)
def test_the_table_is_5400_by_2700(scenario, edge, past):
    table = Table(scenario, red("wolf", (abs(edge[0] - 100), abs(edge[1] - 100))))
    assert (move(table, edge), move(table, past)) == (None, ("table.grid", "off_the_board"))


@rule("table.grid")
@in_both_models
def test_two_units_at_one_level_stop_at_least_50_mm_apart(scenario):
    table = Table(scenario, red("wolf", OPEN, "flight"), red("cub", east(200)))
    assert (move(table, east(150)), move(table, east(151))) == (None, ("table.grid", "place_taken"))
    assert move(table, east(200), level="air") is None


@rule("table.grid")
@in_both_models
def test_range_ignores_level(scenario):
    horn = {"level": "air", "abilities": ["flight"]}
    table = duel(scenario, steps=3, horn=horn, gun={"anti_air": True})
    assert needs(table).target == needs(duel(scenario, steps=3)).target


@rule("move.path")
@in_both_models
def test_legs_are_added_up_in_millimetres_and_whole_steps_count_as_moved(scenario):
    table = Table(scenario, red("wolf", OPEN, "swimming"))
    assert move(table, east(100), (2600, 2501)) == TOO_FAR
    assert move(table, east(100), (2600, 2500)) is None
    wolf = table.declare("move", unit="wolf", path=[east(100), (2600, 2499)])["wolf"]
    assert (wolf.at, wolf.facing, wolf.moved) == ((2600, 2499), 90, 3)
    assert move(table) == ("move.path", "already_moved")


@rule("move.path")
@in_both_models
@pytest.mark.parametrize(
    ("start", "fields", "end", "reach"),
    [
        ("surface", {"level": "air"}, "air", 450),
        ("air", {}, "air", 600),
        ("air", {"level": "surface"}, "surface", 450),
        ("surface", {"via": "air"}, "surface", 300),
        ("surface", {"level": "underwater"}, "underwater", 450),
        ("underwater", {}, "underwater", 600),
        ("underwater", {"level": "surface"}, "surface", 450),
        ("surface", {"via": "underwater"}, "surface", 300),
    ],
)
def test_each_change_of_level_costs_a_step_that_does_not_count_as_moved(scenario, start, fields, end, reach):
    table = Table(scenario, red("wolf", OPEN, "flight", "diving", "swimming", level=start))
    assert move(table, east(reach + 1), **fields) == TOO_FAR
    wolf = table.declare("move", unit="wolf", path=[east(reach)], **fields)["wolf"]
    assert (wolf.level, wolf.moved) == (end, reach // 150)


@rule("move.path")
@in_both_models
def test_flying_and_diving_need_the_ability_and_start_from_the_surface(scenario):
    table = Table(scenario, red("wolf", OPEN))
    assert move(table, level="air") == ("move.path", "cannot_fly")
    assert move(table, level="underwater") == ("move.path", "cannot_dive")
    table = Table(scenario, red("wolf", OPEN, "flight", "diving", level="air"))
    assert move(table, level="underwater") == ("move.path", "levels_apart")


@rule("move.path")
@in_both_models
def test_only_a_flyer_goes_through_a_hull(scenario):
    table = Table(scenario, red("wolf", (1600, 700), "flight", "diving", move=20))
    assert move(table, (1600, 1300)) == ("move.path", "through_a_hull")
    assert move(table, (1600, 1000), level="underwater") == ("move.path", "through_a_hull")
    assert move(table, (1601, 700), (1601, 1300)) is None
    assert move(table, (1600, 1300), via="air") is None


@rule("move.path")
@in_both_models
def test_a_booster_adds_two_steps_once(scenario):
    table = Table(scenario, red("wolf", OPEN, "swimming", "booster"))
    assert move(table, east(901), boost=True) == TOO_FAR
    table.declare("move", unit="wolf", path=[east(900)], boost=True).skip_to("red", "movement")
    assert move(table, boost=True) == ("move.path", "no_booster")
    assert move(Table(scenario, red("wolf", OPEN)), boost=True) == ("move.path", "no_booster")


@rule("water.slows")
@in_both_models
@pytest.mark.parametrize(
    ("sheet", "reach", "cover"),
    [
        ({}, 300, -1),
        ({"abilities": ["swimming"]}, 600, -1),
        ({"abilities": [{"id": "boat", "traits": ["vehicle"]}]}, 600, 0),
        ({"abilities": ["large_vehicle"]}, 600, 0),
        ({"scale": 60}, 600, 0),
        ({"abilities": ["diving"], "level": "underwater"}, 300, 0),
        ({"abilities": ["flight"], "level": "air"}, 600, 0),
    ],
)
def test_water_slows_and_covers_all_but_vehicles_and_60_cm_dolls(scenario, sheet, reach, cover):
    gun = {"id": "gun", "power": 4, "range": [9, 9, 9], "rating": 3, "range_mm": [900, 900]}
    horn = blue("horn", (2500, 2400), facing=270, weapons=[gun | {"anti_air": True, "underwater": True}])
    table = Table(scenario, red("wolf", OPEN, **sheet), horn)
    assert (move(table, east(reach)), move(table, east(reach + 1))) == (None, TOO_FAR)
    roll = needs(table.skip_to("blue", "action"), unit="horn", target="wolf")
    assert modifiers(roll).get("cover", 0) == cover


@rule("melee.zone")
@in_both_models
@pytest.mark.parametrize(("aside", "stops_at"), [(0, 2650), (150, 2800), (151, 3100)])
def test_a_path_is_cut_where_it_comes_within_a_step_of_an_enemy(scenario, aside, stops_at):
    table = Table(scenario, red("wolf", OPEN, "swimming"), blue("horn", (2800, 2000 + aside)))
    assert table.declare("move", unit="wolf", path=[east(600)])["wolf"].at == (stops_at, 2000)


@rule("melee.zone")
@in_both_models
def test_an_enemy_at_another_level_has_no_hold(scenario):
    table = Table(scenario, red("wolf", OPEN, "swimming"), blue("horn", east(100), "flight", level="air"))
    assert table.declare("move", unit="wolf", path=[east(600)])["wolf"].at == east(600)


@rule("melee.zone", "land.board")
@in_both_models
def test_a_unit_that_jumps_overboard_into_melee_stops_in_the_water_not_on_the_hull(scenario):
    table = Table(scenario, red("wolf", (1000, 1150), "swimming"), blue("horn", (1100, 1250)))
    wolf = table.declare("move", unit="wolf", path=[(1000, 1400)])["wolf"]
    assert (wolf.at, wolf.level) == ((1000, 1201), "surface")


@rule("melee.zone")
@in_both_models
@pytest.mark.parametrize(("face", "ends_at"), [(3, east(-1)), (4, OPEN)])
def test_leaving_melee_takes_3_or_less_or_the_move_is_lost(scenario, face, ends_at):
    table = Table(scenario, red("wolf", OPEN), blue("horn", east(150)))
    assert table.declare("move", unit="wolf", path=[east(-1)], dice=[face])["wolf"].at == ends_at
    assert move(table) == ("move.path", "already_moved")


@rule("melee.zone", "move.path")
@in_both_models
def test_within_a_melee_a_unit_may_shift_but_not_through_its_foe_and_taking_off_is_leaving(scenario):
    table = Table(scenario, red("wolf", OPEN, "flight", "swimming"), blue("horn", east(150)))
    assert move(table, east(300)) == ("move.path", "through_an_enemy")
    assert table.next_roll("move", unit="wolf", level="air").rule == "melee.zone"
    assert table.declare("move", unit="wolf", path=[east(50)]).rolls == []


@rule("melee.zone")
@in_both_models
@pytest.mark.parametrize(("length", "in_melee"), [(150, True), (151, False)])
def test_a_melee_is_closed_to_those_within_it_and_to_those_outside(scenario, length, in_melee):
    others = red("cub", east(-300)), blue("ox", east(600))
    plain = duel(scenario, *others, horn={"at": east(length)})
    handy = duel(scenario, *others, horn={"at": east(length)}, gun={"melee_capable": True})
    refusals = shot_refusal(plain), shot_refusal(handy, target="ox"), shot_refusal(plain, unit="cub")
    causes = "not_melee_capable", "out_of_the_melee", "into_a_melee"
    assert refusals == tuple(("melee.zone", cause) if in_melee else None for cause in causes)
    assert shot_refusal(handy) is None
