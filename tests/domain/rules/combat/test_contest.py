"""The attack roll against the evasion roll, and the damage. Wolf needs 9, and Horn evades on 6."""

import pytest

from tests.support.duels import TORSO, damage_dealt, duel, in_opposed_combat, needs, shoot
from tests.support.table import rule

pytestmark = in_opposed_combat

STURDY = {"parts": {"torso": {"armor": 99, "protection": 0, "core": 10}}}


def missed_by(table):
    return [miss.rule for miss in table.happened("attack_missed")]


@rule("attack.roll")
def test_a_roll_at_the_target_goes_on_and_one_over_it_ends_the_attack(scenario):
    assert needs(duel(scenario), 4, 5).rule == "evade.roll"
    assert missed_by(shoot(duel(scenario), 5, 5)) == ["attack.roll"]


@rule("attack.roll")
def test_double_one_always_succeeds(scenario):
    assert needs(duel(scenario, gun={"accuracy": -20}), 1, 1).rule == "evade.roll"
    assert missed_by(shoot(duel(scenario, gun={"accuracy": -20}), 1, 2)) == ["attack.roll"]


@rule("attack.roll")
def test_double_six_is_an_ordinary_roll(scenario):
    assert needs(duel(scenario, gun={"accuracy": 3}), 6, 6).rule == "evade.roll"
    assert missed_by(shoot(duel(scenario, gun={"accuracy": 2}), 6, 6)) == ["attack.roll"]


@rule("evade.roll")
@pytest.mark.parametrize("attack", [(1, 1), (1, 2)])
def test_double_one_evades_anything(scenario, attack):
    assert missed_by(shoot(duel(scenario, moved=(0, 15)), *attack, 1, 1)) == ["evade.roll"]


@rule("evade.roll", "attack.failed-evasion")
def test_an_evasion_succeeds_at_its_target_and_a_failed_one_is_hit_even_by_margin_0(scenario):
    assert missed_by(shoot(duel(scenario), 4, 5, 3, 3)) == ["attack.contest"]
    assert damage_dealt(shoot(duel(scenario), 4, 5, 3, 4, *TORSO)) == [4]


@rule("attack.failed-evasion")
def test_by_option_margin_0_misses_a_failed_evasion_but_margin_1_hits(scenario):
    options = {"failed_evasion_tie": "miss"}
    assert missed_by(shoot(duel(scenario, options=options), 4, 5, 3, 4)) == ["attack.failed-evasion"]
    assert damage_dealt(shoot(duel(scenario, options=options), 4, 4, 3, 4, *TORSO)) == [5]


@rule("attack.contest")
def test_the_higher_margin_wins_and_a_tie_evades(scenario):
    assert damage_dealt(shoot(duel(scenario), 3, 3, 2, 2, *TORSO)) == [5]
    assert missed_by(shoot(duel(scenario), 3, 4, 2, 2)) == ["attack.contest"]
    assert missed_by(shoot(duel(scenario), 4, 4, 2, 2)) == ["attack.contest"]


@rule("attack.contest", "damage.amount")
def test_an_attackers_double_one_hits_a_higher_margin_for_the_bare_power(scenario):
    assert damage_dealt(shoot(duel(scenario, gun={"accuracy": -7}), 1, 1, 1, 2, *TORSO)) == [4]


@rule("damage.amount")
@pytest.mark.parametrize(
    ("dice", "damage"),
    [((3, 3, 6, 6), 7), ((2, 3, 6, 6), 8), ((2, 2, 6, 6), 8), ((2, 2, 2, 2), 7), ((1, 1, 1, 2), 8)],
)
def test_damage_is_power_and_the_difference_of_margins_up_to_twice_the_power(scenario, dice, damage):
    assert damage_dealt(shoot(duel(scenario, horn=STURDY), *dice, *TORSO)) == [damage]
