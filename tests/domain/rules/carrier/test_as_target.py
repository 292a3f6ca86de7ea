"""The carrier under attack. Blue's bow is at (3400, 1000)."""

import pytest

from tests.support.duels import duel, needs, shoot, shot_refusal
from tests.support.table import DOLLS, GUN, MACHINES, Table, blue, in_both_models, red, rule

HULL = {"target": "blue-carrier"}
MINE = {"placed": True, "lays_mines": True, "harmless": True}
BOMB = {"placed": True, "area": True}
CLUSTER = {"lays_mines": True, "area": True}


def off_the_bow(scenario, length, *others, wolf=None, **fields):
    return duel(scenario, *others, wolf={"at": (3400 - length, 1000)} | (wolf or {}), **fields)


def one_damage(scenario):
    return (1,) if scenario == DOLLS else (4, 5)


def mined(scenario, *points, units=()):
    """Red lays a mine a turn from far off, and it is then red's movement phase."""
    far = MINE | {"range": [99] * 3, "range_mm": [9000] * 2, "arc": 360, "indirect": True}
    table = Table(scenario, red("layer", (100, 2600), weapons=[GUN | far]), *units)
    for point in points:
        table.skip_to("red", "action").declare("attack", unit="layer", weapon="gun", at=point)
    return table.skip_to("red", "movement")


@rule("carrier.no-zone")
@in_both_models
def test_a_carrier_at_arms_length_is_no_melee(scenario):
    table = off_the_bow(scenario, 1, red("cub", (3000, 1000)), horn={"at": (3000, 1300), "facing": 300})
    shoot(table, *((6,) if scenario == DOLLS else (6, 6)), weapon="unarmed", **HULL)
    assert shot_refusal(table, unit="cub", **HULL) is None
    assert shot_refusal(table.skip_to("blue", "action"), unit="horn", target="wolf") is None
    assert table.skip_to("red", "movement").declare("move", unit="wolf", path=[(3399, 600)]).rolls == []


@rule("carrier.no-zone")
@in_both_models
def test_melee_on_deck_is_as_usual(scenario):
    table = Table(scenario, red("wolf", (4000, 1000)), blue("horn", (4150, 1000)))
    assert table.next_roll("move", unit="wolf", path=[(3900, 1000)]).rule == "melee.zone"
    refusal = shot_refusal(table.skip_to("red", "action"), weapon="unarmed", **HULL)
    assert refusal == ("melee.zone", "out_of_the_melee")


@rule("carrier.target")
@pytest.mark.parametrize(("scenario", "reach"), [(MACHINES, 1350), (DOLLS, 900)])
def test_range_is_to_the_nearest_point_of_the_hull(scenario, reach):
    assert shot_refusal(off_the_bow(scenario, reach), **HULL) is None
    assert shot_refusal(off_the_bow(scenario, reach + 1), **HULL)[1] == "out_of_range"


@rule("carrier.target")
@in_both_models
def test_wide_view_may_pick_it_twice_for_1_sp_and_two_rounds(scenario):
    twice = {"target": None, "targets": ["blue-carrier"] * 2, "wide_view": True}

    def wide(sp, ammo):
        return off_the_bow(scenario, 600, wolf={"traits": ["wide_view"], "sp": sp}, gun={"ammo": ammo})

    table = shoot(wide(1, 2), *one_damage(scenario) * 2, **twice)
    assert (table["blue-carrier"].hp, table["wolf"].sp, table["wolf"].weapons["gun"].ammo) == (97, 0, 0)
    assert shot_refusal(wide(0, 2), **twice) == ("carrier.target", "not_enough_sp")
    assert shot_refusal(wide(1, 1), **twice) == ("fire.ammunition", "out_of_rounds")
    assert shot_refusal(wide(1, 2), **HULL, wide_view=True) == ("carrier.target", "wide_view_targets")
    assert shot_refusal(off_the_bow(scenario, 600), **twice) == ("carrier.target", "no_wide_view")


@rule("carrier.target")
def test_wide_views_second_shot_is_lost_if_the_first_put_its_target_out():
    table = duel(DOLLS, wolf={"traits": ["wide_view"]}, horn={"hp": 1}, gun={"ammo": 2})
    assert shoot(table, 1, targets=["horn"], wide_view=True)["wolf"].weapons["gun"].ammo == 1


@rule("carrier.target")
@in_both_models
def test_a_spray_or_an_area_hits_it_only_once(scenario):
    spray = off_the_bow(scenario, 600, gun={"spray": True})
    assert shot_refusal(spray, **HULL, targets=["blue-carrier"]) == ("carrier.target", "target_repeated")
    area = shoot(
        off_the_bow(scenario, 600, gun={"area": 2}), *one_damage(scenario), target=None, at=(3600, 1000)
    )
    assert area["blue-carrier"].hp == 98


@rule("carrier.defence")
@pytest.mark.parametrize(
    ("power", "dice", "damage"),
    [(4, (5, 5), 0), (1, (4, 5), 1), (4, (4, 4), 1), (4, (3, 4), 2), (4, (1, 2), 2), (9, (4, 5), 3)],
)
def test_in_opposed_combat_one_roll_deals_a_third_and_at_least_1(power, dice, damage):
    table = off_the_bow(MACHINES, 600, gun={"power": power}, options={"failed_evasion_tie": "miss"})
    assert shoot(table, *dice, **HULL)["blue-carrier"].hp == 99 - damage


@rule("carrier.defence")
def test_in_rating_combat_it_takes_the_whole_damage():
    assert shoot(off_the_bow(DOLLS, 450, gun={"bonus": 2}), 3, **HULL)["blue-carrier"].hp == 94


@rule("carrier.defence")
def test_it_has_no_parts_no_cover_and_no_attack():
    table = off_the_bow(MACHINES, 600)
    assert needs(table, **HULL).target == 9
    assert shot_refusal(table, **HULL, aim={"part": "torso"}) == ("aim.part", "has_no_parts")
    assert shot_refusal(table, unit="red-carrier") == ("turn.action", "unknown_unit")


@rule("carrier.no-placement")
@in_both_models
@pytest.mark.parametrize("gun", [BOMB, MINE])
def test_a_bomb_or_a_mine_cannot_be_placed_on_it(scenario, gun):
    table = off_the_bow(scenario, 600, gun=gun)
    assert shot_refusal(table, target=None, at=(3400, 1000)) == ("carrier.no-placement", "placed_on_a_hull")
    assert shot_refusal(table, target=None, at=(3399, 1000)) is None


@rule("carrier.no-placement")
@in_both_models
def test_a_cluster_bomb_damages_it_and_mines_the_nearest_water(scenario):
    table = shoot(
        off_the_bow(scenario, 600, gun=CLUSTER), *one_damage(scenario), target=None, at=(3450, 1000)
    )
    assert (table["blue-carrier"].hp, [field.at for field in table.game.minefields]) == (98, [(3399, 1000)])


@rule("mines.lay")
@in_both_models
def test_a_mine_is_laid_with_no_roll_for_a_round_and_the_action(scenario):
    table = shoot(duel(scenario, gun=MINE | {"ammo": 2}), target=None, at=(3100, 2000))
    assert [field.at for field in table.game.minefields] == [(3100, 2000)]
    assert (table["wolf"].weapons["gun"].ammo, table.happened("attack_hit")) == (1, [])
    assert shot_refusal(table, target=None, at=(3000, 2000)) is not None


@rule("mines.lay")
def test_there_is_no_water_to_mine_on_hexes():
    assert shot_refusal(duel("hex-skirmish", gun=MINE), target=None, at=(2, 0)) == ("mines.lay", "no_water")


@rule("carrier.mines")
@in_both_models
@pytest.mark.parametrize(("length", "dice"), [(249, []), (250, [5])])
def test_it_takes_a_die_of_damage_within_one_step_of_a_mine_even_its_own(scenario, length, dice):
    table = mined(scenario, (2000, 1000)).declare("sail", legs=[{"ahead": length}], dice=dice)
    assert table["red-carrier"].hp == 99 - sum(dice)


@rule("carrier.mines")
@in_both_models
def test_it_is_once_for_each_minefield_in_each_move_pivots_included(scenario):
    table = mined(scenario, (1000, 1700), (1000, 300))
    table.declare("sail", legs=[{"pivot": 90}, {"pivot": -90}, {"pivot": 90}], dice=[1, 2])
    assert table["red-carrier"].hp == 96
    assert table.skip_to("red", "movement").skip_to("red", "movement")["red-carrier"].hp == 96
    assert table.declare("sail", legs=[{"ahead": 1}], dice=[3, 4])["red-carrier"].hp == 89


@rule("carrier.mines")
@pytest.mark.parametrize(
    ("y", "level", "dice"),
    [(2150, "surface", [4]), (2151, "surface", []), (2000, "underwater", [4]), (2000, "air", [])],
)
def test_a_minefield_damages_a_doll_that_moves_through_its_water(y, level, dice):
    wolf = red("wolf", (2300, y), "swimming", "flight", "diving", level=level)
    table = mined(DOLLS, (2500, 2000), units=[wolf])
    assert table.declare("move", unit="wolf", path=[(2700, y)], dice=dice)["wolf"].hp == 6 - sum(dice)


@rule("carrier.mines")
def test_a_mine_strikes_a_machine_on_a_rolled_part():
    table = mined(MACHINES, (2500, 2000), units=[red("wolf", (2300, 2000))])
    assert (
        table.declare("move", unit="wolf", path=[(2400, 2000)], dice=[4, 1, 2])["wolf"].parts["tail"].armor
        == 2
    )


@rule("carrier.mines", "unit.out")
def test_a_doll_that_one_minefield_puts_out_does_not_roll_for_the_next():
    table = mined(DOLLS, (2500, 2000), (2550, 2000), units=[red("wolf", (2300, 2000))])
    assert table.declare("move", unit="wolf", path=[(2500, 2000)], dice=[6])["wolf"].out


@rule("fire.reach", "carrier.target")
@in_both_models
def test_a_piercing_shot_strikes_a_hull_on_its_line_once_and_nothing_in_the_water_beyond(scenario):
    wolf, horn = {"at": (4000, 500), "facing": 90}, {"at": (4000, 700)}
    table = duel(scenario, blue("ox", (4000, 1300)), wolf=wolf, horn=horn, gun={"piercing": True})
    shoot(table, *((6,) if scenario == DOLLS else (6, 6)))
    assert table.happened("attack_made")[0].targets == ("blue-carrier", "horn")
