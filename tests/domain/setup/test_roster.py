"""Rosters, and set-ups that are refused with the field and the cause."""

import pytest

from domain.model.setup.faults import SetupError
from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import resolve
from tests.support.table import (
    BERTHS,
    DOLLS,
    GUN,
    HEXES,
    MACHINES,
    Table,
    blue,
    in_both_models,
    parsed,
    red,
    rule,
)

TRIO = [red(name, player="red-1") for name in "abc"]
SEA = (2500, 2000)


def faults(scenario, *units, **fields):
    try:
        Table(scenario, *units, blue("horn"), **fields)
    except SetupError as error:
        return [(fault.field, fault.cause) for fault in error.faults]
    return []


def rows(*rolls):
    return [{"rolls": row, "outcome": "fall"} for row in rolls]


@rule("roster.size")
@in_both_models
def test_a_player_fields_at_most_two_units_not_counting_summons(scenario):
    assert faults(scenario, *TRIO) == [("units[2].player", "too_many_units")]
    assert faults(scenario, *TRIO[:2], TRIO[2] | {"summon": True}) == []


@rule("roster.size")
def test_a_skirmish_has_no_such_limit():
    assert faults(HEXES, *TRIO) == []


@rule("roster.scale")
@pytest.mark.parametrize(("scale", "bonus"), [(60, 2), (27, 0), (14, 0), (10, 0), (None, 0)])
def test_only_the_60_cm_class_has_2_more_hp_or_torso_armour(scale, bonus):
    doll, machine = (Table(scenario, red("a", scale=scale))["a"] for scenario in (DOLLS, MACHINES))
    assert (doll.profile.scale, doll.hp) == (scale or 27, 6 + bonus)
    assert (machine.parts["torso"].armor, machine.parts["head"].armor) == (5 + bonus, 5)


@rule("roster.scale")
def test_another_scale_needs_approval():
    assert faults(DOLLS, red("a", scale=40)) == [("units[0].scale", "unapproved_scale")]
    assert faults(DOLLS, red("a", scale=40, scale_approved=True)) == []


@rule("roster.points")
@pytest.mark.parametrize(("limit", "found"), [(None, []), (12, []), (11, [("units[1]", "over_the_points")])])
def test_a_players_gear_and_abilities_may_be_limited(limit, found):
    units = red("a", weapons=[GUN | {"cost": 5}]), red("b", abilities=[{"id": "wit", "cost": 7}])
    assert faults(DOLLS, *units, point_limit=limit) == found


@pytest.mark.parametrize(
    ("scenario", "units", "field", "cause"),
    [
        (DOLLS, [red("a", SEA), red("b", (2549, 2000))], "units[1].at", "places_overlap"),
        (HEXES, [red("a", (0, 0)), red("b", (0, 0))], "units[1].at", "places_overlap"),
        (DOLLS, [red("a", (5401, 0))], "units[0].at", "off_the_board"),
        (HEXES, [red("a", (6, 5))], "units[0].at", "off_the_board"),
        (HEXES, [red("a", facing=90)], "units[0].facing", "not_a_hex_facing"),
        (HEXES, [red("a", None, "flight", level="air")], "units[0].level", "scenario_has_no_levels"),
        (DOLLS, [red("a", SEA, level="air")], "units[0].level", "level_needs_ability"),
        (DOLLS, [red("a", SEA, level="deck")], "units[0].level", "level_not_there"),
        (DOLLS, [red("a", (1000, 1000), level="surface")], "units[0].level", "level_not_there"),
        (DOLLS, [red("a"), red("a")], "units[1].id", "id_taken"),
        (DOLLS, [red("blue-carrier")], "units[0].id", "id_taken"),
        (DOLLS, [red("a", player="referee")], "players[2].id", "id_taken"),
        (DOLLS, [red("a", weapons=["pistl"])], "units[0].weapons[0]", "unknown_weapon"),
        (DOLLS, [red("a", abilities=["tea"])], "units[0].abilities[0]", "unknown_ability"),
        (DOLLS, [red("a", model="teapot")], "units[0].model", "unknown_model"),
        (DOLLS, [red("a", weapons=[GUN | {"rating": None}])], "units[0].weapons[0]", "needed_for_rating"),
        (HEXES, [red("a", weapons=[GUN | {"range": None}])], "units[0].weapons[0]", "needed_for_opposed"),
        (
            HEXES,
            [red("a", weapons=[GUN | {"range": [3, 2, 9]}])],
            "units[0].weapons[0]",
            "ranges_out_of_order",
        ),
        (
            DOLLS,
            [red("a", weapons=[GUN | {"ammo": 1, "energy": 1}])],
            "units[0].weapons[0]",
            "ammo_and_energy",
        ),
        (MACHINES, [red("a", stats=None)], "units[0].stats", "needed_for_opposed"),
        (MACHINES, [red("a", parts={})], "units[0].parts.torso", "needed_for_opposed"),
        (HEXES, [], "units", "side_without_unit"),
    ],
)
def test_an_impossible_unit_is_refused_with_its_field_and_cause(scenario, units, field, cause):
    assert faults(scenario, *units) == [(field, cause)]


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"tables": {"critical": rows([1, 2, 3, 4, 6])}}, "tables.critical", "table_gap"),
        ({"tables": {"leg_core": rows([1, 2, 3], [3, 4, 5, 6])}}, "tables.leg_core", "table_overlap"),
        ({"tables": {"head_core": rows([1, 2, 3, 4, 5, 6, 7])}}, "tables.head_core", "impossible_roll"),
        (
            {"tables": {"location": [{"rolls": list(range(2, 12)), "part": "head"}]}},
            "tables.location",
            "table_gap",
        ),
        ({"tables": {"aim": {"head": -1}}}, "tables.aim", "aim_missing"),
        ({"carriers": BERTHS | {"red": {"at": (599, 1000)}}}, "carriers.red.at", "off_the_board"),
        ({"carriers": BERTHS | {"red": {"at": (2800, 1000)}}}, "carriers.blue.at", "places_overlap"),
        ({"carriers": BERTHS, "board": "tape"}, "carriers.red.at", "point_on_the_tape"),
        ({"house": {"hull_length": 300}}, "house.catapult_spot", "catapult_off_the_deck"),
        ({"players": [{"id": "blue-1", "side": "blue"}]}, "players", "side_without_player"),
        (
            {"players": [{"id": "red", "side": "red"}, {"id": "blue", "side": "blue"}]},
            "units[0].player",
            "unknown_player",
        ),
        ({"catalogue": {"weapons": [GUN, GUN]}}, "catalogue.weapons[1].id", "id_taken"),
    ],
)
def test_an_impossible_set_up_is_refused_with_its_field_and_cause(fields, field, cause):
    assert set(faults(MACHINES, **fields)) - {("carriers.blue.at", "point_on_the_tape")} == {(field, cause)}


def test_every_fault_is_reported_at_once_with_a_guess_at_what_was_meant():
    with pytest.raises(SetupError) as refused:
        Table(DOLLS, red("a", (9999, 0), weapons=["pistl"]))
    assert [fault.details.get("likely") for fault in refused.value.faults] == ["pistol", None]


def test_a_board_too_small_for_its_units_is_refused():
    crowd = [red(f"r{number}") for number in range(7)]
    assert faults(HEXES, *crowd, board={"radius": 1}) == [("units[7].at", "no_room")]


def test_an_organiser_can_replace_a_catalogue_entry():
    table = Table(
        DOLLS, red("a", weapons=["pistol"]), catalogue={"weapons": [GUN | {"id": "pistol", "rating": 5}]}
    )
    assert table["a"].weapons["pistol"].sheet.rating == 5


@in_both_models
def test_units_with_no_place_start_on_their_own_deck_clear_of_the_catapult(scenario):
    table = Table(scenario, *[red(f"r{number}", None, "flight") for number in range(14)])
    assert {unit.deck for unit in table.declare("end_phase").game.standing()} == {"red"}
    table.skip_to("red", "movement").correct("set_place", unit="r13", at=(1200, 1100))
    assert table.declare("end_phase")["r13"].level == "air"


@pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
@pytest.mark.parametrize("board", [{}, "tape"])
def test_a_scenario_alone_is_a_whole_set_up_on_either_board(scenario, board):
    setup = resolve(parsed({"scenario": scenario, "board": board}, SetupSheet))
    assert {player.side for player in setup.players} == {"red", "blue"}
    assert setup.units
    assert setup.turn_limit
