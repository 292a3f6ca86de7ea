"""What an attack and an evasion need in opposed combat."""

import pytest

from domain.model.vocabulary import divide
from tests.support.duels import BARE_HIT, TORSO, duel, in_opposed_combat, needs, shoot, shot_refusal, spot
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, modifiers, red, rule


@rule("number.rounding")
@pytest.mark.parametrize(("dividend", "half"), [(4, 2), (5, 2), (1, 0), (-1, 0), (-4, -2), (-5, -2)])
def test_a_division_drops_its_fraction_toward_zero(dividend, half):
    assert divide(dividend, 2) == half


@rule("attack.target", "number.rounding")
@in_opposed_combat
@pytest.mark.parametrize(("shooting", "skill"), [(9, 8), (10, 9)])
def test_ranged_skill_is_half_of_shooting_and_gunnery(scenario, shooting, skill):
    stats = {"shooting": shooting, "melee": 0, "evasion": 0}
    roll = needs(duel(scenario, wolf={"stats": stats}, gun={"accuracy": -2}))
    assert modifiers(roll) == {"skill": skill, "accuracy": -2, "stationary": 1}
    assert (roll.count, roll.target) == (2, skill - 1)


@rule("attack.target")
@in_opposed_combat
@pytest.mark.parametrize(("moved", "target"), [(0, 9), (1, 8), (2, 8), (3, 7), (14, 4), (15, 3), (18, 3)])
def test_standing_still_helps_and_each_three_steps_cost_one_up_to_five(scenario, moved, target):
    assert needs(duel(scenario, moved=(moved, 0))).target == target


@rule("attack.target")
@in_opposed_combat
@pytest.mark.parametrize(("steps", "target"), [(3, 10), (4, 9), (6, 9), (7, 8), (9, 8)])
def test_short_range_helps_and_long_range_hinders(scenario, steps, target):
    assert needs(duel(scenario, steps=steps)).target == target


@rule("attack.target")
@pytest.mark.parametrize(("length", "target"), [(450, 10), (451, 9), (900, 9), (901, 8), (1350, 8)])
def test_on_the_table_a_range_ends_at_its_very_millimetre(length, target):
    assert needs(duel(MACHINES, horn={"at": (2500 + length, 2000)})).target == target


@rule("attack.target")
@pytest.mark.parametrize(("scenario", "at"), [(HEXES, (10, 0)), (MACHINES, (3851, 2000))])
def test_nothing_reaches_beyond_long_range(scenario, at):
    assert shot_refusal(duel(scenario, horn={"at": at})) == ("attack.target", "out_of_range")


@rule("attack.target")
@in_opposed_combat
def test_melee_uses_its_own_skills_at_one_step_with_no_bonus_for_range_or_stillness(scenario):
    wolf = {"stats": {"shooting": 0, "melee": 5, "evasion": 0}}
    blade = {"melee": True, "accuracy": 1}
    assert modifiers(needs(duel(scenario, steps=1, wolf=wolf, gun=blade))) == {"skill": 6, "accuracy": 1}
    assert shot_refusal(duel(scenario, steps=2, gun=blade)) == ("attack.target", "out_of_range")


@rule("attack.target")
def test_moving_hinders_melee_too():
    assert needs(duel(HEXES, steps=1, gun={"melee": True}, moved=(3, 0))).target == 7


@rule("attack.target")
@in_opposed_combat
@pytest.mark.parametrize(("steps", "melee", "target"), [(4, False, 8), (1, True, 7)])
def test_a_target_in_the_attackers_rear_is_one_harder(scenario, steps, melee, target):
    table = duel(scenario, steps=steps, wolf={"facing": 180}, gun={"mount": 180, "melee": melee})
    assert needs(table).target == target


@rule("attack.target", "carrier.deck")
def test_riding_a_carrier_is_not_moving():
    table = Table(MACHINES, red("wolf", (1500, 1000)), blue("horn", (2700, 1000), "vehicle"))
    table.declare("sail", legs=[{"ahead": 600}]).skip_to("red", "action")
    assert modifiers(needs(table)) == {"skill": 8, "stationary": 1}


@rule("evade.target")
@in_opposed_combat
@pytest.mark.parametrize(("moved", "target"), [(0, 6), (2, 6), (3, 5), (14, 2), (15, 1), (18, 1)])
def test_moving_makes_evading_harder(scenario, moved, target):
    roll = needs(duel(scenario, moved=(0, moved)), 2, 2)
    assert (roll.rule, roll.unit, roll.target) == ("evade.roll", "horn", target)


@rule("evade.target")
def test_a_move_counts_until_its_sides_next_movement_phase_even_into_the_next_turn():
    table = Table(MACHINES, red("wolf", (2500, 2000), "vehicle"), blue("horn", (3550, 2000), "vehicle"))
    table.skip_to("blue", "movement").declare("move", unit="horn", path=[(3100, 2000)])
    assert needs(table.skip_to("red", "action"), 2, 2).target == 5
    assert needs(table.skip_to("red", "action"), 2, 2).target == 6


@rule("evade.target", "number.rounding")
@in_opposed_combat
@pytest.mark.parametrize(("steps", "melee"), [(4, False), (1, True)])
def test_evasion_is_half_of_both_skills_and_three_less_from_the_rear(scenario, steps, melee):
    horn = {"facing": 0, "stats": {"shooting": 0, "melee": 0, "evasion": 9}}
    roll = needs(duel(scenario, steps=steps, horn=horn, gun={"melee": melee}), 2, 2)
    assert modifiers(roll) == {"skill": 7, "from_rear": -3}


@rule("aim.part")
@in_opposed_combat
def test_aiming_at_a_part_adds_its_modifier(scenario):
    legs = dict.fromkeys(("fore_left", "fore_right", "hind_left", "hind_right"), 6)
    expected, table = {"head": 4, "tail": 5, "torso": 7} | legs, duel(scenario)
    assert {part: needs(table, aim={"part": part}).target for part in expected} == expected


@rule("aim.part")
@in_opposed_combat
@pytest.mark.parametrize(("weight", "aim"), [(0, -11), (5, -9), (13, -5), (14, -4), (20, -4)])
def test_aiming_at_a_weapon_adds_its_part_and_a_term_for_its_weight_that_is_at_most_0(scenario, weight, aim):
    table = duel(scenario, horn={"weapons": [GUN | {"part": "tail", "weight": weight}]})
    assert modifiers(needs(table, aim={"weapon": "gun"}))["aim"] == aim


@rule("aim.part")
@in_opposed_combat
def test_what_is_absent_wrecked_or_broken_cannot_be_aimed_at(scenario):
    part = {"armor": 5, "protection": 1, "core": 10}
    table = duel(scenario, horn={"parts": {"torso": part, "tail": part}})
    assert shot_refusal(table, aim={"part": "tail"}) is None
    table.correct("set_part", unit="horn", part="tail", wrecked=True)
    table.correct("set_weapon", unit="horn", weapon="gun", broken=True)
    assert shot_refusal(table, aim={"part": "tail"}) == ("aim.part", "no_such_part")
    assert shot_refusal(table, aim={"part": "head"}) == ("aim.part", "no_such_part")
    assert shot_refusal(table, aim={"weapon": "gun"}) == ("aim.part", "no_such_weapon")
    assert shot_refusal(table, aim={}) == ("aim.part", "aim_at_one_thing")


@rule("aim.part")
def test_a_doll_has_no_parts_to_aim_at():
    assert shot_refusal(duel(DOLLS), aim={"part": "head"}) == ("aim.part", "has_no_parts")


@rule("aim.halved", "number.rounding")
@in_opposed_combat
@pytest.mark.parametrize(("moved", "head", "weapon"), [(2, -5, -9), (3, -2, -4)])
def test_the_whole_aim_is_halved_once_the_target_has_a_movement_penalty(scenario, moved, head, weapon):
    table = duel(scenario, moved=(0, moved))
    assert modifiers(needs(table, aim={"part": "head"}))["aim"] == head
    assert modifiers(needs(table, aim={"weapon": "gun"}))["aim"] == weapon


@rule("attack.enemy")
@pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
def test_an_attack_is_at_one_enemy(scenario):
    table = duel(scenario, red("cub", spot(scenario, 2)))
    assert shot_refusal(table) is None
    assert shot_refusal(table, target="cub") == ("attack.enemy", "not_an_enemy")
    assert shot_refusal(table, target=None) == ("attack.enemy", "needs_a_target")
    assert shot_refusal(table, target="nobody") == ("turn.action", "unknown_unit")


@rule("turn.attacks")
@in_opposed_combat
def test_a_machine_makes_up_to_its_attacks_each_with_another_weapon_and_nothing_else(scenario):
    weapons = [GUN | {"id": name} for name in ("gun", "second", "third")]
    table = duel(scenario, wolf={"attacks": 2, "weapons": weapons, "abilities": ["protection"]})
    shoot(table, *BARE_HIT, *TORSO)
    assert shot_refusal(table) == ("turn.attacks", "weapon_already_fired")
    assert table.refusal("use", unit="wolf", ability="protection") == ("turn.action", "already_acted")
    shoot(table, 6, 6, weapon="second")
    assert shot_refusal(table, weapon="third") == ("turn.attacks", "no_attacks_left")
    assert shot_refusal(table.skip_to("red", "action")) is None


@rule("turn.attacks", "turn.action")
def test_a_doll_attacks_once_whatever_its_sheet_says():
    table = shoot(duel(DOLLS, wolf={"attacks": 2, "weapons": [GUN, GUN | {"id": "second"}]}), 6)
    assert shot_refusal(table, weapon="second") == ("turn.action", "already_acted")
