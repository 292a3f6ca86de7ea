"""Armour, a machine body and an AT on a machine. Wolf's bare hit deals 4, and Horn's parts are 5/1/10."""

import pytest

from tests.support.duels import BARE_HIT, TORSO, damage_dealt, duel, in_opposed_combat, shoot
from tests.support.table import MACHINES, Table, blue, red, rule


@rule("damage.amount")
@in_opposed_combat
def test_armour_and_a_machine_body_lower_the_damage_until_the_armour_is_purged(scenario):
    table = shoot(duel(scenario, horn={"abilities": ["armor", "machine_body"]}), *BARE_HIT, *TORSO)
    assert (damage_dealt(table), table["horn"].parts["torso"].armor) == ([2], 4)
    table.skip_to("blue", "action").declare("purge", unit="horn", gear="armor").skip_to("red", "action")
    assert damage_dealt(shoot(table, *BARE_HIT, *TORSO)) == [3]


@rule("damage.amount")
@in_opposed_combat
@pytest.mark.parametrize(
    ("power", "location", "suit_hp", "armor"),
    [(3, (), 1, 5), (4, (), 0, 5), (5, TORSO, 0, 5), (7, TORSO, 0, 3)],
)
def test_an_ats_4_hp_go_first_and_only_what_is_left_finds_a_part(scenario, power, location, suit_hp, armor):
    horn = shoot(duel(scenario, gun={"power": power}, horn={"abilities": ["at"]}), *BARE_HIT, *location)[
        "horn"
    ]
    assert (horn.hp, horn.suit_hp, horn.parts["torso"].armor) == (None, suit_hp, armor)


@rule("missile.substitute", "resupply.excluded")
def test_a_substitute_loses_its_at_and_then_its_armour_and_resupply_restores_only_the_armour():
    guard = blue("guard", (4000, 1000), "substitute", abilities=["at", "armor"], standing_order="always")
    table = Table(MACHINES, red("wolf", (3000, 1000)), guard).skip_to("red", "action")
    table.declare("fire_missile", unit="wolf", dice=[3])
    assert (table["guard"].suit_hp, table["guard"].parts["torso"].armor) == (0, 2)
    table.skip_to("blue", "action").declare("resupply", unit="guard").skip_to("blue", "movement")
    assert (table["guard"].suit_hp, table["guard"].parts["torso"].armor) == (0, 5)
