import re

import pytest

from domain.model.setup.gear import Trait
from domain.model.vocabulary import Condition, Part
from domain.setup.catalogue import stock_catalogue
from tests.support.table import DOLLS, MACHINES, Table, blue, in_both_models, red, rule

CATALOGUE = stock_catalogue()
WEAPONS = {weapon.id: weapon for weapon in CATALOGUE.weapons}
ABILITIES = {ability.id: ability for ability in CATALOGUE.abilities}

# Skill 8 hits on 3+3 or 3+4, 5+6 fails to evade, and 3+4 is the torso. Rating 3 hits on a 3.
HIT = {MACHINES: [3, 3, 5, 6], DOLLS: [3]}
WOUND = {MACHINES: [3, 4, 5, 6, 3, 4], DOLLS: [3]}
HIT_THE_HULL = {MACHINES: [3, 3], DOLLS: [3]}


def facing_off(scenario, gap, **sheet):
    """Both float, so that neither has cover, and `a` is one step from blue's hull."""
    attacker = red("a", (3250, 1000), "vehicle", **sheet | {"facing": 180})
    return Table(scenario, attacker, blue("b", (3250 - gap, 1000), "vehicle", facing=0)).skip_to(
        "red", "action"
    )


def at_the_hull(scenario, ability):
    attacker = red("a", (3250, 1000), abilities=[ability])
    return Table(scenario, attacker).skip_to("red", "action")


def is_hurt(unit):
    return unit.hp < 6 if unit.hp is not None else unit.parts[Part.TORSO].armor < 5


@pytest.mark.parametrize("entries", [CATALOGUE.weapons, CATALOGUE.abilities, CATALOGUE.models])
def test_every_entry_has_its_own_id_and_a_name_in_both_languages(entries):
    assert len({entry.id for entry in entries}) == len(entries)
    for entry in entries:
        assert entry.name.en.isascii()
        assert re.search("[ぁ-ヿ一-鿿]", entry.name.ja) or entry.name.ja in ("AT", "ECM")


@pytest.mark.parametrize("are_machines", [True, False])
def test_there_are_six_machines_and_six_dolls_across_the_scales(are_machines):
    models = [model for model in CATALOGUE.models if (model.parts is not None) == are_machines]

    assert len(models) >= 6
    assert {model.scale for model in models} == {60, 27, 14, 10}


def test_every_trait_and_kind_of_weapon_is_on_offer():
    assert {trait for ability in ABILITIES.values() for trait in ability.traits} == set(Trait)
    kinds = "melee anti_air underwater indirect piercing spray area placed lays_mines misfires counter"
    assert [kind for kind in kinds.split() if not any(getattr(w, kind) for w in WEAPONS.values())] == []


@pytest.mark.parametrize(
    ("weapon", "rating", "bonus", "cost"), [("pistol", 3, 0, 5), ("large_handgun", 2, 2, 15)]
)
def test_the_two_known_weapons_are_as_the_source_gives_them(weapon, rating, bonus, cost):
    gun = WEAPONS[weapon]

    assert (gun.rating, gun.bonus, gun.cost, gun.range_mm) == (rating, bonus, cost, (450, 900))
    assert (gun.counter, gun.air_usable, gun.melee_capable) == (True, True, True)
    assert (gun.indirect, gun.anti_air) == (False, False)


@rule("missile.double")
def test_double_missile_costs_twenty_points():
    assert ABILITIES["double_missile"].cost == 20


@in_both_models
@pytest.mark.parametrize("weapon", WEAPONS.values(), ids=WEAPONS)
def test_every_weapon_can_be_used(scenario, weapon):
    gap = 150 if weapon.melee else 400
    table = Table(
        scenario,
        red("a", (2000, 2000), weapons=[weapon.id], facing=weapon.mount),
        blue("b", (2000 + gap, 2000)),
    ).skip_to("red", "action")
    mark = {"at": (2000 + gap, 2000)} if weapon.aims_at_point else {"target": "b"}

    assert table.refusal("attack", unit="a", weapon=weapon.id, **mark) is None


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", ["hong_kong_kick", "vehicle_ram"])
def test_a_kick_or_a_ram_hurts_a_unit_and_throws_it_two_steps(scenario, ability):
    table = facing_off(scenario, 150, abilities=[ability])

    table.declare("use", unit="a", ability=ability, target="b", dice=WOUND[scenario])

    assert is_hurt(table["b"])
    assert (table["b"].at, table["a"].sp) == ((2800, 1000), 2)


@rule("carrier.immune")
@in_both_models
def test_a_fireball_hurts_whoever_is_within_a_step_of_its_point(scenario):
    table = facing_off(scenario, 600, abilities=["fireball"])

    table.declare("use", unit="a", ability="fireball", at=(2800, 1000), dice=WOUND[scenario])

    assert is_hurt(table["b"])


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize(
    ("ability", "condition", "hurts"),
    [
        ("rubber_band", Condition.DEMORALISED, True),
        ("false_report", Condition.MISLED, False),
        ("banana", Condition.FALLEN, False),
        ("ecm", Condition.JAMMED, False),
    ],
)
def test_a_trick_leaves_its_condition_on_a_unit_four_steps_away(scenario, ability, condition, hurts):
    table = facing_off(scenario, 600, abilities=[ability])

    table.declare("use", unit="a", ability=ability, target="b", dice=(WOUND if hurts else HIT)[scenario])

    assert list(table["b"].conditions) == [condition]
    assert is_hurt(table["b"]) == hurts


@rule("carrier.immune")
@in_both_models
def test_a_psychic_push_moves_a_unit_one_step_and_reaches_four(scenario):
    push = {"unit": "a", "ability": "psychic_push", "target": "b"}

    table = facing_off(scenario, 600, abilities=["psychic_push"]).declare("use", **push, dice=HIT[scenario])

    assert (table["b"].at, is_hurt(table["b"])) == ((2500, 1000), False)
    assert facing_off(scenario, 601, abilities=["psychic_push"]).refusal("use", **push)[1] == "out_of_range"


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", ["hong_kong_kick", "vehicle_ram", "rubber_band", "fireball"])
def test_only_the_damage_of_a_special_attack_counts_on_a_carrier(scenario, ability):
    mark = {"at": (3600, 1000)} if ability == "fireball" else {"target": "blue-carrier"}

    table = at_the_hull(scenario, ability)
    table.declare("use", unit="a", ability=ability, **mark, dice=HIT_THE_HULL[scenario])

    # A third of power 4 and a margin of 2 or 3, or else the face.
    assert table["blue-carrier"].hp == 99 - {MACHINES: 2, DOLLS: 3}[scenario]
    assert table["blue-carrier"].at == (4000, 1000)


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", ["false_report", "banana", "ecm", "psychic_push"])
def test_a_harmless_trick_does_nothing_to_a_carrier(scenario, ability):
    table = at_the_hull(scenario, ability)
    before = table["blue-carrier"]

    table.declare("use", unit="a", ability=ability, target="blue-carrier")

    assert table["blue-carrier"] == before
    assert table.happened("effect_ignored")


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", ["protection", "healing", "recovery"])
def test_aid_does_nothing_for_a_carrier(scenario, ability):
    table = Table(scenario, red("a", abilities=[ability])).skip_to("red", "action")

    assert table.declare("use", unit="a", ability=ability, target="red-carrier").happened("effect_ignored")


def shot_by_blue(scenario, ability):
    """Red's action phase, after blue's rubber band has hurt `a` by 3 HP or by all its torso's armour."""
    table = Table(
        scenario,
        red("a", (2000, 2000), "vehicle", abilities=[ability]),
        blue("b", (2400, 2000), abilities=["rubber_band"]),
    ).skip_to("blue", "action")
    table.declare("use", unit="b", ability="rubber_band", target="a", dice=WOUND[scenario])
    return table.skip_to("red", "action")


@in_both_models
@pytest.mark.parametrize(
    ("ability", "dice", "sp"), [("healing", [2], 2), ("drink", [2], 3), ("snacks", [], 3)]
)
def test_healing_and_food_restore_hp_or_armour(scenario, ability, dice, sp):
    unit = shot_by_blue(scenario, ability).declare("use", unit="a", ability=ability, dice=dice)["a"]

    assert (unit.hp == 3 + 2) if scenario == DOLLS else (unit.parts[Part.TORSO].armor == 0 + 2)
    assert unit.sp == sp


@in_both_models
def test_recovery_clears_conditions_and_protection_gives_one(scenario):
    recovered = shot_by_blue(scenario, "recovery").declare("use", unit="a", ability="recovery")["a"]
    protected = shot_by_blue(scenario, "protection").declare("use", unit="a", ability="protection")["a"]

    assert recovered.conditions == {}
    assert set(protected.conditions) == {Condition.DEMORALISED, Condition.PROTECTED}
