"""The catalogue's abilities on units and on carriers, and the conditions that they leave."""

import pytest

from tests.support.duels import BARE_HIT, TORSO, damage_dealt, duel, needs, shoot, shot_refusal, spot
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, in_both_models, modifiers, red, rule

in_every_scenario = pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
KICKS = ("hong_kong_kick", "vehicle_ram")
TRICKS = ("false_report", "banana", "ecm", "psychic_push")


def knowing(scenario, *abilities, **fields):
    return duel(scenario, wolf={"abilities": list(abilities)} | fields.pop("wolf", {}), **fields)


def land(table, ability, *, on_a_unit=True, **fields):
    """Use an ability so that it just hits: for 3 in rating combat, or for its power of 4."""
    use = {"unit": "wolf", "ability": ability, "target": "horn"} | fields
    roll = table.next_roll("use", **use)
    if roll.count == 1:
        assert roll.target == 3
        return table.declare("use", **use, dice=[3])
    dice = [roll.target // 2, roll.target - roll.target // 2]
    if on_a_unit:
        dice += [6, 6] if ability in TRICKS else [6, 6, *TORSO]
    return table.declare("use", **use, dice=dice)


def plain_damage(scenario):
    return [3] if scenario == DOLLS else [4]


def beside_the_enemy_hull(scenario, ability):
    return knowing(scenario, ability, wolf={"at": (3300, 1000)}, horn={"at": (5000, 2500)})


@rule("carrier.immune", "ability.effects")
@in_every_scenario
@pytest.mark.parametrize("ability", KICKS)
def test_a_kick_or_a_ram_damages_a_unit_and_throws_it_two_steps(scenario, ability):
    table = land(knowing(scenario, ability, steps=1), ability)
    assert damage_dealt(table) == plain_damage(scenario)
    assert (table["horn"].at, table["horn"].moved) == (spot(scenario, 3), 0)


@rule("carrier.immune")
@in_every_scenario
def test_a_fireball_is_area_damage(scenario):
    table = land(knowing(scenario, "fireball"), "fireball", target=None, at=spot(scenario, 3))
    assert damage_dealt(table) == plain_damage(scenario)


@rule("carrier.immune", "morale.rally")
@in_every_scenario
def test_a_rubber_band_breaks_morale_until_a_rally_on_3_or_less(scenario):
    table = land(knowing(scenario, "rubber_band"), "rubber_band")
    assert damage_dealt(table) == plain_damage(scenario)
    table.skip_to("blue", "action").declare("rally", unit="horn", dice=[4])
    assert shot_refusal(table, unit="horn", target="wolf") == ("morale.rally", "is_demoralised")
    assert table.refusal("rally", unit="horn") == ("morale.rally", "already_rallied")
    table.skip_to("blue", "action").declare("rally", unit="horn", dice=[3])
    assert shot_refusal(table, unit="horn", target="wolf") is None
    assert table.refusal("rally", unit="horn") == ("morale.rally", "not_demoralised")


@rule("carrier.immune", "ability.effects")
@in_every_scenario
def test_a_false_report_costs_the_next_action_but_no_move(scenario):
    table = land(knowing(scenario, "false_report"), "false_report")
    assert table.skip_to("blue", "movement").refusal("move", unit="horn") is None
    answer = {"unit": "horn", "target": "wolf"}
    assert shot_refusal(table.skip_to("blue", "action"), **answer) == ("turn.action", "is_misled")
    assert shot_refusal(table.skip_to("blue", "action"), **answer) is None


@rule("carrier.immune", "unit.fallen")
@in_every_scenario
def test_a_banana_fells_a_unit_which_spends_its_next_movement_phase_standing_up(scenario):
    table = land(knowing(scenario, "banana"), "banana")
    assert damage_dealt(table) == [None]
    assert table.skip_to("blue", "movement").refusal("move", unit="horn") == ("unit.fallen", "is_fallen")
    assert shot_refusal(table.skip_to("blue", "action"), unit="horn", target="wolf") is None
    assert table.skip_to("blue", "movement").refusal("move", unit="horn") is None


@rule("carrier.immune", "ability.effects")
@in_every_scenario
def test_ecm_hinders_a_units_attacks_for_a_turn(scenario):
    table, answer = land(knowing(scenario, "ecm"), "ecm"), {"unit": "horn", "target": "wolf"}
    assert modifiers(needs(table.skip_to("blue", "action"), **answer))["jammed"] == -1
    assert "jammed" not in modifiers(needs(table.skip_to("blue", "action"), **answer))


@rule("carrier.immune", "ability.effects")
@in_every_scenario
def test_a_psychic_push_moves_a_unit_one_step(scenario):
    assert land(knowing(scenario, "psychic_push"), "psychic_push")["horn"].at == spot(scenario, 5)


@rule("carrier.immune", "ability.aid")
@in_every_scenario
def test_protection_takes_one_off_damage_for_a_turn(scenario):
    table = knowing(scenario, "protection").declare("use", unit="wolf", ability="protection")
    dice, damage = ((2,), 2) if scenario == DOLLS else ((*BARE_HIT, 1, 2), 4)
    shoot(table.skip_to("blue", "action"), *dice, unit="horn", target="wolf")
    assert damage_dealt(table) == [damage - 1]
    assert table.skip_to("red", "action")["wolf"].conditions == {}


@rule("carrier.immune", "ability.aid")
@in_every_scenario
@pytest.mark.parametrize(("face", "lost"), [(2, 1), (3, 0), (6, 0)])
def test_healing_restores_hp_or_armour_up_to_the_full(scenario, face, lost):
    table = knowing(scenario, "healing")
    if scenario == DOLLS:
        table.correct("set_unit", unit="wolf", hp=3)
    else:
        table.correct("set_part", unit="wolf", part="head", armor=2)
    wolf = table.declare("use", unit="wolf", ability="healing", dice=[face])["wolf"]
    assert (6 - wolf.hp if scenario == DOLLS else 5 - wolf.parts["head"].armor) == lost


@rule("carrier.immune", "ability.aid")
@in_every_scenario
def test_recovery_clears_a_friends_ills_within_four_steps(scenario):
    friends = red("cub", spot(scenario, -4)), red("stray", spot(scenario, -5))
    table = duel(scenario, *friends, wolf={"abilities": ["recovery"]})
    for condition in ("fallen", "stunned", "demoralised", "misled", "jammed", "protected"):
        table.correct("set_condition", unit="cub", condition=condition)
    use = {"unit": "wolf", "ability": "recovery"}
    assert table.refusal("use", **use, target="stray") == ("ability.use", "out_of_range")
    assert table.refusal("use", **use, target="horn") == ("ability.aid", "not_a_friend")
    assert list(table.declare("use", **use, target="cub")["cub"].conditions) == ["protected"]


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", [*KICKS, "rubber_band", "fireball"])
def test_only_the_damage_counts_on_a_carrier(scenario, ability):
    mark = {"target": None, "at": (3500, 1000)} if ability == "fireball" else {"target": "blue-carrier"}
    carrier = land(beside_the_enemy_hull(scenario, ability), ability, on_a_unit=False, **mark)["blue-carrier"]
    assert (carrier.hp, carrier.at) == (96 if scenario == DOLLS else 98, (4000, 1000))


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", TRICKS)
def test_a_trick_does_nothing_to_a_carrier(scenario, ability):
    table = beside_the_enemy_hull(scenario, ability)
    before = table.game.carriers
    table.declare("use", unit="wolf", ability=ability, target="blue-carrier")
    assert (len(table.happened("effect_ignored")), table.game.carriers) == (1, before)


@rule("carrier.immune")
@in_both_models
@pytest.mark.parametrize("ability", ["protection", "healing", "recovery"])
def test_aid_does_nothing_for_a_carrier_either(scenario, ability):
    table = knowing(scenario, ability, wolf={"at": (1000, 1000)}).correct("set_carrier", side="red", hp=50)
    table.declare("use", unit="wolf", ability=ability, target="red-carrier")
    assert (len(table.happened("effect_ignored")), table["red-carrier"].hp) == (1, 50)


@rule("ability.use", "carrier.immune")
@in_every_scenario
@pytest.mark.parametrize("ability", [*KICKS, *TRICKS, "rubber_band"])
def test_an_entry_takes_the_action_costs_1_sp_and_reaches_four_steps_or_one(scenario, ability):
    reach, use = 1 if ability in KICKS else 4, {"unit": "wolf", "ability": ability, "target": "horn"}
    assert knowing(scenario, ability, steps=reach + 1).refusal("use", **use)[1] == "out_of_range"
    spent = knowing(scenario, ability, steps=reach, wolf={"sp": 0})
    assert spent.refusal("use", **use) == ("ability.use", "not_enough_sp")
    table = knowing(scenario, ability, steps=reach, wolf={"sp": 1})
    table.declare("use", **use, dice=[6] if scenario == DOLLS else [6, 6])
    assert (table["wolf"].sp, table["horn"].conditions) == (0, {})
    assert shot_refusal(table) == ("turn.action", "already_acted")


@rule("ability.use")
def test_only_an_active_ability_of_its_own_can_be_used():
    table = knowing(DOLLS, {"id": "tea", "manual": True})
    causes = [table.refusal("use", unit="wolf", ability=name)[1] for name in ("vehicle", "tea", "healing")]
    assert causes == ["passive_ability", "manual_ability", "no_such_ability"]


@rule("ability.effects")
@pytest.mark.parametrize(
    ("wolf", "horn", "others", "lands"),
    [
        ((5200, 2000), (5300, 2000), [], ((5400, 2000), "surface")),
        ((3200, 1000), (3300, 1000), [], ((3399, 1000), "surface")),
        ((2500, 2000), (2600, 2000), [blue("ox", (2900, 2000))], ((2850, 2000), "surface")),
        ((1400, 1000), (1500, 1000), [], ((1800, 1000), "surface")),
        ((1000, 1000), (1100, 1000), [], ((1400, 1000), "deck")),
    ],
)
def test_a_throw_stops_at_an_edge_a_hull_or_a_unit_and_may_go_overboard(wolf, horn, others, lands):
    kick = {"id": "kick", "strike": {"rating": 5, "melee": True, "effects": [{"kind": "throw", "amount": 2}]}}
    table = duel(DOLLS, *others, wolf={"at": wolf, "abilities": [kick]}, horn={"at": horn})
    table.declare("use", unit="wolf", ability="kick", target="horn", dice=[1])
    assert (table["horn"].at, table["horn"].level) == lands


@rule("unit.fallen")
@pytest.mark.parametrize("scenario", [HEXES, MACHINES])
def test_a_fallen_unit_evades_at_minus_2_until_it_has_stood_up(scenario):
    table = duel(scenario).correct("set_condition", unit="horn", condition="fallen")
    assert needs(table, 2, 2).target == 4
    assert needs(table.skip_to("red", "action"), 2, 2).target == 6


@rule("unit.fallen")
@in_both_models
@pytest.mark.parametrize(("at", "level"), [((1600, 1000), "deck"), ((1601, 1000), "surface")])
def test_a_flyer_that_falls_drops_to_what_is_below_it(scenario, at, level):
    table = Table(scenario, blue("gull", at, "flight", level="air"))
    gull = table.correct("set_condition", unit="gull", condition="fallen")["gull"]
    assert (gull.at, gull.level) == (at, level)


@rule("unit.fallen")
@in_every_scenario
def test_a_stunned_unit_loses_one_movement_phase_and_one_action_phase(scenario):
    table = duel(scenario).correct("set_condition", unit="horn", condition="stunned")
    for refusal in (("unit.fallen", "is_stunned"), None):
        assert table.skip_to("blue", "movement").refusal("move", unit="horn") == refusal
        assert shot_refusal(table.skip_to("blue", "action"), unit="horn", target="wolf") == refusal


@rule("gear.purge")
@in_every_scenario
def test_gear_is_purged_for_free_in_its_own_sides_phase_and_is_then_gone(scenario):
    table = duel(scenario, wolf={"weapons": [GUN, GUN | {"id": "spare"}]})
    table.declare("purge", unit="wolf", gear="spare")
    assert shot_refusal(table) is None
    assert shot_refusal(table, weapon="spare") == ("gear.purge", "was_purged")
    assert table.refusal("purge", unit="wolf", gear="spare") == ("gear.purge", "was_purged")
    assert table.refusal("purge", unit="wolf", gear="vehicle") == ("gear.purge", "not_gear")
    assert table.refusal("purge", unit="horn", gear="gun") == ("turn.phase", "wrong_phase")


@rule("gear.purge")
@in_both_models
def test_a_flyer_that_purges_its_wings_comes_down(scenario):
    table = Table(scenario, red("gull", (2500, 2000), level="air", abilities=["flight_pack"]))
    assert table.declare("purge", unit="gull", gear="flight_pack")["gull"].level == "surface"
    assert table.refusal("move", unit="gull", level="air") == ("move.path", "cannot_fly")


@rule("ability.effects")
@pytest.mark.parametrize(
    ("wolf", "others", "lands"), [((8, 0), [], (10, 0)), ((0, 0), [blue("ox", (3, 0))], (2, 0))]
)
def test_on_hexes_a_throw_stops_at_the_edge_or_at_a_unit(wolf, others, lands):
    sheets = {"wolf": {"at": wolf, "abilities": ["hong_kong_kick"]}, "horn": {"at": (wolf[0] + 1, 0)}}
    assert land(duel(HEXES, *others, **sheets), "hong_kong_kick")["horn"].at == lands


@rule("ability.effects", "unit.out")
def test_a_unit_that_a_blow_puts_out_is_not_thrown():
    table = land(knowing(DOLLS, "hong_kong_kick", steps=1, horn={"hp": 3}), "hong_kong_kick")
    assert (table["horn"].out, table["horn"].at) == (True, spot(DOLLS, 1))
