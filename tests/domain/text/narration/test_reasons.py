"""The narration gives the reason for each step of a hit, and a refusal names numbers as players do."""

import pytest

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.text.narration import Language, Narrator
from tests.support.duels import BARE_HIT, CRITICAL, TAIL, TORSO, duel, shoot
from tests.support.table import DOLLS, HEXES, Table, blue, parsed, red

BODY = {"armor": 5, "protection": 1, "core": 10}


def told(table, language=Language.EN):
    return " ".join(line.text for line in Narrator(table.match, language).lines(table.record))


def test_a_kept_melee_is_told_with_names():
    table = Table(DOLLS, red("a", name="Gull"), blue("b", name="Hawk"), board="tape")
    table.declare("move", unit="a", facts={"on_deck": "blue", "engages": ["b"]})
    assert "Gull is in melee with Hawk." in told(table)


def test_a_hit_on_a_part_that_the_unit_lacks_says_why_the_torso_takes_it():
    table = shoot(duel(HEXES, horn={"parts": {"torso": BODY}}), *BARE_HIT, *TAIL)
    assert "Horn's torso is struck, since it has no tail. Protection 1 lets 3 through" in told(table)
    assert "がないため、Hornの胴体に命中。 防護点1を引いて3点が通り" in told(table, Language.JA)


def test_a_hit_on_a_wrecked_part_says_why_the_torso_takes_the_check():
    table = duel(HEXES).correct("set_part", unit="horn", part="tail", wrecked=True)
    assert "tail is already wrecked, so the damage goes to the torso's core" in told(
        shoot(table, *BARE_HIT, *TAIL, 6, 6)
    )


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ((*TAIL, 1, 2, 1), "Core damage table: 1. No harm comes of it."),
        ((*CRITICAL, 1), "The torso has no working weapon to break."),
        ((*CRITICAL, 3), "The torso has no armour left to strip."),
    ],
)
def test_a_table_result_that_changes_nothing_says_so(dice, words):
    horn = {"parts": {"torso": BODY | {"armor": 3}, "tail": BODY | {"armor": 2}}, "weapons": []}
    assert words in told(shoot(duel(HEXES, horn=horn), *BARE_HIT, *dice))


def test_a_machines_at_is_told_apart_from_its_parts():
    table = shoot(duel(HEXES, gun={"power": 6}, horn={"abilities": ["at"]}), *BARE_HIT, *TORSO)
    assert "for 6. Horn's AT takes 4, and has 0 HP left. Hit location" in told(table)


def test_a_piercing_shot_is_told_as_a_line_and_not_as_several_targets():
    table = shoot(duel(HEXES, blue("tusk", (6, 0)), gun={"piercing": True}), 6, 6)
    assert "Wolf fires the gun along a line through Horn and Tusk." in told(table)


@pytest.mark.parametrize(
    ("correction", "english", "japanese"),
    [
        ({"type": "set_unit", "suit_hp": 1}, "Horn's AT HP can be at most 0.", "HornのATのHPは最大で0です。"),
        (
            {"type": "set_weapon", "weapon": "gun", "ammo": 1},
            "Horn has no ammunition to correct.",
            "Hornには訂正できる残弾がありません。",
        ),
    ],
)
def test_a_refused_correction_names_the_number_in_words(correction, english, japanese):
    table = duel(DOLLS)
    with pytest.raises(Refusal) as refused:
        table.ruling(corrections=[correction | {"unit": "horn"}])
    assert Narrator(table.match, Language.EN).refusal(refused.value) == english
    assert Narrator(table.match, Language.JA).refusal(refused.value) == japanese


def test_it_is_the_carrier_and_not_its_side_that_runs_into_mines():
    table = Table(DOLLS, board="tape").declare("sail", facts={"minefields": 1}, dice=[3])
    assert "Red's carrier runs into mines, and rolls 3." in told(table)


def test_a_move_says_how_it_goes_and_where_it_ends():
    move = parsed({"type": "move", "unit": "wolf", "via": "air", "level": "deck"}, Declaration)
    assert [Narrator(duel(DOLLS).match, language).declaration(move) for language in Language] == [
        "Wolf: move through the air, ending on deck",
        "Wolf：空中を通って移動して甲板で止まる",
    ]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"by": "blue-1"}, "Blue player 1 declines to react."),
        ({"unit": "horn"}, "Horn declines to react."),
        ({}, "The chance to react is passed up."),
    ],
)
def test_a_decline_that_a_referee_enters_is_not_told_as_the_referees_choice(fields, words):
    table = shoot(duel(DOLLS, horn={"weapons": ["pistol"]}), 6)
    assert words in told(table.declare("decline", **fields))
