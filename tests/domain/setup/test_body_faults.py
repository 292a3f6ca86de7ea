"""A body or a table that can't be played is refused, with the field and the cause."""

import pytest

from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import draft
from tests.support.table import GUN, HEXES, blue, parsed, red, setup_sheet

PLATE = {"armor": 5, "protection": 1, "core": 10}
EVERY_ROLL = [1, 2, 3, 4, 5, 6]
TORSO = {"id": "torso", "aim": 0, "wrecked": [{"outcome": "knock_out"}]}
ARM = {"id": "arm", "aim": -3}
LOCATION = [{"rolls": [2, 3], "part": "arm"}, {"rolls": list(range(4, 13)), "part": "torso"}]
BODY = {"id": "crane", "parts": [TORSO, ARM], "location": LOCATION}
LONG_ROW = {"outcome": "text", "text": "火" * 400, "also": [{"outcome": "text", "text": "火" * 400}] * 6}


def faults(unit=None, **fields):
    sheet = setup_sheet(HEXES, red("a") | (unit or {}), blue("b"), **fields)
    return [(fault.field, fault.cause) for fault in draft(parsed(sheet, SetupSheet))[1]]


def arm(**fields):
    return {"parts": [TORSO, ARM | fields]}


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"location": [LOCATION[0] | {"rolls": [2]}, LOCATION[1]]}, ".location", "table_gap"),
        ({"parts": [TORSO, ARM, ARM | {"id": "hook"}]}, ".parts[2]", "part_never_hit"),
        ({"parts": [TORSO]}, ".location[0].part", "unknown_part"),
        ({"parts": [TORSO, ARM, ARM]}, ".parts[2].id", "id_taken"),
        (
            {"parts": [ARM], "location": [row | {"part": "arm"} for row in LOCATION]},
            ".parts",
            "body_without_torso",
        ),
        ({"parts": [TORSO | {"wrecked": []}, ARM]}, ".parts[0].wrecked", "torso_not_vital"),
        (arm(core_table=[{"rolls": EVERY_ROLL[1:], "outcome": "fall"}]), ".parts[1].core_table", "table_gap"),
        (arm(wrecked=[{"outcome": "multiply"}]), ".parts[1].wrecked[0].outcome", "nothing_to_multiply"),
        (arm(wrecked=[{"outcome": "text"}]), ".parts[1].wrecked[0].text", "text_missing"),
        (arm(wrecked=[{"outcome": "fall", "text": "Ouch"}]), ".parts[1].wrecked[0].text", "text_unused"),
        (arm(core_table=[LONG_ROW | {"rolls": [roll]} for roll in EVERY_ROLL]), "", "body_too_large"),
        ({"diagram": ["torso"]}, ".diagram", "part_not_drawn"),
        ({"diagram": ["arm torso arm"]}, ".diagram", "part_not_a_rectangle"),
        ({"diagram": ["arm .", "torso"]}, ".diagram[1]", "diagram_ragged"),
        ({"diagram": ["arm torso leg"]}, ".diagram[0]", "unknown_part"),
    ],
)
def test_a_faulty_body(change, field, cause):
    assert faults(catalogue={"bodies": [BODY | change]}) == [(f"catalogue.bodies[0]{field}", cause)]


@pytest.mark.parametrize(
    ("unit", "field", "cause"),
    [
        ({"body": "bipd"}, "body", "unknown_body"),
        ({"parts": {"torso": PLATE, "left_arm": PLATE}}, "parts.left_arm", "unknown_part"),
        ({"body": "biped", "parts": {"torso": PLATE, "tail": PLATE}}, "parts.tail", "unknown_part"),
        ({"weapons": [GUN | {"part": "nose"}]}, "weapons[0].part", "unknown_part"),
        ({"carried_on": {"gun": "nose"}}, "carried_on.gun", "unknown_part"),
        ({"carried_on": {"gum": "head"}}, "carried_on", "weapon_not_carried"),
    ],
)
def test_a_unit_that_names_what_is_not_there(unit, field, cause):
    assert faults(unit) == [(f"units[0].{field}", cause)]


def test_a_table_that_names_what_is_not_there():
    assert faults(tables={"location": LOCATION}) == [("tables.location[0].part", "unknown_part")]
    critical = [{"rolls": EVERY_ROLL, "outcome": "stun", "also": [{"outcome": "multiply"}]}]
    assert faults(tables={"critical": critical}) == [
        ("tables.critical[0].also[0].amount", "multiplier_out_of_range")
    ]


def test_version_1_has_neither_bodies_nor_the_new_results():
    fields = {
        "tables": {"critical": [{"rolls": EVERY_ROLL, "outcome": "knock_out"}]},
        "catalogue": {"bodies": [BODY]},
    }
    unit = {"model": "lancer", "parts": None}
    assert faults(unit, **fields) == []
    assert faults(unit, rules=1, **fields) == [
        (field, "needs_newer_rules")
        for field in ("tables.critical[0]", "catalogue.bodies[0]", "units[0].model")
    ]


def test_the_stock_bodies_are_sound():
    sheet = parsed(setup_sheet(HEXES, red("a", model="adder", parts=None), blue("b")), SetupSheet)
    bodies = draft(sheet)[0].catalogue.bodies
    assert [body.id for body in bodies] == ["biped", "winged", "serpent"]
    assert faults(catalogue={"bodies": bodies}) == []
