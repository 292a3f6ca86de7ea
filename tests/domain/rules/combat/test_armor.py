"""After a hit. Each of Horn's parts has armour 5, protection 1 and core 10."""

import pytest

from tests.support.duels import (
    BARE_HIT,
    CRITICAL,
    FORE_LEFT,
    HEAD,
    TAIL,
    TORSO,
    duel,
    in_opposed_combat,
    needs,
    shoot,
)
from tests.support.table import GUN, rule

pytestmark = in_opposed_combat

AIMED_HIT = (1, 1, 6, 6)
HOLDS, FAILS = (1, 2), (6, 6)


def struck(scenario, power, *dice, **fields):
    return shoot(duel(scenario, gun={"power": power}, **fields), *BARE_HIT, *dice)


def sniped(scenario, power, aim, *dice, **fields):
    """A double one with no hope of a margin, so that the damage is the power."""
    table = duel(scenario, gun={"power": power, "accuracy": -20}, **fields)
    return shoot(table, *AIMED_HIT, *dice, aim=aim)


def armor(table, part="torso"):
    return table["horn"].parts[part].armor


def broken(table):
    return [name for name, weapon in table["horn"].weapons.items() if weapon.broken]


def with_weapons(**parts):
    return {"weapons": [GUN | {"id": name, "part": part, "weight": 4} for name, part in parts.items()]}


@rule("hit.location")
def test_two_dice_find_the_part(scenario):
    parts = "head tail hind_left fore_left torso torso torso fore_right hind_right head".split()  # noqa: SIM905
    for total, part in enumerate(parts, start=2):
        [hit] = struck(scenario, 4, total // 2, total - total // 2).happened("part_struck")
        assert (hit.part, hit.critical) == (part, False)
    [hit] = struck(scenario, 4, *CRITICAL, 5).happened("part_struck")
    assert (hit.part, hit.critical) == ("torso", True)


@rule("hit.location")
def test_a_part_that_a_unit_lacks_is_its_torso(scenario):
    horn = {"parts": {"torso": {"armor": 5, "protection": 1, "core": 10}}}
    assert armor(struck(scenario, 4, *HEAD, horn=horn)) == 2


@rule("hit.location")
def test_an_aimed_shot_hits_its_part_whatever_the_roll(scenario):
    table = sniped(scenario, 4, {"part": "tail"}, 5, 6)
    assert (armor(table, "tail"), armor(table, "head")) == (2, 5)


@rule("hit.location")
def test_an_organiser_can_replace_the_table(scenario):
    tables = {"location": [{"rolls": list(range(2, 13)), "part": "tail"}]}
    assert armor(struck(scenario, 4, *TORSO, tables=tables), "tail") == 2


@rule("hit.weapon")
@pytest.mark.parametrize("face", range(1, 7))
def test_a_shot_at_a_weapon_hits_it_on_odd_faces_and_its_part_on_even(scenario, face):
    table = sniped(scenario, 3, {"weapon": "gun"}, *TORSO, face, horn=with_weapons(gun="tail"))
    assert (table["horn"].weapons["gun"].armor, armor(table, "tail")) == ((1, 5) if face % 2 else (4, 3))


@rule("damage.weapon")
@pytest.mark.parametrize(("power", "is_broken"), [(4, False), (5, True)])
def test_a_weapon_has_no_protection_and_breaks_below_0_with_no_check(scenario, power, is_broken):
    table = sniped(scenario, power, {"weapon": "gun"}, *TORSO, 1, horn=with_weapons(gun="torso"))
    assert table["horn"].weapons["gun"].armor == 0
    refusal = table.skip_to("blue", "action").refusal("attack", unit="horn", weapon="gun", target="wolf")
    assert refusal == (("damage.weapon", "weapon_is_broken") if is_broken else None)


@rule("damage.armor")
@pytest.mark.parametrize(("power", "left"), [(1, 5), (2, 4), (6, 0)])
def test_what_passes_protection_comes_off_armour_with_no_check_down_to_0(scenario, power, left):
    assert armor(struck(scenario, power, *TORSO)) == left


@rule("damage.armor", "wreck.check")
def test_armour_that_would_be_minus_one_takes_a_wreck_check_and_stays_at_0(scenario):
    roll = needs(duel(scenario, gun={"power": 7}), *BARE_HIT, *TORSO)
    assert (roll.rule, roll.unit, roll.count, roll.target) == ("wreck.check", "horn", 2, 9)
    assert armor(struck(scenario, 7, *TORSO, 4, 5, 1)) == 0
    assert struck(scenario, 7, *TORSO, 5, 5)["horn"].parts["torso"].wrecked


@rule("wreck.check")
@pytest.mark.parametrize(("power", "target"), [(10, 6), (11, 5), (12, 5)])
def test_a_wreck_check_is_never_harder_than_5(scenario, power, target):
    assert needs(duel(scenario, gun={"power": power}), *BARE_HIT, *TORSO).target == target


@rule("wreck.check")
def test_the_core_does_not_wear_down(scenario):
    table = struck(scenario, 7, *TAIL, *HOLDS, 1).skip_to("red", "action")
    table.correct("set_part", unit="horn", part="tail", armor=5)
    assert needs(table, *BARE_HIT, *TAIL).target == 9


@rule("wreck.damage")
@pytest.mark.parametrize(("option", "target"), [("overflow", 13), ("penetrating", 8)])
def test_the_check_is_against_the_overflow_or_by_option_all_that_penetrated(scenario, option, target):
    horn = {"parts": {"torso": {"armor": 5, "protection": 1, "core": 15}}}
    table = duel(scenario, gun={"power": 8}, horn=horn, options={"wreck_check_damage": option})
    assert needs(table, *BARE_HIT, *TORSO).target == target


@rule("core.roll")
@pytest.mark.parametrize(
    ("location", "outcomes"),
    [
        (HEAD, "attack attack attack attack stunned stunned"),
        (TORSO, "evasion evasion move move attack stunned"),
        (FORE_LEFT, "move move move move fallen fallen"),
        (TAIL, "- - - - evasion evasion"),
    ],
)
def test_a_passed_check_rolls_on_the_parts_core_table(scenario, location, outcomes):
    horns = [struck(scenario, 7, *location, *HOLDS, face)["horn"] for face in range(1, 7)]
    assert " ".join("".join([*horn.penalties, *horn.conditions]) or "-" for horn in horns) == outcomes
    assert all(amount == -1 for horn in horns for amount in horn.penalties.values())


@rule("core.roll")
def test_core_results_add_up_and_change_the_final_target(scenario):
    table = struck(scenario, 7, *HEAD, *HOLDS, 1)
    shoot(table.skip_to("red", "action"), *BARE_HIT, *TORSO, *HOLDS, 5)
    shoot(table.skip_to("red", "action"), *BARE_HIT, *TAIL, *HOLDS, 5)
    assert needs(table.skip_to("red", "action"), 2, 2).target == 6 - 1
    assert needs(table.skip_to("blue", "action"), unit="horn", target="wolf").target == 9 - 2


@rule("wreck.effect")
@pytest.mark.parametrize("location", [HEAD, TORSO])
def test_a_wrecked_head_or_torso_is_a_kill(scenario, location):
    table = struck(scenario, 7, *location, *FAILS)
    assert table["horn"].out
    assert [out.source for out in table.happened("unit_knocked_out")] == ["wolf"]


@rule("wreck.effect")
def test_a_wrecked_tail_loses_its_own_weapons_and_no_more(scenario):
    table = struck(scenario, 7, *TAIL, *FAILS, horn=with_weapons(sting="tail", gun="torso", whip="tail"))
    assert broken(table) == ["sting", "whip"]
    assert (table["horn"].out, table["horn"].conditions, table["horn"].penalties) == (False, {}, {})


@rule("wreck.effect")
@pytest.mark.parametrize(("move", "steps"), [(3, 1), (1, 0)])
def test_a_wrecked_leg_fells_the_unit_and_costs_2_move_down_to_0(scenario, move, steps):
    table = struck(scenario, 7, *FORE_LEFT, *FAILS, horn={"move": move})
    assert list(table["horn"].conditions) == ["fallen"]
    table.skip_to("blue", "movement").skip_to("blue", "movement")
    x, y = table["horn"].at
    path = [(x + step * (1 if y == 0 else 150), y) for step in range(1, steps + 2)]
    assert table.refusal("move", unit="horn", path=path[:-1]) is None
    assert table.refusal("move", unit="horn", path=path) == ("move.path", "too_far_to_move")


@rule("damage.wrecked-part")
def test_a_hit_on_a_wrecked_part_is_a_check_on_the_torso_against_all_the_damage(scenario):
    tables = {"location": [{"rolls": list(range(2, 13)), "part": "tail", "critical": True}]}
    table = duel(scenario, tables=tables).correct("set_part", unit="horn", part="tail", wrecked=True)
    roll = needs(table, *BARE_HIT, *TAIL)
    assert (roll.rule, roll.target) == ("wreck.check", 10 - 4)
    shoot(table, *BARE_HIT, *TAIL, 3, 3, 3)
    assert (armor(table), table["horn"].penalties) == (5, {"move": -1})
    assert shoot(table.skip_to("red", "action"), *BARE_HIT, *TAIL, 3, 4)["horn"].out


@rule("critical.roll", "damage.armor")
@pytest.mark.parametrize(
    ("face", "weapons", "left", "conditions"),
    [
        *[(face, ["gun"], 4, []) for face in (1, 2)],
        *[(face, [], 0, []) for face in (3, 4)],
        (5, [], 4, ["fallen"]),
        (6, [], 4, ["stunned"]),
    ],
)
def test_a_critical_brings_a_row_of_its_table_and_no_wreck_check(scenario, face, weapons, left, conditions):
    horn = with_weapons(sting="tail", gun="torso", spare="torso")
    table = struck(scenario, 2, *CRITICAL, face, horn=horn)
    assert (broken(table), armor(table), list(table["horn"].conditions)) == (weapons, left, conditions)


@rule("critical.roll", "damage.armor")
def test_a_critical_is_rolled_but_void_if_nothing_gets_through(scenario):
    table = struck(scenario, 1, *CRITICAL, 6)
    assert table.rolls[-1].rule == "critical.roll"
    assert table["horn"].conditions == {}


@rule("critical.roll", "damage.armor")
def test_a_part_already_at_0_suffers_a_critical_and_then_its_wreck_check(scenario):
    table = duel(scenario).correct("set_part", unit="horn", part="torso", armor=0)
    shoot(table, *BARE_HIT, *CRITICAL, 6, *HOLDS, 1)
    assert [roll.rule for roll in table.rolls[3:]] == ["critical.roll", "wreck.check", "core.roll"]
    assert list(table["horn"].conditions) == ["stunned"]


@rule("critical.aimed")
@pytest.mark.parametrize(("power", "wrecked"), [(1, False), (2, True), (9, True)])
def test_an_aimed_critical_that_gets_through_destroys_the_part_with_no_more_rolls(scenario, power, wrecked):
    assert sniped(scenario, power, {"part": "tail"}, *CRITICAL)["horn"].parts["tail"].wrecked is wrecked


@rule("critical.aimed", "hit.weapon")
def test_an_aimed_critical_destroys_the_weapon_or_else_its_part(scenario):
    horn = with_weapons(gun="tail")
    table = sniped(scenario, 2, {"weapon": "gun"}, *CRITICAL, 1, horn=horn)
    assert (broken(table), table["horn"].parts["tail"].wrecked) == (["gun"], False)
    assert sniped(scenario, 2, {"weapon": "gun"}, *CRITICAL, 2, horn=horn)["horn"].parts["tail"].wrecked


@rule("critical.aimed")
def test_by_option_an_aimed_critical_uses_the_table(scenario):
    table = sniped(scenario, 2, {"part": "tail"}, *CRITICAL, 6, options={"aimed_critical": "table"})
    assert (armor(table, "tail"), list(table["horn"].conditions)) == (4, ["stunned"])
