"""Terrain on hexes."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from domain.advice.options import options
from domain.audit.verify import verify
from domain.geometry.hexes import hex_distance, hexes_between, hexes_within
from domain.model.declarations import Move
from domain.model.refusal import Refusal
from domain.model.setup.faults import SetupError
from domain.model.setup.terrain import Terrain, TerrainKind
from domain.rules.decide import create_match
from domain.text.narration import Language, Narrator, explain_fault
from tests.support.table import DICE, GUN, HEXES, MACHINES, Table, blue, modifiers, red, rule

# The middle row runs from (-3, 0) to (3, 0), and the one above it from (-3, 1) to (2, 1).
MAP = [
    "   . . . .",
    "  . . . . .",
    " . . . H . .",
    ". R F . W . F",
    " . . . . . .",
    "  . . . . .",
    "   . . . .",
]
WALL = (TerrainKind(id="wall", symbol="W", impassable=True),)


def field(wolf, horn=(3, 0), *traits, others=(), **sheet):
    return Table(
        HEXES, red("wolf", wolf, *traits, **sheet), blue("horn", horn), *others, terrain={"map": MAP}
    )


def move(table, *path, **fields):
    return table.refusal("move", unit="wolf", path=path, **fields)


def shot(table, **fields):
    return table.skip_to("red", "action").refusal(
        "attack", unit="wolf", weapon="gun", target="horn", **fields
    )


@rule("terrain.move")
def test_a_river_takes_three_steps_and_a_forest_two():
    path = (-2, 0), (-1, 0)
    assert move(field((-3, 0), move=5), *path) is None
    assert move(field((-3, 0), move=4), *path) == ("move.path", "too_far_to_move")
    assert move(field((-3, 0), (3, 0), "swimming", move=3), *path) is None
    assert move(field((-3, 0), (3, 0), "swimming", move=2), *path) == ("move.path", "too_far_to_move")


@rule("terrain.move")
def test_the_movement_penalty_goes_by_hexes_and_not_by_their_cost():
    table = field((-3, 0), (0, -2), move=6).declare(
        "move", unit="wolf", path=[(-2, 0), (-1, 0), (0, 0)], facing=240
    )
    table.skip_to("red", "action").declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6])
    assert modifiers(table.rolls[0])["moved"] == -1  # Three hexes, which cost six steps.


@rule("terrain.move")
def test_a_flyer_passes_over_everything_but_nobody_stops_in_a_wall():
    over = (-1, 0), (0, 0), (1, 0), (2, 0)
    walker, flyer = field((-2, 0), move=9), field((-2, 0), (3, 0), "flight", move=4)
    assert move(walker, *over) == ("terrain.move", "impassable")
    assert move(walker, *over, waive=["terrain.move"]) is None
    assert move(flyer, *over) is None
    assert move(flyer, *over[:3]) == ("hex.grid", "no_footing")
    with pytest.raises(Refusal) as refused:
        flyer.correct("set_place", unit="wolf", at=(1, 0))
    assert [Narrator(flyer.match, language).refusal(refused.value) for language in Language] == [
        "Wolf can't stop in the wall at (1, 0).",
        "Wolfは(1, 0)の壁には止まれません。",
    ]


@rule("terrain.move")
def test_a_thrown_unit_stops_short_of_a_wall():
    ram = GUN | {"harmless": True, "effects": [{"kind": "throw", "amount": 3}]}
    table = field((-2, 0), (-1, 0), weapons=[ram]).skip_to("red", "action")
    table.declare("attack", unit="wolf", weapon="gun", target="horn", dice=[1, 2, 6, 6])
    assert table.match.game.units["horn"].at == (0, 0)


def test_the_hexes_on_offer_are_reached_by_the_cheapest_way():
    listed = options(field((-3, 0), move=3).match, "referee", "wolf")
    ground = next(option.ground for option in listed if isinstance(option.declaration, Move))
    paths = {each.at: each.path for each in ground.hexes}
    assert paths[-2, 0] == ((-2, 0),)
    assert (-1, 0) not in paths  # Two steps round the river, and two into the forest.
    assert paths[-1, -1] == ((-2, -1), (-1, -1))


@rule("terrain.cover")
def test_a_forest_covers_the_unit_in_it():
    table = field((2, 0)).skip_to("red", "action")
    table.declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6])
    assert modifiers(table.rolls[0]) == {"skill": 8, "stationary": 1, "short_range": 1, "terrain": -2}


@rule("terrain.fire")
@pytest.mark.parametrize(
    ("wolf", "horn", "blocked"),
    [
        ((0, 0), (3, 0), True),
        ((-3, 0), (0, 0), False),  # Over the river and the forest.
        ((-2, 1), (0, 1), False),  # At the hill,
        ((0, 1), (2, 1), False),  # and from it.
        ((0, 0), (2, -1), False),  # Between the wall and open ground.
        ((0, 0), (1, 1), True),  # Between the wall and the hill.
    ],
)
def test_walls_and_hills_block_direct_fire(wolf, horn, blocked):
    assert shot(field(wolf, horn)) == (("terrain.fire", "terrain_in_the_way") if blocked else None)
    assert shot(field(wolf, horn, weapons=[GUN | {"indirect": True}])) is None


@rule("terrain.fire")
def test_a_piercing_shot_ends_at_a_wall():
    table = field((-1, 0), (0, 0), others=[blue("tusk", (2, 0))], weapons=[GUN | {"piercing": True}])
    table.skip_to("red", "action").declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6])
    assert table.events[1].targets == ("horn",)


def test_a_line_is_the_same_from_both_ends_and_leaves_no_gap():
    for a, b in combinations(hexes_within(3), 2):
        line = list(hexes_between(a, b))
        assert line == list(hexes_between(b, a))[::-1]
        for step, hexes in enumerate(line, 1):
            assert len(hexes) <= 2
            assert {(hex_distance(a, at), hex_distance(at, b)) for at in hexes} == {
                (step, len(line) + 1 - step)
            }


@rule("terrain.map")
def test_a_map_may_be_typed_on_a_japanese_keyboard_with_kinds_of_its_own():
    terrain = {
        "map": ["\u3000沼\u3000Ｆ", "・ ． Ｗ", ".."],
        "kinds": [{"id": "swamp", "symbol": "沼", "cost": 4}],
    }
    setup = Table(HEXES, red("wolf"), blue("horn"), terrain=terrain).match.setup
    found = {at: kind.id for at in hexes_within(10) if (kind := setup.terrain_at(at))}
    assert found == {(-1, 1): "swamp", (0, 1): "forest", (1, 0): "wall"}


def test_a_unit_with_no_place_is_not_given_one_in_a_wall():
    terrain = {"map": ["W .", "W W W", ". W"]}
    table = Table(HEXES, red("wolf"), blue("horn"), terrain=terrain, board={"radius": 1})
    assert {unit.at for unit in table.match.game.units.values()} == {(0, 1), (0, -1)}


@rule("terrain.map")
@pytest.mark.parametrize(
    ("fields", "where", "cause"),
    [
        ({"terrain": {"map": ["..", ".W.", ".."]}}, "units[0].at", "place_impassable"),
        ({"terrain": {"map": ["..", "..", ".."]}}, "terrain.map[1]", "map_ragged"),
        ({"terrain": {"map": ["..", ".."]}}, "terrain.map", "map_without_middle"),
        ({"terrain": {"map": ["..", "...", ".f"]}}, "terrain.map[2]", "unknown_symbol"),
        ({"terrain": {"map": MAP}, "board": {"radius": 2}}, "terrain.map", "map_too_large"),
        (
            {"terrain": {"map": ["."], "kinds": [{"id": "a", "symbol": "."}]}},
            "terrain.kinds[0].symbol",
            "symbol_taken",
        ),
        ({"terrain": {"map": MAP}, "rules": 1}, "terrain", "needs_newer_rules"),
        ({"terrain": {"map": MAP}, "scenario": MACHINES}, "terrain", "terrain_needs_hexes"),
    ],
)
def test_a_faulty_map_is_refused_with_its_field_and_cause(fields, where, cause):
    fields = dict(fields)
    with pytest.raises(SetupError) as refused:
        Table(fields.pop("scenario", HEXES), red("wolf", (0, 0)), blue("horn"), **fields)
    (fault,) = refused.value.faults
    assert (fault.field, fault.cause) == (where, cause)
    assert not any("{" in explain_fault(fault, language) for language in Language)


@pytest.mark.parametrize(
    "forged", [{"rules": 1}, {"terrain": Terrain(("..", "..", ".."))}, {"terrain": Terrain(("W",), WALL)}]
)
def test_a_record_with_terrain_that_no_setup_could_have_fails_its_audit(forged):
    table = field((0, 0))
    assert verify([line.line for line in table.record]).is_consistent
    made = create_match(table.match.id, replace(table.match.setup, **forged), table.match.at, DICE)
    assert [finding.note for finding in verify([line.line for line in made.events]).failures] == [
        "impossible_setup"
    ]
