"""The tape board keeps a melee that was stated, from version 2 on."""

import pytest

from tests.support.table import DOLLS, GUN, Table, blue, red, rule

pytestmark = rule("tape.facts", "melee.zone")

BLADE = {"id": "blade", "rating": 3, "melee": True}
SHOVE = BLADE | {"id": "shove", "effects": [{"kind": "throw"}]}
ARMS = {"level": "deck", "weapons": [GUN, BLADE, SHOVE]}


def engaged(rules=None):
    """`z` has boarded red's deck and engaged `a`. It is red's movement phase."""
    units = red("a", None, "flight", **ARMS), red("b", **ARMS), blue("z", **ARMS), blue("y", **ARMS)
    table = Table(DOLLS, *units, board="tape", rules=rules).skip_to("blue", "movement")
    return table.declare("move", unit="z", facts={"on_deck": "red", "engages": ["a"]}).end_turn()


def shot(unit, target, weapon="gun", **facts):
    return {"unit": unit, "weapon": weapon, "target": target, "facts": facts or None}


@pytest.mark.parametrize("rules", [1, 2])
@pytest.mark.parametrize(
    ("kind", "fields", "due"),
    [
        ("resupply", {"unit": "a"}, ("resupply.declare", "in_melee")),
        ("fire_missile", {"unit": "a"}, ("missile.fire", "in_melee")),
        ("attack", shot("a", "z"), ("melee.zone", "not_melee_capable")),
        ("attack", shot("a", "blue-carrier", "blade"), ("melee.zone", "out_of_the_melee")),
        ("attack", shot("b", "z"), ("melee.zone", "into_a_melee")),
    ],
)
def test_a_stated_melee_still_binds_a_turn_later(rules, kind, fields, due):
    assert engaged(rules).skip_to("red", "action").refusal(kind, **fields) == (due if rules == 2 else None)


@pytest.mark.parametrize(("rules", "level"), [(1, "air"), (2, "deck")])
def test_it_stops_a_launch(rules, level):
    assert engaged(rules).declare("end_phase", facts={"on_catapult": "a"})["a"].level == level


@pytest.mark.parametrize(("face", "foes"), [(3, []), (4, ["z"])])
def test_leaving_takes_a_roll(face, foes):
    assert engaged().declare("move", unit="a", dice=[face]).game.foes_of("a") == foes


@pytest.mark.parametrize("facts", [{"engages": ["z"], "steps": 1}, {"distance": 0}])
def test_staying_takes_none(facts):
    assert engaged().declare("move", unit="a", facts=facts).game.foes_of("z") == ["a"]


def test_a_move_that_fails_to_break_away_engages_nobody():
    table = engaged().skip_to("blue", "action").declare("resupply", unit="y").end_turn()
    table.declare("move", unit="a", facts={"on_deck": "blue", "engages": ["y"]}, dice=[6])
    assert (table.game.foes_of("a"), list(table["y"].conditions)) == (["z"], ["resupplying"])


@pytest.mark.parametrize(
    "fields",
    [
        shot("a", "y", in_melee=False),
        shot("b", "z", target_in_melee=False),
        shot("a", "z", distance=151),
        shot("a", "z", band="long"),
        shot("a", "z", target_level="surface"),
        shot("a", "z", "shove"),
    ],
)
def test_a_fact_or_a_throw_ends_it(fields):
    assert engaged().skip_to("red", "action").declare("attack", **fields, dice=[1]).game.melees == ()


@pytest.mark.parametrize("facts", [{"distance": 150}, {"level": "surface", "target_level": "surface"}])
def test_a_fact_that_agrees_with_it_does_not(facts):
    table = engaged().skip_to("red", "action").declare("attack", **shot("a", "z", "blade", **facts), dice=[1])
    assert table.game.foes_of("a") == ["z"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("set_unit", {"out": True}),
        ("withdraw_unit", {}),
        ("overboard", {}),
        ("reassign_unit", {"player": "red-1"}),
    ],
)
def test_a_correction_that_parts_them_ends_it(kind, fields):
    table = engaged().correct("withdraw_unit", unit="b")
    assert table.correct(kind, unit="z", **fields).game.melees == ()


def test_it_ends_with_a_kill_and_comes_back_with_a_rewind():
    table = engaged().correct("set_unit", unit="z", hp=1).skip_to("red", "action")
    before = table.match.seq
    assert table.declare("attack", **shot("a", "z", "blade"), dice=[1]).game.melees == ()
    assert table.ruling(rewind_to=before).game.foes_of("a") == ["z"]


@pytest.mark.parametrize(
    ("facts", "foes"),
    [
        ({"in_melee": True}, ["y"]),
        ({"engages": ["y"]}, ["y"]),
        ({}, ["y"]),
        ({"distance": 100}, ["y"]),
        ({"in_melee": False}, []),
        ({"target_in_melee": False}, []),
        ({"target_level": "surface"}, []),
    ],
)
def test_a_blow_at_one_level_begins_one_unless_a_fact_denies_it(facts, foes):
    table = engaged().skip_to("red", "action").declare("attack", **shot("b", "y", "blade", **facts), dice=[6])
    assert table.game.foes_of("b") == foes


def test_a_shot_from_afar_begins_none():
    table = engaged().skip_to("red", "action").declare("attack", **shot("b", "y"), dice=[6])
    assert table.game.foes_of("b") == []


def test_stated_steps_may_be_those_that_began_it():
    refusal = engaged().skip_to("red", "action").refusal("attack", **shot("b", "z", target_steps=3))
    assert refusal == ("melee.zone", "into_a_melee")


@pytest.mark.parametrize("rules", [1, 2])
def test_one_that_cannot_fly_is_not_engaged_in_the_air(rules):
    refusal = engaged(rules).refusal("move", unit="a", level="air", facts={"engages": ["y"]})
    assert (refusal and refusal[1]) == ("cannot_fly" if rules == 2 else None)


def test_a_landing_engages_once_it_is_down():
    table = engaged().declare("auto_land", unit="a", facts={"level": "air", "engages": ["y"]})
    assert table.game.foes_of("a") == ["y"]


@pytest.mark.parametrize(("rules", "due"), [(1, None), (2, ("tape.facts", "not_an_enemy"))])
def test_a_friend_cannot_be_engaged(rules, due):
    assert engaged(rules).refusal("move", unit="b", facts={"engages": ["a"]}) == due
