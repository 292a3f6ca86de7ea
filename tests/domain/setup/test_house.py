"""Each house number is one that a set-up can replace, and that the rules then follow."""

import re
from pathlib import Path

import pytest

from domain.model.setup.house import House
from tests.support.duels import BARE_HIT, CRITICAL, damage_dealt, duel, needs, shoot, shot_refusal
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, in_both_models, red, rule

DOMAIN = Path(__file__).parents[3] / "domain"


def test_some_rule_reads_every_house_number():
    source = "".join(path.read_text("utf-8") for path in DOMAIN.rglob("*.py"))
    assert set(House.__struct_fields__) - set(re.findall(r"(?:house|self)\.(\w+)", source)) == set()


@rule("move.path", "land.board")
@pytest.mark.parametrize(("level_steps", "reach"), [(0, 600), (1, 450), (2, 300)])
def test_a_change_of_level_costs_level_steps(level_steps, reach):
    hawk, boat = red("hawk", (2000, 2000), "flight"), red("boat", (300, 1000), "vehicle")
    table = Table(DOLLS, hawk, boat, house={"level_steps": level_steps})
    for over, refusal in ((0, None), (1, ("move.path", "too_far_to_move"))):
        assert table.refusal("move", unit="hawk", path=[(2000 + reach + over, 2000)], level="air") == refusal
        assert table.refusal("move", unit="boat", path=[(300 + reach + over, 1000)]) == refusal


@rule("melee.zone")
@in_both_models
def test_a_zone_of_control_and_a_melee_weapon_reach_melee_steps(scenario):
    wolf, horn = red("wolf", (2000, 2000), "vehicle"), blue("horn", (2500, 2000))
    table = Table(scenario, wolf, horn, house={"melee_steps": 2})
    assert table.declare("move", unit="wolf", path=[(2400, 2000)])["wolf"].at == (2200, 2000)
    table.skip_to("red", "action")
    assert shot_refusal(table, weapon="unarmed") is None
    assert shot_refusal(table) == ("melee.zone", "not_melee_capable")


@rule("rating.modifiers")
@pytest.mark.parametrize(("rating", "needed"), [(1, 2), (4, 4), (9, 6)])
def test_a_rating_stays_between_the_least_and_the_most(rating, needed):
    table = duel(DOLLS, steps=2, gun={"rating": rating}, house={"least_rating": 2, "most_rating": 6})
    assert needs(table).target == needed


@rule("ability.effects")
def test_jamming_lasts_effect_turns():
    table = shoot(duel(DOLLS, gun={"effects": [{"kind": "jam"}]}, house={"effect_turns": 2}), 1)
    assert "jammed" in table.skip_to("red", "action").skip_to("red", "movement")["horn"].conditions
    assert "jammed" not in table.skip_to("red", "action")["horn"].conditions


@rule("resupply.handed-over")
@pytest.mark.parametrize(("apart", "allowed"), [(3, True), (4, False)])
def test_a_weapon_is_handed_as_far_as_hand_over_steps(apart, allowed):
    table = duel(HEXES, red("cub", (0, apart)), house={"hand_over_steps": 3})
    assert (table.refusal("hand_over", unit="wolf", weapon="gun", to="cub") is None) == allowed


@rule("missile.substitute")
@pytest.mark.parametrize(("off_the_hull", "asked"), [(300, True), (301, False)])
def test_a_substitute_may_be_substitute_steps_from_the_hull(off_the_hull, asked):
    guard = blue("guard", (4000, 1200 + off_the_hull), "substitute")
    table = Table(DOLLS, red("wolf", (3000, 1000)), guard, house={"substitute_steps": 2})
    table.skip_to("red", "action").declare("fire_missile", unit="wolf", dice=[] if asked else [6])
    assert (table.game.reaction is not None) == asked


@rule("carrier.mines")
def test_a_minefield_deals_mine_dice():
    table = Table(DOLLS, board="tape", house={"mine_dice": 2})
    assert table.declare("sail", facts={"minefields": 1}, dice=[3, 5])["red-carrier"].hp == 91


@rule("carrier.defence")
def test_a_hit_on_a_carrier_deals_the_least_carrier_damage():
    table = Table(MACHINES, red("wolf", (2800, 1000)), house={"least_carrier_damage": 2})
    assert damage_dealt(shoot(table.skip_to("red", "action"), 4, 5, target="blue-carrier")) == [2]


@rule("critical.roll")
@pytest.mark.parametrize(("faces", "condition"), [((1, 1), "fallen"), ((1, 2), "stunned")])
def test_a_table_written_for_two_dice_is_rolled_on_two(faces, condition):
    critical = [{"rolls": [2], "outcome": "fall"}, {"rolls": list(range(3, 13)), "outcome": "stun"}]
    table = shoot(duel(HEXES, tables={"critical": critical}), *BARE_HIT, *CRITICAL, *faces)
    assert list(table["horn"].conditions) == [condition]
