"""Launching and landing. Red's catapult is at (1200, 1100), its bow (1600, 1000), its entry (400, 1000)."""

import pytest

from tests.support.table import BERTHS, Table, blue, in_both_models, red, rule

pytestmark = in_both_models

CATAPULT = (1200, 1100)
GULL = red("gull", CATAPULT, "flight")


def stopped(table):
    """End the phase, and say what kept Gull on deck."""
    table.declare("end_phase")
    assert table["gull"].level == "deck"
    [stop] = table.happened("launch_stopped")
    return stop.rule, stop.cause, stop.blocker


def aloft(scenario, at, *traits, others=()):
    return Table(scenario, red("gull", at, "flight", *traits, level="air"), *others)


@rule("launch.catapult", "launch.angle")
def test_a_flyer_however_slow_is_launched_600_mm_ahead_and_may_still_act(scenario):
    table = Table(scenario, GULL | {"move": 0, "facing": 200}).declare("end_phase")
    gull = table["gull"]
    assert (gull.at, gull.level, gull.facing, gull.moved) == ((2200, 1000), "air", 0, 4)
    assert table.refusal("fire_missile", unit="gull") == ("missile.fire", "out_of_range")


@rule("launch.catapult", "carrier.hull")
@pytest.mark.parametrize(
    ("unit", "level"),
    [
        (red("gull", (1150, 1100), "flight"), "air"),
        (red("gull", (1149, 1100), "flight"), "deck"),
        (red("gull", CATAPULT), "deck"),
        (blue("gull", CATAPULT, "flight"), "deck"),
        (red("gull", (3800, 900), "flight"), "deck"),
    ],
)
def test_only_a_flyer_within_50_mm_of_its_own_catapult_spot_is_launched(scenario, unit, level):
    assert Table(scenario, unit).end_turn()["gull"].level == level


@rule("launch.catapult")
def test_the_launch_comes_as_its_own_sides_movement_ends(scenario):
    table = Table(scenario, blue("gull", (3800, 900), "flight")).skip_to("blue", "movement")
    assert table["gull"].level == "deck"
    assert table.declare("done", by="blue-1")["gull"].at == (2800, 1000)


@rule("launch.angle")
@pytest.mark.parametrize(("angle", "at"), [(45, (2024, 1424)), (-45, (2024, 576))])
def test_the_direction_may_be_set_up_to_45_degrees_for_one_phase(scenario, angle, at):
    table = Table(scenario, GULL, red("tern", (1000, 1100), "flight"))
    assert table.refusal("aim_catapult", angle=angle * 46 // 45) == ("launch.angle", "angle_too_wide")
    gull = table.declare("aim_catapult", angle=angle).declare("end_phase")["gull"]
    assert (gull.at, gull.facing) == (at, angle % 360)
    table.skip_to("red", "movement").declare("move", unit="tern", path=[CATAPULT])
    assert table.declare("end_phase")["tern"].at == (2200, 1000)


@rule("launch.no-booster")
def test_a_booster_stops_the_launch_in_that_phase_only(scenario):
    table = Table(scenario, red("gull", (500, 1100), "flight", "booster"))
    table.declare("move", unit="gull", path=[CATAPULT], boost=True)
    assert stopped(table) == ("launch.no-booster", "used_its_booster", None)
    assert table.skip_to("red", "action")["gull"].level == "air"


@rule("launch.rail", "carrier.hull")
@pytest.mark.parametrize("side", [red, blue])
@pytest.mark.parametrize(("on", "off"), [((1600, 1150), (1600, 1151)), ((1400, 1050), (1400, 1049))])
def test_any_unit_on_the_100_mm_rail_stops_the_launch(scenario, side, on, off):
    assert stopped(Table(scenario, GULL, side("ox", on))) == ("launch.rail", "rail_blocked", "ox")
    assert Table(scenario, GULL, side("ox", off)).declare("end_phase")["gull"].level == "air"


@rule("launch.rail")
def test_a_unit_behind_the_spot_or_above_the_rail_is_not_on_it(scenario):
    others = red("ox", (1150, 1100)), red("tern", (1400, 1100), "flight", level="air")
    assert Table(scenario, GULL, *others).declare("end_phase")["gull"].level == "air"


@rule("launch.rail")
def test_a_destination_that_is_taken_stops_the_launch(scenario):
    near, clear = (red("tern", (x, 1000), "flight", level="air") for x in (2249, 2250))
    assert stopped(Table(scenario, GULL, near)) == ("launch.rail", "launch_place_taken", "tern")
    assert Table(scenario, GULL, clear).declare("end_phase")["gull"].level == "air"


@rule("launch.rail")
def test_a_destination_off_the_table_stops_the_launch(scenario):
    def facing_the_edge(x):
        berths = BERTHS | {"red": {"at": (x, 1000), "facing": 180}}
        return Table(scenario, GULL | {"at": (x - 200, 900)}, carriers=berths)

    assert stopped(facing_the_edge(1199)) == ("launch.rail", "launch_off_the_table", None)
    assert facing_the_edge(1200).declare("end_phase")["gull"].at == (0, 1000)


@rule("melee.zone")
def test_a_flyer_in_melee_is_not_launched(scenario):
    assert stopped(Table(scenario, GULL, blue("ox", (1050, 1100)))) == ("melee.zone", "in_melee", None)
    assert Table(scenario, GULL, blue("ox", (1049, 1100))).declare("end_phase")["gull"].level == "air"


@rule("land.vertical")
def test_a_flyer_over_a_deck_may_descend_onto_it(scenario):
    table = aloft(scenario, (1700, 1000))
    beside = table.refusal("move", unit="gull", path=[(1601, 1000)], level="deck")
    assert beside == ("land.vertical", "no_deck_there")
    assert table.declare("move", unit="gull", path=[(1600, 1000)], level="deck")["gull"].deck == "red"


@rule("land.auto", "carrier.hull")
def test_within_600_mm_of_the_entry_after_moving_a_flyer_lands_for_free(scenario):
    landing = {"unit": "gull", "at": (1500, 900)}
    assert aloft(scenario, (400, 1601)).refusal("auto_land", **landing) == ("land.auto", "far_from_the_entry")
    table = aloft(scenario, (400, 2200)).declare("move", unit="gull", path=[(400, 1600)])
    gull = table.declare("auto_land", **landing)["gull"]
    assert (gull.at, gull.deck, gull.moved) == ((1500, 900), "red", 4)
    assert table.refusal("auto_land", **landing) == ("land.auto", "not_airborne")


@rule("land.auto")
def test_it_lands_on_a_free_spot_of_its_own_deck_in_its_movement_phase(scenario):
    table = aloft(scenario, (400, 1300), others=[red("ox", (800, 1000))])
    assert table.refusal("auto_land", unit="gull", at=(4000, 1000)) == ("land.auto", "not_its_own_deck")
    assert table.refusal("auto_land", unit="gull", at=(849, 1000)) == ("table.grid", "place_taken")
    assert table.refusal("auto_land", unit="gull") == ("table.grid", "point_needed")
    late = table.skip_to("red", "action").refusal("auto_land", unit="gull", at=(850, 1000))
    assert late == ("turn.phase", "wrong_phase")


@rule("land.clumsy")
@pytest.mark.parametrize(
    ("start", "face", "ends"),
    [
        ((400, 1600), 5, ((600, 1000), "deck")),
        ((400, 1600), 6, ((500, 1300), "surface")),
        ((400, 1300), 6, ((500, 1201), "surface")),
    ],
)
def test_a_clumsy_flyer_ditches_halfway_on_a_6(scenario, start, face, ends):
    gull = aloft(scenario, start, "clumsy").declare("auto_land", unit="gull", at=(600, 1000), dice=[face])[
        "gull"
    ]
    assert (gull.at, gull.level) == ends


@rule("land.clumsy")
def test_a_ditched_flyer_loses_one_turn_but_a_vertical_landing_is_safe(scenario):
    assert aloft(scenario, (600, 1000), "clumsy").declare("move", unit="gull", level="deck").rolls == []
    table = aloft(scenario, (400, 1600), "clumsy").declare("auto_land", unit="gull", at=(600, 1000), dice=[6])
    stunned = ("unit.fallen", "is_stunned")
    assert table.skip_to("red", "action").refusal("fire_missile", unit="gull") == stunned
    assert table.skip_to("red", "movement").refusal("move", unit="gull") == stunned
    assert table.skip_to("red", "action")["gull"].conditions == {}


@rule("land.board")
@pytest.mark.parametrize(("x", "deck"), [(1000, "red"), (4000, "blue")])
def test_boarding_either_carrier_costs_a_step(scenario, x, deck):
    # 100 mm of water costs 200, and the edge 150, which leaves 250.
    table = Table(scenario, red("wolf", (x, 700)))
    assert table.refusal("move", unit="wolf", path=[(x, 1051)]) == ("move.path", "too_far_to_move")
    assert table.declare("move", unit="wolf", path=[(x, 1050)])["wolf"].deck == deck


@rule("land.board", "move.path")
def test_leaving_a_deck_costs_a_step(scenario):
    table = Table(scenario, red("wolf", (1000, 1050)))
    assert table.refusal("move", unit="wolf", path=[(1000, 699)]) == ("move.path", "too_far_to_move")
    assert table.declare("move", unit="wolf", path=[(1000, 700)])["wolf"].level == "surface"


@rule("launch.catapult", "unit.fallen")
@pytest.mark.parametrize("condition", ["fallen", "stunned"])
def test_a_flyer_that_has_lost_its_movement_phase_is_not_launched(scenario, condition):
    table = Table(scenario, GULL).correct("set_condition", unit="gull", condition=condition)
    assert stopped(table) == ("unit.fallen", f"is_{condition}", None)


@rule("land.auto", "melee.zone")
def test_an_automatic_landing_is_no_way_out_of_melee(scenario):
    table = aloft(scenario, (400, 1300), others=[blue("hawk", (400, 1450), "flight", level="air")])
    assert table.refusal("auto_land", unit="gull", at=(800, 1000)) == ("melee.zone", "in_melee")


@rule("land.vertical", "melee.zone")
def test_a_flyer_may_come_down_into_melee_but_not_into_water_that_is_under_a_hull(scenario):
    table = aloft(scenario, (800, 1000), others=[blue("ox", (950, 1000))])
    assert table.refusal("move", unit="gull", level="surface") == ("move.path", "through_a_hull")
    assert table.declare("move", unit="gull", level="deck").happened("unit_moved")[0].engaged
