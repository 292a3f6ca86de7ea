"""The hex board."""

from collections import Counter

import pytest

from domain.geometry.hexes import hex_distance, hexes_within
from domain.rules.board.choice import board_of
from domain.rules.play import Play
from tests.support.duels import duel, needs
from tests.support.table import HEXES, Table, blue, modifiers, red, rule


def field(*others, **wolf):
    return Table(HEXES, red("wolf", (0, 0)) | wolf, blue("horn", (2, 0)), *others)


def move(table, *path, **fields):
    return table.refusal("move", unit="wolf", path=path, **fields)


@rule("hex.grid")
def test_the_board_has_a_radius_of_10():
    table = field(at=(5, 4))
    assert move(table, (5, 5)) is None
    assert move(table, (5, 5), (6, 5)) == ("hex.grid", "off_the_board")


@rule("hex.grid", "move.path")
@pytest.mark.parametrize(
    ("facing", "step"),
    [(0, (1, 0)), (60, (0, 1)), (120, (-1, 1)), (180, (-1, 0)), (240, (0, -1)), (300, (1, -1))],
)
def test_a_unit_ends_facing_along_its_last_step(facing, step):
    assert field(facing=60).declare("move", unit="wolf", path=[step])["wolf"].facing == facing


@rule("hex.grid", "move.path")
def test_turning_is_free_but_only_to_one_of_six_facings():
    wolf = field(move=0).declare("move", unit="wolf", facing=120)["wolf"]
    assert (wolf.facing, wolf.moved) == (120, 0)
    assert move(field(), facing=90) == ("hex.grid", "not_a_hex_facing")


@rule("hex.grid", "move.path")
def test_a_unit_passes_a_friend_but_not_an_enemy_and_stops_on_neither():
    table = field(red("cub", (0, 1)))
    assert move(table, (0, 1), (0, 2)) is None
    assert move(table, (0, 1)) == ("hex.grid", "place_taken")
    assert move(table, (1, 0), (2, 0), (3, 0)) == ("move.path", "through_an_enemy")


@rule("hex.grid")
def test_there_are_no_levels_no_water_no_zones_of_control_and_no_carriers():
    table = field(abilities=["flight"], at=(1, 0))
    assert move(table, level="air") == ("hex.grid", "no_levels")
    assert table.refusal("sail") == ("carrier.hull", "no_carriers")
    table.declare("move", unit="wolf", path=[(0, 0), (-1, 0), (0, 0), (1, 0)]).skip_to("red", "action")
    assert modifiers(needs(table)) == {"skill": 8, "moved": -1, "short_range": 1}
    assert table.refusal("fire_missile", unit="wolf") == ("carrier.hull", "no_carriers")


@rule("move.path")
def test_each_step_of_move_buys_one_adjacent_hex_once_a_phase():
    table, path = field(), [(0, row) for row in range(1, 6)]
    assert move(table, *path) == ("move.path", "too_far_to_move")
    assert move(table, (1, 1)) == ("move.path", "not_adjacent")
    assert table.declare("move", unit="wolf", path=path[:4])["wolf"].moved == 4
    assert move(table) == ("move.path", "already_moved")


@rule("hex.sides")
@pytest.mark.parametrize("facing", range(0, 360, 60))
def test_at_distance_d_front_and_rear_have_2d_less_1_hexes_and_each_side_d_and_1(facing):
    table = field(facing=facing)
    board, wolf = board_of(Play(table.match, "referee", table.match.at, None)), table["wolf"]

    def side_of(at):
        flanks = [mount for mount in (90, 270) if board.in_arc(wolf, at, mount, 60)]
        return "rear" if board.is_behind(wolf, at) else flanks[0] if flanks else "front"

    for d in range(1, 11):
        ring = [at for at in hexes_within(d) if hex_distance((0, 0), at) == d]
        assert Counter(map(side_of, ring)) == {"front": 2 * d - 1, "rear": 2 * d - 1, 90: d + 1, 270: d + 1}


@rule("hex.sides")
@pytest.mark.parametrize(("at", "evasion"), [((-3, 3), 6), ((-3, 2), 3), ((0, -3), 6), ((-1, -2), 3)])
def test_the_line_through_a_flank_hex_is_side_and_the_next_hex_is_rear(at, evasion):
    table = duel(HEXES, wolf={"at": at}, horn={"at": (0, 0), "facing": 0}, gun={"arc": 360})
    assert needs(table, 1, 1).target == evasion
