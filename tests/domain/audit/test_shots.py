from fractions import Fraction

import pytest

from domain.audit.minefields import minefield_rolls
from domain.audit.shots import shots_of
from tests.support.duels import BARE_HIT, TORSO, duel, shoot, spot
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, red

MINE = GUN | {"id": "mine", "placed": True, "lays_mines": True, "harmless": True}


def shots(table, *fields):
    """`target` and `attacker` are given by id."""
    return [
        tuple(getattr(getattr(shot, field), "id", getattr(shot, field)) for field in fields)
        for shot in shots_of(table.match, table.record)
    ]


def on_tape(scenario, *units):
    return Table(scenario, *units, board="tape").skip_to("red", "action")


@pytest.mark.parametrize(
    ("dice", "result", "damage"),
    [((6, 6), "missed", 0), ((4, 5, 1, 2), "evaded", 0), ((*BARE_HIT, *TORSO), "hit", 4 - 1)],
)
def test_the_chance_counts_the_evasion_whether_or_not_it_was_rolled(dice, result, damage):
    # 30 throws make 9. All beat the 21 evasions that fail; 10, 15, 21 and 26 beat a 3, 4, 5 and 6.
    chance = Fraction(30 * 21 + 10 * 2 + 15 * 3 + 21 * 4 + 26 * 5, 1296)
    table = shoot(duel(MACHINES), *dice)
    assert shots(table, "range_mm", "chance", "result", "damage") == [(600, chance, result, damage)]


def test_on_the_tape_board_the_facts_give_the_chance_and_only_a_distance_gives_the_range():
    table = on_tape(HEXES, red("wolf"), blue("horn"))
    shoot(table, 6, 6, facts={"distance": 4, "rear": True})
    shoot(table.skip_to("red", "action"), 6, 6, facts={"band": "medium"})
    # From the rear Horn evades on 3: 33 of its throws fail, and 26 attacks beat the two that make 3.
    from_the_rear = Fraction(30 * 33 + 26 * 2, 1296)
    assert shots(table, "range_mm", "chance") == [(600, from_the_rear), (None, Fraction(909, 1296))]


def test_each_target_has_a_shot_and_so_has_each_answer():
    ox = blue("ox", spot(DOLLS, 2), "vehicle", hp=2)
    horn = {"weapons": [GUN | {"id": "riposte", "counter": True}]}
    table = shoot(duel(DOLLS, ox, steps=3, gun={"piercing": True}, horn=horn), 2)
    table.declare("counter", unit="horn", dice=[4])
    assert shots(table, "kind", "gear", "target", "range_mm", "chance", "damage", "knocked_out") == [
        ("attack", "gun", "horn", 450, Fraction(1, 2), 2, False),
        ("attack", "gun", "ox", 300, Fraction(1, 2), 2, True),
        ("counter", "riposte", "wolf", 450, Fraction(1, 2), 0, False),
    ]


def test_a_substitute_is_the_first_missiles_target_and_one_that_was_rewound_is_not():
    table = on_tape(DOLLS, red("wolf", None, "double_missile"), blue("horn", None, "substitute"))
    table.correct("set_carrier", side="blue", hp=9)
    fired = table.declare("fire_missile", unit="wolf", count=2, facts={"distance": 500}).match.seq
    table.declare("substitute", unit="horn", dice=[6, 5])
    columns = ("target", "range_mm", "chance", "result", "damage", "sank")
    assert shots(table, *columns) == [
        ("horn", 500, Fraction(5, 6), "missed", 0, False),
        ("blue-carrier", 500, Fraction(5, 6), "hit", 5 + 4, True),
    ]
    table.ruling(rewind_to=fired).declare("decline", dice=[1, 6])
    assert shots(table, "target", "damage", "sank") == [
        ("blue-carrier", 5, False),
        ("blue-carrier", 0, False),
    ]


def test_what_takes_no_roll_to_hit_has_no_chance():
    table = on_tape(DOLLS, red("wolf", weapons=[MINE]), blue("horn"))
    table.declare("attack", unit="wolf", weapon="mine")
    award = {"target": "horn", "damage": 2}
    table.declare("adjudicate", unit="wolf", label="A shove", takes_action=False, effects=[award])
    assert shots(table, "kind", "gear", "target", "chance", "result", "damage") == [
        ("attack", "mine", None, None, "no_roll", 0),
        ("adjudicated", None, "horn", None, "no_roll", 2),
    ]


def two_minelayers(**fields):
    ashore = fields.get("board") == "tape"
    layers = [
        red(name, None if ashore else (2300, y), "vehicle", weapons=[MINE | {"id": f"{name}-mine"}], hp=30)
        for name, y in (("wolf", 2000), ("cub", 1600))
    ]
    return Table(DOLLS, *layers, blue("horn"), **fields).skip_to("red", "action")


def test_mine_damage_goes_to_the_weapon_that_laid_the_field_that_was_crossed():
    table = two_minelayers()
    before = table.match.seq
    table.declare("attack", unit="wolf", weapon="wolf-mine", at=(2600, 1600)).ruling(rewind_to=before)
    table.declare("attack", unit="cub", weapon="cub-mine", at=(2600, 1600))
    table.declare("attack", unit="wolf", weapon="wolf-mine", at=(2600, 2000)).skip_to("red", "movement")
    table.declare("move", unit="wolf", path=[(2600, 2000)], dice=[1])
    table.declare("move", unit="cub", path=[(2600, 1600), (2600, 1870)], dice=[1, 1])
    assert list(minefield_rolls(table.record).values()) == ["wolf-mine", "cub-mine", "wolf-mine"]


def test_the_tape_board_tells_the_weapon_only_while_one_kind_has_been_laid():
    table = two_minelayers(board="tape")
    for layer in ("wolf", "cub"):
        table.declare("attack", unit=layer, weapon=f"{layer}-mine").skip_to("red", "movement")
        table.declare("sail", facts={"minefields": 1}, dice=[1]).skip_to("red", "action")
    assert list(minefield_rolls(table.record).values()) == ["wolf-mine", "minefield"]
