"""Resupply: Wolf stands on red's deck at (800, 1000)."""

import pytest

from tests.support.duels import shoot, shot_refusal
from tests.support.table import DOLLS, GUN, MACHINES, Table, blue, in_both_models, red, rule

LOADED = GUN | {"ammo": 3}
HORN = blue("horn", (1200, 1000))


def aboard(scenario, *others, **wolf):
    """Red's action phase, with Wolf down to its last round."""
    table = Table(scenario, red("wolf", (800, 1000), weapons=[LOADED]) | wolf, *others)
    return table.correct("set_weapon", unit="wolf", weapon="gun", ammo=1).skip_to("red", "action")


def resupplied(table, unit="wolf"):
    return table.declare("resupply", unit=unit).skip_to("red", "movement")[unit]


def ammo(table, unit="wolf", weapon="gun"):
    return table[unit].weapons[weapon].ammo


@rule("resupply.declare")
@in_both_models
@pytest.mark.parametrize(
    ("wolf", "horn", "cause"),
    [
        ({"at": (400, 1000)}, (551, 1000), None),
        ({"at": (400, 1000)}, (550, 1000), "in_melee"),
        ({"at": (399, 1000)}, (1200, 1000), "not_aboard"),
        ({"at": (4000, 1000)}, (1200, 1000), "not_aboard"),
        ({"level": "air", "abilities": ["flight"]}, (1200, 1000), "not_aboard"),
    ],
)
def test_it_is_for_a_unit_on_its_own_deck_and_not_in_melee(scenario, wolf, horn, cause):
    refusal = aboard(scenario, blue("horn", horn), **wolf).refusal("resupply", unit="wolf")
    assert refusal == (cause and ("resupply.declare", cause))


@rule("resupply.declare")
@in_both_models
def test_it_is_the_units_action(scenario):
    table = aboard(scenario, HORN).declare("resupply", unit="wolf")
    assert shot_refusal(table) == ("turn.action", "already_acted")


@rule("resupply.complete")
@in_both_models
def test_ammunition_and_energy_are_full_as_the_next_movement_phase_starts(scenario):
    table = aboard(scenario, weapons=[LOADED, GUN | {"id": "beam", "energy": 2}])
    table.correct("set_weapon", unit="wolf", weapon="beam", energy=0).declare("resupply", unit="wolf")
    assert ammo(table.skip_to("blue", "action")) == 1
    wolf = table.declare("end_phase")["wolf"]
    assert (ammo(table), wolf.weapons["beam"].energy, wolf.conditions) == (3, 2, {})


@rule("resupply.complete", "move.path")
@in_both_models
def test_a_booster_is_ready_again(scenario):
    table = aboard(scenario, abilities=["booster"]).skip_to("red", "movement")
    resupplied(table.declare("move", unit="wolf", boost=True).skip_to("red", "action"))
    assert table.refusal("move", unit="wolf", boost=True) is None


@rule("resupply.complete", "resupply.excluded")
def test_a_dolls_hp_is_restored_but_not_its_ats():
    table = aboard(DOLLS, scale=60, abilities=[{"id": "suit", "suit_hp": 4}])
    wolf = resupplied(table.correct("set_unit", unit="wolf", hp=1, suit_hp=1))
    assert (wolf.hp, wolf.suit_hp) == (8, 1)


@rule("resupply.complete")
def test_a_machine_is_repaired_but_a_broken_weapon_stays_broken():
    table = aboard(MACHINES, HORN, weapons=[LOADED | {"part": "fore_left"}])
    shoot(table.skip_to("blue", "action"), 1, 2, 6, 6, 1, 1, 1, 1, 1, unit="horn", target="wolf")
    table.correct("set_part", unit="wolf", part="fore_left", wrecked=True)
    assert table["wolf"].penalties == {"attack": -1, "move": -2}
    wolf = resupplied(table.skip_to("red", "action"))
    assert {(part.armor, part.wrecked) for part in wolf.parts.values()} == {(5, False)}
    assert (wolf.penalties, wolf.weapons["gun"].broken) == ({}, True)


@rule("resupply.excluded")
@in_both_models
def test_sp_missiles_and_purged_gear_are_never_restored(scenario):
    table = aboard(scenario, abilities=["booster"]).correct("set_unit", unit="wolf", sp=1, missiles=0)
    table.declare("purge", unit="wolf", gear="gun").declare("purge", unit="wolf", gear="booster")
    wolf = resupplied(table)
    assert (wolf.sp, wolf.missiles, wolf.weapons["gun"].purged) == (1, 0, True)
    assert table.refusal("move", unit="wolf", boost=True) == ("move.path", "no_booster")


@rule("resupply.excluded")
@in_both_models
def test_a_consumable_is_never_restored(scenario):
    table = aboard(scenario, abilities=[{"id": "cake", "aid": [{"kind": "heal", "amount": 1}], "uses": 1}])
    resupplied(table.declare("use", unit="wolf", ability="cake").skip_to("red", "action"))
    refusal = table.skip_to("red", "action").refusal("use", unit="wolf", ability="cake")
    assert refusal == ("ability.use", "used_up")


@rule("resupply.excluded")
@pytest.mark.parametrize(
    ("scenario", "dice", "broken"),
    [(MACHINES, (6, 6), True), (MACHINES, (5, 6), False), (DOLLS, (6,), True), (DOLLS, (5,), False)],
)
def test_a_weapon_that_misfired_on_the_worst_roll_stays_broken(scenario, dice, broken):
    table = shoot(aboard(scenario, HORN, weapons=[LOADED | {"misfires": True}]), *dice)
    gun = resupplied(table.skip_to("red", "action")).weapons["gun"]
    assert (gun.broken, gun.ammo) == ((True, 0) if broken else (False, 3))


@rule("resupply.interrupted")
@in_both_models
@pytest.mark.parametrize(("x", "left"), [(951, 3), (950, 1)])
def test_being_drawn_into_melee_restores_nothing(scenario, x, left):
    table = aboard(scenario, HORN).declare("resupply", unit="wolf").skip_to("blue", "movement")
    assert ammo(table.declare("move", unit="horn", path=[(x, 1000)]).skip_to("red", "movement")) == left


@rule("resupply.interrupted")
@in_both_models
@pytest.mark.parametrize(("x", "left"), [(550, 3), (549, 1)])
def test_leaving_the_deck_interrupts_it_but_being_hit_does_not(scenario, x, left):
    shove = GUN | {"effects": [{"kind": "throw"}]}
    table = aboard(scenario, blue("horn", (900, 1000), weapons=[shove]), at=(x, 1000))
    table.declare("resupply", unit="wolf").skip_to("blue", "action")
    shoot(table, *((1,) if scenario == DOLLS else (5, 5, 6, 6, 3, 4)), unit="horn", target="wolf")
    assert ammo(table.skip_to("red", "movement")) == left


@rule("resupply.handed-over")
@in_both_models
def test_a_weapon_handed_over_is_refilled_by_its_new_owner_alone(scenario):
    table = aboard(scenario, red("cub", (950, 1000))).declare(
        "hand_over", unit="wolf", weapon="gun", to="cub"
    )
    assert table.refusal("resupply", unit="wolf") == ("turn.action", "already_acted")
    assert resupplied(table.skip_to("red", "action")).weapons == {}
    assert ammo(table, "cub", "gun-2") == 1
    resupplied(table.skip_to("red", "action"), "cub")
    assert ammo(table, "cub", "gun-2") == 3


@rule("resupply.handed-over")
@in_both_models
@pytest.mark.parametrize(
    ("taker", "weapon", "cause"),
    [
        (red("cub", (951, 1000)), "gun", "out_of_range"),
        (blue("cub", (950, 1000)), "gun", "not_a_friend"),
        (red("cub", (950, 1000)), "missile", "no_such_weapon"),
    ],
)
def test_it_goes_to_a_friend_within_one_step_and_is_not_a_missile(scenario, taker, weapon, cause):
    refusal = aboard(scenario, taker).refusal("hand_over", unit="wolf", weapon=weapon, to="cub")
    assert refusal == ("resupply.handed-over", cause)
