"""What a weapon can reach, what it spends, and how it spreads."""

import pytest

from tests.support.duels import BARE_HIT, TAIL, TORSO, damage_dealt, duel, needs, shoot, shot_refusal, spot
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, in_both_models, modifiers, red, rule

in_every_scenario = pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
AMPHIBIOUS = [{"id": "everywhere", "traits": ["flight", "diving"]}]


def miss(scenario):
    return (6,) if scenario == DOLLS else (6, 6)


def attacked(table):
    return table.happened("attack_made")[0].targets


@rule("fire.reach")
@in_both_models
@pytest.mark.parametrize(
    ("source", "target", "flag", "cause"),
    [
        ("surface", "air", "anti_air", "not_anti_air"),
        ("air", "surface", "air_usable", "not_air_usable"),
        ("air", "air", "air_usable", "not_air_usable"),
        ("surface", "underwater", "underwater", "not_for_underwater"),
        ("underwater", "surface", "underwater", "not_for_underwater"),
        ("underwater", "underwater", "underwater", "not_for_underwater"),
    ],
)
def test_each_level_takes_its_own_flag(scenario, source, target, flag, cause):
    wolf, horn = ({"level": level, "abilities": AMPHIBIOUS} for level in (source, target))
    assert shot_refusal(duel(scenario, wolf=wolf, horn=horn)) == ("fire.reach", cause)
    assert shot_refusal(duel(scenario, wolf=wolf, horn=horn, gun={flag: True})) is None


@rule("fire.reach")
@in_both_models
@pytest.mark.parametrize(
    ("start", "end", "gun", "blocked"),
    [
        ((1600, 700), (1600, 1300), {}, True),
        ((1601, 700), (1601, 1300), {}, False),
        ((1000, 700), (1000, 1300), {"indirect": True}, False),
        ((1000, 700), (1000, 1200), {}, False),
        ((1000, 800), (1000, 1300), {}, False),
    ],
)
def test_a_hull_blocks_direct_fire_between_two_in_the_water(scenario, start, end, gun, blocked):
    table = duel(scenario, wolf={"at": start, "facing": 90}, horn={"at": end}, gun=gun)
    assert shot_refusal(table) == (("fire.reach", "hull_in_the_way") if blocked else None)


@rule("fire.reach")
@in_every_scenario
def test_a_piercing_weapon_attacks_all_on_its_line_as_far_as_its_range(scenario):
    places = {"near": (2, 0), "last": (6, 0), "past": (7, 0), "aside": (3, 1), "behind": (-2, 0)}
    others = [blue(name, spot(scenario, *at)) for name, at in places.items()]
    for piercing, victims in ((True, ("horn", "last", "near")), (False, ("horn",))):
        table = duel(scenario, *others, gun={"piercing": piercing, "range": [2, 4, 6]})
        assert attacked(shoot(table, *miss(scenario))) == victims


@rule("fire.ammunition")
@in_every_scenario
@pytest.mark.parametrize("store", ["ammo", "energy"])
def test_a_hit_or_a_miss_spends_one_and_at_0_it_cannot_fire(scenario, store):
    table = shoot(duel(scenario, gun={store: 2}), *((1,) if scenario == DOLLS else (*BARE_HIT, *TORSO)))
    assert getattr(table["wolf"].weapons["gun"], store) == 1
    shoot(table.skip_to("red", "action"), *miss(scenario))
    assert shot_refusal(table.skip_to("red", "action")) == ("fire.ammunition", "out_of_rounds")


@rule("fire.ammunition")
@in_every_scenario
def test_a_weapon_with_neither_is_unlimited(scenario):
    assert shoot(duel(scenario), *miss(scenario))["wolf"].weapons["gun"].rounds is None
    assert shot_refusal(duel(scenario), weapon="sling") == ("fire.ammunition", "no_such_weapon")


@rule("fire.ammunition")
@in_every_scenario
def test_any_unit_can_strike_unarmed_at_one_step(scenario):
    table = duel(scenario, steps=1, wolf={"weapons": []})
    assert needs(table, weapon="unarmed").target == (2 if scenario == DOLLS else 8)
    dice = (2,) if scenario == DOLLS else (4, 4, 6, 6, *TORSO)
    assert damage_dealt(shoot(table, *dice, weapon="unarmed")) == [2]
    assert shot_refusal(duel(scenario, steps=2), weapon="unarmed")[1] == "out_of_range"
    turned = shot_refusal(duel(scenario, steps=1, wolf={"facing": 120}), weapon="unarmed")
    assert turned == (None if scenario == DOLLS else ("weapon.arc", "out_of_arc"))


@rule("attack.area")
@pytest.mark.parametrize("scenario", [HEXES, MACHINES])
def test_an_area_has_one_attack_roll_and_each_unit_in_it_evades_for_itself_in_id_order(scenario):
    others = (
        red("cub", spot(scenario, 3)),
        blue("yak", spot(scenario, 6)),
        blue("ox", spot(scenario, 5), facing=0),
    )
    table = duel(scenario, *others, horn={"at": spot(scenario, 4, 1)}, gun={"area": True})
    shoot(table, 4, 4, *(6, 6, *TAIL), *(2, 2), *(2, 2, *TORSO), target=None, at=spot(scenario, 4))
    evasions = [(roll.unit, roll.target) for roll in table.rolls if roll.rule == "evade.roll"]
    assert evasions == [("cub", 3), ("horn", 6), ("ox", 3)]
    assert (table["cub"].parts["tail"].armor, table["ox"].parts["torso"].armor) == (1, 1)
    assert table["horn"].parts["torso"].armor == 5


@rule("attack.area")
@pytest.mark.parametrize(
    ("radius", "length", "hp"), [(True, 150, 4), (True, 151, 6), (2, 300, 4), (2, 301, 6)]
)
def test_an_area_ends_at_its_radius(radius, length, hp):
    table = duel(
        DOLLS,
        red("cub", (2950, 2000 + length)),
        steps=3,
        gun={"area": radius},
        horn={"level": "air", "abilities": AMPHIBIOUS},
    )
    shoot(table, *([2] if hp < 6 else []), target=None, at=(2950, 2000))
    assert (table["cub"].hp, table["horn"].hp) == (hp, 6)


@rule("attack.area")
@pytest.mark.parametrize("scenario", [HEXES, MACHINES])
def test_range_and_arc_are_to_the_point_and_there_is_no_aiming(scenario):
    table = duel(scenario, gun={"area": True})
    assert modifiers(needs(table, target=None, at=spot(scenario, 3)))["short_range"] == 1
    assert shot_refusal(table, target=None, at=spot(scenario, 10)) == ("attack.target", "out_of_range")
    assert shot_refusal(table, target=None, at=spot(scenario, -3)) == ("weapon.arc", "out_of_arc")
    aimed = shot_refusal(table, target=None, at=spot(scenario, 4), aim={"part": "head"})
    assert aimed == ("attack.area", "aim_at_several")
    assert shot_refusal(table) == ("attack.area", "needs_a_point")


@rule("attack.spread", "carrier.target")
@in_every_scenario
def test_a_spray_is_one_roll_at_its_hardest_number_and_one_round_on_up_to_three(scenario):
    others = [blue(name, spot(scenario, x), "vehicle") for name, x in (("a", 2), ("b", 3), ("c", 5))]
    table = duel(scenario, *others, gun={"spray": True, "ammo": 3})
    near, far = (3, 2) if scenario == DOLLS else (10, 9)
    assert needs(table, target="a", targets=["b"]).target == near
    assert shot_refusal(table, targets=["a", "b", "c"]) == ("carrier.target", "too_many_targets")
    shoot(
        table, *((2,) if scenario == DOLLS else (*BARE_HIT, *TORSO, *(6, 6, *TORSO) * 2)), targets=["a", "b"]
    )
    assert (table.rolls[0].target, len(damage_dealt(table)), table["wolf"].weapons["gun"].ammo) == (far, 3, 2)
    assert shot_refusal(duel(scenario, *others), targets=["a"]) == ("carrier.target", "too_many_targets")


@rule("weapon.arc")
@pytest.mark.parametrize(("facing", "reaches"), [(60, True), (61, False), (300, True), (299, False)])
def test_on_the_table_an_arc_is_120_degrees_edges_included(facing, reaches):
    expected = None if reaches else ("weapon.arc", "out_of_arc")
    assert shot_refusal(duel(MACHINES, wolf={"facing": facing})) == expected
    assert shot_refusal(duel(MACHINES, wolf={"facing": (facing + 240) % 360}, gun={"mount": 120})) == expected
    assert shot_refusal(duel(DOLLS, wolf={"facing": facing})) is None


@rule("weapon.arc")
@pytest.mark.parametrize(("arc", "edge"), [(60, 30), (180, 90), (240, 120)])
def test_a_sheet_may_give_another_arc(arc, edge):
    assert shot_refusal(duel(MACHINES, wolf={"facing": edge}, gun={"arc": arc})) is None
    assert shot_refusal(duel(MACHINES, wolf={"facing": edge + 1}, gun={"arc": arc})) is not None


@rule("weapon.arc")
@pytest.mark.parametrize(
    ("at", "reaches"), [((-2, 0), True), ((-2, 2), True), ((0, -2), True), ((-1, 2), False), ((1, -2), False)]
)
def test_a_rear_mount_reaches_the_rear_and_the_two_rearward_side_lines(at, reaches):
    assert (shot_refusal(duel(HEXES, horn={"at": at}, gun={"mount": 180})) is None) is reaches


@rule("weapon.arc")
@pytest.mark.parametrize(("facing", "reaches"), [(330, True), (331, False)])
def test_a_carrier_is_in_arc_if_its_nearest_point_is(facing, reaches):
    table = duel(MACHINES, wolf={"at": (3500, 1500), "facing": facing})
    assert (shot_refusal(table, target="blue-carrier") is None) is reaches


@rule("weapon.arc")
def test_at_distance_0_every_arc_reaches_and_nothing_is_rear():
    wolf = red("wolf", (4000, 1000), weapons=[GUN | {"mount": 180, "anti_air": True}])
    table = Table(MACHINES, wolf, blue("horn", (4000, 1000), "flight", level="air")).skip_to("red", "action")
    assert (needs(table).target, needs(table, 2, 2).target) == (10, 6)
    assert needs(table, target="blue-carrier").target == 10
