"""The hull and its sailing. Red's centre is (1000, 1000), and its bow points along +x."""

import pytest

from tests.support.table import BERTHS, Table, blue, in_both_models, red, rule

pytestmark = in_both_models


def berthed(scenario, *units, red_at=(1000, 1000), blue_at=(4000, 1000)):
    berths = {"red": BERTHS["red"] | {"at": red_at}, "blue": BERTHS["blue"] | {"at": blue_at}}
    return Table(scenario, *units, carriers=berths)


@rule("carrier.hull")
@pytest.mark.parametrize(
    ("inside", "outside"),
    [((1600, 1200), (1601, 1200)), ((1600, 1200), (1600, 1201)), ((400, 800), (399, 800))],
)
def test_a_hull_is_1200_by_400_and_has_99_hp(scenario, inside, outside):
    table = Table(scenario, red("aboard", inside), red("adrift", outside))
    assert (table["aboard"].level, table["adrift"].level) == ("deck", "surface")
    assert (table["red-carrier"].hp, table["blue-carrier"].hp) == (99, 99)


@rule("carrier.deck")
@pytest.mark.parametrize("scale", [60, 27, 14, 10])
def test_all_on_deck_move_and_turn_with_it_and_those_above_do_not(scenario, scale):
    units = red("wolf", (1300, 1000), scale=scale), blue("horn", (700, 900))
    table = Table(scenario, *units, red("gull", (1000, 1000), "flight", level="air"))
    table.declare("sail", legs=[{"ahead": 100}, {"pivot": 90}])
    assert (table["wolf"].at, table["wolf"].facing) == ((1100, 1300), 90)
    assert (table["horn"].at, table["horn"].facing) == ((1200, 700), 270)
    assert table["gull"].at == (1000, 1000)


@rule("carrier.deck")
def test_a_figure_that_topples_off_is_in_the_nearest_water(scenario):
    wolf = Table(scenario, red("wolf", (900, 1100))).correct("overboard", unit="wolf")["wolf"]
    assert (wolf.at, wolf.level, wolf.deck) == ((900, 1201), "surface", None)


@rule("carrier.deck")
@pytest.mark.parametrize("degrees", [1, 17, 44, 89])
def test_passengers_on_the_edge_and_close_together_are_none_the_worse_for_a_pivot(scenario, degrees):
    table = Table(scenario, red("wolf", (1600, 1200)), red("cub", (1550, 1200)))
    table.declare("sail", legs=[{"pivot": degrees}])
    assert [table.declare("move", unit=unit, facing=5)[unit].deck for unit in ("wolf", "cub")] == ["red"] * 2


@rule("carrier.sail")
@pytest.mark.parametrize(
    ("legs", "one_more", "ends"),
    [
        ([{"ahead": 600}], [{"ahead": 601}], ((1600, 1000), 0)),
        ([{"astern": 300}], [{"astern": 301}], ((700, 1000), 0)),
        ([{"pivot": 90}, {"ahead": 450}], [{"pivot": 91}, {"ahead": 301}], ((1000, 1450), 90)),
        ([{"ahead": 450}, {"pivot": -1}], [{"ahead": 451}, {"pivot": -1}], ((1450, 1000), 359)),
        ([{"pivot": 180}, {"astern": 150}], [{"pivot": 181}, {"astern": 150}], ((1150, 1000), 180)),
    ],
)
def test_it_has_four_steps_astern_costs_double_and_a_pivot_one_for_each_90(scenario, legs, one_more, ends):
    table = Table(scenario)
    assert table.refusal("sail", legs=one_more) == ("carrier.sail", "too_far_to_sail")
    carrier = table.declare("sail", legs=legs)["red-carrier"]
    assert (carrier.at, carrier.facing) == ends


@rule("carrier.sail")
def test_it_sails_once_in_its_own_movement_phase_one_way_a_leg(scenario):
    table = Table(scenario)
    assert table.refusal("sail", legs=[{"ahead": 1, "pivot": 1}]) == ("carrier.sail", "one_way_a_leg")
    assert table.refusal("sail", side="blue") == ("turn.phase", "wrong_phase")
    assert table.declare("sail", legs=[{"ahead": 1}]).refusal("sail") == ("carrier.sail", "already_sailed")
    assert table.skip_to("red", "action").refusal("sail") == ("turn.phase", "wrong_phase")


@rule("carrier.sail")
def test_what_it_sweeps_may_not_leave_the_table(scenario):
    off = ("carrier.sail", "hull_off_the_table")
    table = berthed(scenario, red_at=(700, 1000))
    assert [table.refusal("sail", legs=[{"astern": length}]) for length in (100, 101)] == [None, off]
    # A corner is 632 mm from the centre, though neither end of this pivot shows it.
    pivots = [berthed(scenario, red_at=(1000, y)).refusal("sail", legs=[{"pivot": 180}]) for y in (632, 631)]
    assert pivots == [None, off]


@rule("carrier.sail")
def test_what_it_sweeps_may_not_meet_a_hull(scenario):
    meet = ("carrier.sail", "hulls_meet")
    table = berthed(scenario, blue_at=(2500, 1000))
    assert [table.refusal("sail", legs=[{"ahead": length}]) for length in (299, 300)] == [None, meet]
    assert table.refusal("sail", legs=[{"ahead": 300}, {"astern": 100}]) == meet
    assert berthed(scenario, blue_at=(1000, 1700)).refusal("sail", legs=[{"pivot": 180}]) == meet


@rule("carrier.sail", "table.grid")
def test_those_in_the_water_that_it_ends_on_go_to_the_nearest_water(scenario):
    diver = blue("diver", (1800, 1100), "diving", level="underwater")
    table = Table(scenario, blue("amidships", (1700, 1000)), diver, blue("clear", (2201, 1000)))
    table.declare("sail", legs=[{"ahead": 600}])
    assert [(unit.at, unit.level) for unit in table.game.standing()] == [
        ((1700, 799), "surface"),
        ((1800, 1201), "underwater"),
        ((2201, 1000), "surface"),
    ]
