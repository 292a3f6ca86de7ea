"""Carriers on hexes. Red's runs from (-12,0) to its bow at (-4,0), and Blue's from (12,0) to (4,0)."""

import pytest
from msgspec.structs import replace

from domain.advice.options import options
from domain.audit.verify import verify
from domain.geometry.hexes import hexes_within
from domain.model.declarations import Move, Sail
from domain.model.setup.faults import SetupError
from domain.rules.decide import create_match
from domain.text.narration import Language, Narrator
from tests.support.table import DICE, HEX_SEA, Table, blue, modifiers, red, rule

SPOT = (-7, 1)


def sea(*units, **fields):
    return Table(HEX_SEA, *units, **fields)


def islands(symbol, *hexes):
    drawn, across = dict.fromkeys(hexes_within(12), ".") | dict.fromkeys(hexes, symbol), range(-12, 13)
    return {"map": ["".join(drawn.get((q, -r), "") for q in across) for r in across]}


def place(unit):
    return unit.at, unit.facing, unit.level


@rule("hex.hull", "hex.sea")
def test_units_start_on_deck_clear_of_the_catapult_and_then_alongside():
    fleet = [red(f"r{number}", player="red-1") for number in range(23)]
    table = sea(*fleet, carriers={}, house={"player_units": 23})
    assert (table.match.setup.size.radius, table["red-carrier"].at) == (16, (-11, 0))
    hull = {(q, r) for r, span in ((0, (-15, -6)), (1, (-15, -7)), (-1, (-14, -6))) for q in range(*span)}
    aboard = {unit.at for unit in table.game.standing() if unit.deck == "red"}
    assert aboard == hull - {(-10, 1), (-9, 1), (-8, 1)}
    assert place(table["r22"]) == ((-6, 0), 0, "surface")


@rule("hex.sea")
def test_a_board_that_names_no_radius_has_the_usual_one_for_the_sea():
    assert sea(red("a"), board={"width": 3600, "height": 1800}).match.setup.size.radius == 16


@pytest.mark.parametrize(
    ("unit", "fields", "fault"),
    [
        (red("a"), {"carriers": {"red": {"facing": 45}}}, ("carriers.red.facing", "not_a_hex_facing")),
        (red("a"), {"carriers": {"red": {"at": (-13, 0)}}}, ("carriers.red.at", "off_the_board")),
        (red("a"), {"carriers": {"red": {"at": (3, 0)}}}, ("carriers.blue.at", "places_overlap")),
        (red("a"), {"terrain": islands("R", (4, 1))}, ("carriers.blue.at", "berth_aground")),
        (red("a", (0, 0), level="deck"), {}, ("units[0].level", "level_not_there")),
        (red("a", SPOT, level="surface"), {}, ("units[0].level", "level_not_there")),
        (red("a"), {"carriers": {}, "board": {"radius": 9}}, ("board.radius", "board_too_small")),
        (red("a"), {"rules": 1}, ("scenario", "needs_newer_rules")),
    ],
)
def test_a_bad_setup_is_refused_with_its_field(unit, fields, fault):
    with pytest.raises(SetupError) as refused:
        sea(unit, **fields)
    assert [(each.field, each.cause) for each in refused.value.faults] == [fault]


@rule("hex.sea", "hex.hull")
def test_water_costs_two_steps_a_hex_and_a_decks_edge_one_more():
    table = sea(red("a", (-4, 0)), red("s", (-8, 2), "swimming", "diving", move=6))
    assert table.refusal("move", unit="a", path=[(-3, 0), (-2, 0)]) == ("move.path", "too_far_to_move")
    assert place(table.declare("move", unit="a", path=[(-4, -1), (-3, -1)])["a"]) == ((-3, -1), 0, "surface")
    across = [(-8, 1), (-8, 0), (-8, -1), (-8, -2)]
    assert table.refusal("move", unit="s", path=across) is None
    assert table.refusal("move", unit="s", path=[*across, (-8, -3)]) == ("move.path", "too_far_to_move")
    assert table.refusal("move", unit="s", path=across, via="underwater") == ("move.path", "through_a_hull")


@rule("hex.sea")
def test_a_hex_holds_one_unit_at_each_level():
    table = sea(red("a", (0, 0), "flight"), blue("z", (1, 0)))
    assert table.refusal("move", unit="a", path=[(1, 0), (2, 0)]) == ("move.path", "through_an_enemy")
    assert table.refusal("move", unit="a", path=[(1, 0)], via="air") == ("hex.grid", "place_taken")
    assert place(table.declare("move", unit="a", path=[(1, 0)], level="air")["a"]) == ((1, 0), 0, "air")


@rule("hex.sail")
def test_a_carrier_takes_its_passengers_and_pushes_swimmers_aside():
    table = sea(red("a", (-4, 0)), blue("z", (-5, 4)))
    assert table.refusal("sail", legs=[{"pivot": 90}]) == ("hex.sail", "not_a_hex_pivot")
    assert table.refusal("sail", legs=[{"pivot": 120}, {"ahead": 3}]) == ("carrier.sail", "too_far_to_sail")
    assert table.refusal("sail", legs=[{"astern": 3}]) == ("carrier.sail", "too_far_to_sail")
    table.declare("sail", legs=[{"ahead": 3}, {"pivot": 60}])
    assert (table["red-carrier"].at, place(table["a"])) == ((-5, 0), ((-5, 4), 60, "deck"))
    assert place(table["z"]) == ((-6, 5), 180, "surface")
    told = " ".join(line.text for line in Narrator(table.match, Language.EN).lines(table.record))
    assert "3 hexes ahead" in told


@rule("hex.sail", "terrain.islands")
def test_a_pivot_sweeps_the_hexes_between_its_two_positions():
    table = sea(terrain=islands("F", (-6, 2)))
    assert table.refusal("sail", legs=[{"pivot": 60}]) == ("terrain.islands", "hull_aground")
    assert table.refusal("sail", legs=[{"pivot": -60}]) is None
    far = {"legs": [{"ahead": 8}], "waive": ["carrier.sail"]}
    assert table.refusal("sail", **far) == ("carrier.sail", "hulls_meet")


@rule("hex.launch")
@pytest.mark.parametrize(
    ("angle", "at", "facing"),
    [(7, (0, 0), 0), (8, (-1, 1), 0), (30, (-2, 2), 0), (45, (-3, 3), 60), (-45, (0, -3), 300)],
)
def test_the_catapult_throws_four_hexes_and_one_aside_for_each_15_degrees(angle, at, facing):
    table = sea(red("a", SPOT, "flight")).declare("aim_catapult", angle=angle).declare("end_phase")
    assert place(table["a"]) == (at, facing, "air")


@rule("hex.launch", "hex.hull")
@pytest.mark.parametrize(
    ("others", "fields", "cause"),
    [
        ([red("b", (-5, 1))], {}, "rail_blocked"),
        ([], {"terrain": islands("W", (0, 0))}, "launch_into_terrain"),
    ],
)
def test_a_launch_is_stopped(others, fields, cause):
    table = sea(red("a", SPOT, "flight"), *others, **fields).declare("end_phase")
    assert [stop.cause for stop in table.happened("launch_stopped")] == [cause]


@rule("hex.launch", "hex.sea")
def test_a_flyer_lands_from_four_hexes_off_the_stern_or_ditches_halfway():
    flyers = red("a", (-12, 4), "flight", "clumsy", level="air"), red("b", (-12, 5), "flight", level="air")
    table = sea(*flyers)
    assert table.refusal("auto_land", unit="b", at=SPOT) == ("land.auto", "far_from_the_entry")
    assert table.refusal("auto_land", unit="a", at=(-3, 0)) == ("land.auto", "not_its_own_deck")
    assert place(table.declare("auto_land", unit="a", at=(-12, 0), dice=[5])["a"]) == ((-12, 0), 0, "deck")
    assert place(sea(*flyers).declare("auto_land", unit="a", at=(-12, 0), dice=[6])["a"])[0] == (-12, 2)


@rule("hex.hull", "hex.sea")
def test_a_missile_reaches_the_nearest_hex_of_the_hull_and_a_hull_screens_the_water():
    table = sea(red("a", (0, 0)), red("b", (-1, 0)), red("c", (8, -2)), blue("z", (8, 2)))
    table.skip_to("red", "action")
    assert table.refusal("fire_missile", unit="b") == ("missile.fire", "out_of_range")
    assert table.declare("fire_missile", unit="a", dice=[3])["blue-carrier"].hp == 99 - 7
    assert table.refusal("attack", unit="c", weapon="gun", target="z") == ("fire.reach", "hull_in_the_way")


@rule("terrain.islands")
def test_an_island_has_its_own_cover_and_no_depth():
    units = red("a", (-2, 0), "diving"), blue("y", (-2, 2)), blue("z", (0, 0))
    table = sea(*units, terrain=islands("F", (0, 0), (-1, -1)))
    assert table.refusal("move", unit="a", path=[(-1, -1)], level="underwater") == (
        "terrain.move",
        "impassable",
    )
    table.skip_to("red", "action")
    shots = [modifiers(table.next_roll("attack", unit="a", weapon="gun", target=target)) for target in "yz"]
    assert [(shot.get("cover"), shot.get("terrain")) for shot in shots] == [(-1, None), (None, -2)]


@rule("hex.sea")
def test_a_minefield_covers_seven_hexes():
    mine = {
        "id": "mine",
        "rating": 3,
        "range_mm": [450, 900],
        "area": 1,
        "harmless": True,
        "lays_mines": True,
    }
    table = sea(red("a", (0, 3), weapons=[mine]), blue("z", (2, 2), "swimming")).skip_to("red", "action")
    table.declare("attack", unit="a", weapon="mine", at=(2, 0)).skip_to("blue", "movement")
    assert table.next_roll("move", unit="z", path=[(2, 1)]).rule == "carrier.mines"
    assert table.next_roll("sail", legs=[{"ahead": 1}]).rule == "carrier.mines"
    assert table.declare("move", unit="z", path=[(1, 2)]).declare("sail", legs=[{"astern": 1}]).rolls == []


def test_a_record_with_a_hull_on_terrain_fails_its_audit():
    match = sea(terrain=islands("F", (0, 0))).match
    berths = match.setup.carriers | {"red": replace(match.setup.carriers["red"], at=(-4, 0))}
    made = create_match(match.id, replace(match.setup, carriers=berths), match.at, DICE)
    assert [found.note for found in verify([line.line for line in made.events]).failures] == [
        "impossible_setup"
    ]


def test_the_options_hold_the_way_to_the_catapult_and_every_straight_course():
    table = sea(red("a", (-9, 0), "flight"))
    walk = next(option for option in options(table.match, "red-1", "a") if option.declaration == Move("a"))
    assert walk.catapult == SPOT
    sail = next(o for o in options(table.match, "red-1", "red-carrier") if isinstance(o.declaration, Sail))
    assert {course.at[0] for course in sail.courses if course.facing == 0} == {-10, -9, -7, -6, -5, -4}


@rule("hex.sail")
def test_by_tape_a_distance_is_in_hexes_and_there_is_no_melee():
    table = sea(red("a"), blue("z"), board="tape")
    assert table.refusal("sail", legs=[{"ahead": 5}]) == ("carrier.sail", "too_far_to_sail")
    table.declare("sail", legs=[{"ahead": 4}]).skip_to("red", "action")
    assert table.refusal("fire_missile", unit="a", facts={"distance": 5}) == ("missile.fire", "out_of_range")
    assert table.refusal("fire_missile", unit="a", facts={"distance": 4, "in_melee": True}) is None
