"""The anti-ship missile. Blue's bow is at (3400, 1000)."""

import pytest

from domain.setup.catalogue import stock_catalogue
from tests.support.table import DOLLS, GUN, MACHINES, Table, blue, in_both_models, red, rule


def in_range(scenario, *others, traits=(), **wolf):
    return Table(scenario, red("wolf", (2800, 1000), *traits) | wolf, *others).skip_to("red", "action")


def fire(table, *dice, **fields):
    return table.declare("fire_missile", unit="wolf", dice=dice, **fields)


def refusal(table, **fields):
    return table.refusal("fire_missile", unit="wolf", **fields)


def guard(at=(4000, 1000), **sheet):
    return blue("guard", at, "substitute", **sheet)


@rule("missile.issue")
@in_both_models
def test_every_unit_has_one_for_no_points_and_no_movement(scenario):
    table = Table(scenario, red("wolf", (2200, 1000), "swimming"), point_limit=0)
    assert table["wolf"].missiles == 1
    fire(table.declare("move", unit="wolf", path=[(2800, 1000)]).skip_to("red", "action"), 1)
    assert refusal(table.skip_to("red", "action")) == ("missile.issue", "out_of_missiles")


@rule("missile.fire")
@in_both_models
@pytest.mark.parametrize("level", ["surface", "air", "underwater"])
def test_it_reaches_600_mm_from_any_level(scenario, level):
    wolf = {"traits": ("flight", "diving"), "level": level, "facing": 180}
    assert refusal(in_range(scenario, **wolf)) is None
    assert refusal(in_range(scenario, **wolf, at=(2799, 1000))) == ("missile.fire", "out_of_range")


@rule("missile.fire")
@in_both_models
@pytest.mark.parametrize("target", ["horn", "red-carrier"])
def test_it_is_only_for_the_enemys_carrier(scenario, target):
    table = in_range(scenario, blue("horn", (3200, 1000)))
    assert refusal(table, target=target) == ("missile.fire", "missile_at_other")
    assert refusal(table, target="blue-carrier") is None


@rule("missile.fire")
@in_both_models
def test_it_goes_over_a_hull_pierces_nothing_and_draws_no_counter_fire(scenario):
    berths = {"red": {"at": (1000, 1000)}, "blue": {"at": (1000, 1450)}}
    horn = blue("horn", (1000, 1000), weapons=[GUN | {"counter": True}])
    table = Table(scenario, red("wolf", (1000, 700)), horn, carriers=berths).skip_to("red", "action")
    assert [hit.target for hit in fire(table, 1).happened("attack_hit")] == ["blue-carrier"]
    assert table.game.reaction is None


@rule("missile.fire")
@in_both_models
def test_it_is_the_action_a_miss_spends_it_and_it_is_not_for_melee(scenario):
    assert refusal(in_range(scenario, blue("horn", (2950, 1000)))) == ("missile.fire", "in_melee")
    table = fire(in_range(scenario, blue("horn", (2951, 1000))), 6)
    assert table["wolf"].missiles == 0
    assert table.refusal("attack", unit="wolf", weapon="gun", target="horn") == (
        "turn.action",
        "already_acted",
    )


@rule("missile.roll")
@in_both_models
@pytest.mark.parametrize(("face", "damage"), [(1, 5), (2, 6), (3, 7), (4, 8), (5, 9), (6, 0)])
def test_1_to_5_deals_5_to_9_with_no_modifier(scenario, face, damage):
    table = in_range(scenario).correct("set_condition", unit="wolf", condition="jammed")
    assert fire(table, face)["blue-carrier"].hp == 99 - damage


@rule("missile.substitute")
def test_a_doll_takes_the_missile_unreduced_for_1_sp_paid_before_the_roll():
    table = in_range(DOLLS, guard(reduction=3, abilities=["armor", "machine_body"]))
    fire(table.correct("set_condition", unit="guard", condition="protected"))
    assert (table.rolls, table.game.reaction.units) == ([], ("guard",))
    table.declare("substitute", unit="guard", dice=[1])
    assert (table["guard"].hp, table["guard"].sp, table["blue-carrier"].hp) == (1, 2, 99)


@rule("missile.substitute")
def test_a_machine_takes_it_on_the_torsos_armour_with_a_wreck_check_below_0():
    table = fire(in_range(MACHINES, guard()))
    roll = table.next_roll("substitute", unit="guard", dice=[2])
    assert (roll.rule, roll.target) == ("wreck.check", 9)
    assert table.declare("substitute", unit="guard", dice=[1])["guard"].parts["torso"].armor == 0


@rule("missile.substitute")
@in_both_models
def test_the_sp_is_spent_on_a_miss_too_and_declining_leaves_it_to_the_carrier(scenario):
    assert fire(in_range(scenario, guard())).declare("substitute", unit="guard", dice=[6])["guard"].sp == 2
    table = fire(in_range(scenario, guard())).declare("decline", dice=[5])
    assert (table["guard"].sp, table["blue-carrier"].hp) == (3, 90)


@rule("missile.substitute")
@in_both_models
@pytest.mark.parametrize(
    ("unit", "condition", "asked"),
    [
        (guard((4000, 1350), sp=1), "jammed", True),
        (guard((4000, 1351)), "jammed", False),
        (guard(sp=0), "jammed", False),
        (guard(), "fallen", False),
        (guard(), "stunned", False),
        (guard(standing_order="never"), "jammed", False),
        (blue("guard", (4000, 1000)), "jammed", False),
        (red("guard", (4000, 1000), "substitute"), "jammed", False),
    ],
)
def test_it_takes_an_able_friend_within_a_step_of_the_hull(scenario, unit, condition, asked):
    table = in_range(scenario, unit).correct("set_condition", unit="guard", condition=condition)
    assert (fire(table, *([] if asked else [6])).game.reaction is not None) is asked


@rule("missile.substitute", "missile.double")
@in_both_models
def test_one_substitute_covers_only_the_first_of_a_salvo(scenario):
    second = blue("second", (4200, 1000), "substitute")
    table = in_range(scenario, guard(standing_order="always"), second, traits=["double_missile"])
    hits = fire(table, 1, 5, count=2).happened("attack_hit")
    assert [(hit.target, hit.damage) for hit in hits] == [("guard", 5), ("blue-carrier", 9)]


@rule("missile.double")
@in_both_models
def test_double_missile_fires_two_attacks_at_once(scenario):
    table = fire(in_range(scenario, traits=["double_missile"]), 6, 2, count=2)
    assert (table["wolf"].missiles, table["blue-carrier"].hp) == (0, 93)
    assert refusal(in_range(scenario), count=2) == ("missile.double", "no_double_missile")


@rule("missile.double")
@in_both_models
def test_it_costs_a_step_of_move_only_while_both_are_carried(scenario):
    table = in_range(scenario, traits=["double_missile", "swimming"]).skip_to("red", "movement")

    def reaches(length):
        return table.refusal("move", unit="wolf", path=[(2800, 1000 + length)]) is None

    assert (reaches(450), reaches(451)) == (True, False)
    fire(table.skip_to("red", "action"), 6).skip_to("red", "movement")
    assert (reaches(600), reaches(601)) == (True, False)
    assert refusal(table.skip_to("red", "action"), count=2) == ("missile.issue", "out_of_missiles")


@rule("missile.double")
def test_double_missile_costs_20_points():
    assert [entry.cost for entry in stock_catalogue().abilities if entry.id == "double_missile"] == [20]


@rule("missile.fire", "morale.rally")
@in_both_models
def test_a_unit_whose_morale_is_broken_cannot_fire_it(scenario):
    table = in_range(scenario).correct("set_condition", unit="wolf", condition="demoralised")
    assert refusal(table) == ("morale.rally", "is_demoralised")


@rule("missile.substitute", "turn.reaction")
def test_the_missile_waits_until_every_guard_has_declined():
    table = fire(in_range(DOLLS, guard(), blue("second", (4200, 1000), "substitute")))
    assert table.declare("decline", unit="guard").game.reaction.units == ("second",)
    assert table.declare("decline", unit="second", dice=[1])["blue-carrier"].hp == 94
