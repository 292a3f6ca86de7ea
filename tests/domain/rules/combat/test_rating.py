"""Rating combat. Wolf's gun has rating 3 and a range of 450/900 mm."""

import pytest

from domain.setup.catalogue import stock_catalogue
from tests.support.duels import damage_dealt, duel, needs, shoot, shot_refusal, spot
from tests.support.table import DOLLS, GUN, MACHINES, Table, blue, red, rule

RIPOSTE = GUN | {"counter": True, "ammo": 2}


@rule("rating.roll")
@pytest.mark.parametrize(("face", "hp"), [(1, 5), (3, 3), (4, 6)])
def test_one_die_at_or_under_the_rating_hits_for_its_face(face, hp):
    assert shoot(duel(DOLLS, steps=3), face)["horn"].hp == hp


@rule("rating.damage")
@pytest.mark.parametrize(("reduction", "damage"), [(0, 4), (3, 1), (4, 0), (5, 0)])
def test_damage_is_face_and_bonus_less_reduction_and_at_least_0(reduction, damage):
    table = shoot(duel(DOLLS, gun={"bonus": 2}, horn={"reduction": reduction}), 2)
    assert (damage_dealt(table), table["horn"].hp) == ([damage], 6 - damage)


@rule("rating.damage")
def test_armour_and_a_machine_body_add_up():
    horn = {"reduction": 1, "abilities": [{"id": "plate", "reduction": 1}]}
    assert damage_dealt(shoot(duel(DOLLS, steps=3, horn=horn), 3)) == [1]


@rule("rating.modifiers")
@pytest.mark.parametrize(("length", "target"), [(450, 3), (451, 2), (900, 2)])
def test_beyond_effective_range_is_one_harder(length, target):
    assert needs(duel(DOLLS, horn={"at": (2500 + length, 2000)})).target == target


@rule("rating.modifiers")
def test_nothing_reaches_beyond_maximum_range():
    assert shot_refusal(duel(DOLLS, horn={"at": (3401, 2000)})) == ("rating.modifiers", "out_of_range")


@rule("rating.modifiers")
@pytest.mark.parametrize(("rating", "target"), [(1, 1), (2, 1), (6, 5), (7, 5)])
def test_a_rating_stays_within_1_to_5(rating, target):
    assert needs(duel(DOLLS, steps=4, gun={"rating": rating})).target == target


@rule("rating.roll")
@pytest.mark.parametrize(("name", "numbers"), [("pistol", (3, 0, 5)), ("large_handgun", (2, 2, 15))])
def test_the_known_weapons_have_the_sources_numbers(name, numbers):
    [gun] = [weapon for weapon in stock_catalogue().weapons if weapon.id == name]
    assert (gun.rating, gun.bonus, gun.cost, gun.range_mm) == (*numbers, (450, 900))
    assert (gun.counter, gun.air_usable, gun.melee_capable) == (True, True, True)
    assert (gun.anti_air, gun.indirect) == (False, False)


@rule("rating.unit")
def test_a_doll_has_6_hp_3_sp_and_move_4():
    doll = Table(DOLLS, red("alice"))["alice"]
    assert (doll.hp, doll.sp, doll.profile.move) == (6, 3, 4)


@rule("rating.unit")
@pytest.mark.parametrize(("bonus", "hp", "out"), [(3, 1, False), (4, 0, True), (9, 0, True)])
def test_a_doll_is_out_at_0_hp(bonus, hp, out):
    horn = shoot(duel(DOLLS, gun={"bonus": bonus}), 2)["horn"]
    assert (horn.hp, horn.out) == (hp, out)


@rule("rating.unit")
@pytest.mark.parametrize(("bonus", "left"), [(1, (1, 6)), (2, (0, 6)), (3, (0, 5))])
def test_an_ats_hp_is_lost_before_its_pilots(bonus, left):
    table = duel(DOLLS, gun={"bonus": bonus}, horn={"abilities": [{"id": "suit", "suit_hp": 4}]})
    horn = shoot(table, 2)["horn"]
    assert (horn.suit_hp, horn.hp) == left


@rule("rating.counter", "turn.reaction")
@pytest.mark.parametrize("face", [1, 6])
def test_a_doll_that_was_shot_at_may_return_fire_and_the_match_waits(face):
    table = shoot(duel(DOLLS, steps=3, horn={"weapons": [RIPOSTE]}), face)
    assert table.refusal("end_phase") == ("turn.reaction", "awaiting_reaction")
    table.declare("counter", unit="horn", dice=[3])
    assert (table["wolf"].hp, table["horn"].weapons["gun"].ammo, table.game.reaction) == (3, 1, None)


@rule("rating.counter")
def test_counter_fire_is_once_an_enemy_phase_and_leaves_the_dolls_own_action():
    table = duel(DOLLS, red("cub", spot(DOLLS, 0, 1)), horn={"weapons": [RIPOSTE | {"ammo": 9}]})
    shoot(table, 6).declare("counter", unit="horn", dice=[6])
    assert shoot(table, 6, unit="cub").game.reaction is None
    assert shot_refusal(table.skip_to("blue", "action"), unit="horn", target="wolf") is None
    assert shoot(table.skip_to("red", "action"), 6).game.reaction.units == ("horn",)


@rule("rating.counter")
@pytest.mark.parametrize(
    ("horn", "answers"),
    [
        ({"weapons": [RIPOSTE | {"range_mm": [600, 600]}]}, True),
        ({"weapons": [RIPOSTE | {"range_mm": [599, 599]}]}, False),
        ({"weapons": [RIPOSTE | {"ammo": 0}]}, False),
        ({"weapons": [GUN]}, False),
        ({"weapons": [RIPOSTE], "hp": 1}, False),
    ],
)
def test_it_takes_a_doll_still_standing_and_a_loaded_counter_weapon_that_reaches(horn, answers):
    assert (shoot(duel(DOLLS, horn=horn), 1).game.reaction is not None) is answers


@rule("rating.counter")
def test_counter_fire_is_not_itself_answered_and_needs_a_counter_weapon():
    table = duel(DOLLS, gun={"counter": True}, horn={"weapons": [GUN | {"id": "plain"}, RIPOSTE]})
    shoot(table, 6)
    assert table.refusal("counter", unit="horn", weapon="plain") == ("rating.counter", "not_a_counter_weapon")
    assert table.declare("counter", unit="horn", dice=[6]).game.reaction is None


@rule("rating.counter")
def test_a_machine_does_not_return_fire():
    assert shoot(duel(MACHINES, horn={"weapons": [RIPOSTE]}), 6, 6).game.reaction is None


@rule("turn.reaction")
def test_a_standing_order_answers_without_a_pause():
    table = shoot(duel(DOLLS, horn={"weapons": [RIPOSTE], "standing_order": "always"}), 6, 2)
    assert (table["wolf"].hp, table.game.reaction) == (4, None)
    table.declare("standing_order", by="blue-1", unit="horn", order="never").skip_to("red", "action")
    assert (shoot(table, 6)["wolf"].hp, table.game.reaction) == (4, None)


@rule("turn.reaction")
def test_a_player_declines_for_their_own_units_and_the_captain_for_all():
    def sprayed():
        bull = blue("bull", spot(DOLLS, 4, 1), weapons=[RIPOSTE], player="blue-2")
        table = duel(DOLLS, bull, gun={"spray": True}, horn={"weapons": [RIPOSTE]})
        return shoot(table, 6, targets=["bull"])

    table = sprayed()
    assert table.refusal("decline", by="red-1") == ("turn.reaction", "nothing_to_react_to")
    assert table.refusal("counter", by="blue-2", unit="horn") == ("turn.action", "not_your_unit")
    assert table.declare("decline", by="blue-2").game.reaction.units == ("horn",)
    assert table.refusal("counter", unit="bull") == ("turn.reaction", "not_asked")
    table = sprayed().declare("decline", by="blue-1")
    assert table.refusal("decline") == ("turn.reaction", "nothing_to_react_to")


@rule("rating.counter", "carrier.target")
@pytest.mark.parametrize(("dice", "asked"), [((5, 5), ("horn", "tusk")), ((6,), ("horn",))])
def test_a_wide_view_shot_that_was_never_fired_draws_no_counter_fire(dice, asked):
    armed, wolf = {"weapons": ["pistol"]}, {"traits": ["wide_view"]}
    table = duel(DOLLS, blue("tusk", (3100, 2200), **armed), wolf=wolf, horn=armed, gun={"misfires": True})
    table.declare("attack", unit="wolf", weapon="gun", targets=["horn", "tusk"], wide_view=True, dice=dice)
    assert table.game.reaction.units == asked
