"""Who goes first, the order of phases, and who may declare what."""

import pytest

from domain.model.refusal import Refusal
from tests.support.duels import duel, shoot, shot_refusal
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, red, rule, setup_sheet

NONCE = "0" * 16
SQUAD = (red("wolf"), red("cub", player="red-2"), blue("horn"))
in_every_scenario = pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])


def phase(table):
    return f"{table.game.turn} {table.game.phase.side} {table.game.phase.kind}"


@rule("turn.first")
@pytest.mark.parametrize(("dice", "first"), [((4, 3), "red"), ((3, 4), "blue"), ((3, 3, 1, 2), "blue")])
def test_each_side_rolls_red_first_ties_again_and_the_higher_goes_first(dice, first):
    table = Table(HEXES, *SQUAD, first=None)
    assert table.refusal("end_phase") == ("turn.first", "not_started")
    assert phase(table.declare("roll_first", dice=dice)) == f"1 {first} movement"
    assert [roll.side for roll in table.rolls[:2]] == ["red", "blue"]
    assert table.refusal("roll_first") == ("turn.first", "already_started")


@rule("turn.phase", "turn.first")
@pytest.mark.parametrize(
    ("scenario", "order"),
    [
        (HEXES, ["1 red movement", "1 blue action", "1 red action", "2 blue movement"]),
        (MACHINES, ["1 blue action", "1 red movement", "1 red action", "2 blue movement"]),
        (DOLLS, ["1 blue action", "1 red movement", "1 red action", "2 blue movement"]),
    ],
)
def test_each_scenario_has_its_order_of_phases(scenario, order):
    table = Table(scenario, *SQUAD, first="blue")
    assert phase(table) == "1 blue movement"
    assert [phase(table.declare("end_phase")) for _ in order] == order


@rule("turn.phase")
@in_every_scenario
def test_a_phase_ends_when_every_player_with_a_unit_is_done(scenario):
    table = Table(scenario, *SQUAD).declare("done", by="red-1")
    assert phase(table) == "1 red movement"
    assert table.refusal("done", by="red-1") == ("turn.phase", "already_done")
    assert table.refusal("move", by="red-1", unit="wolf") == ("turn.action", "already_done")
    assert table.declare("done", by="red-2").game.phase.number == 2


@rule("turn.phase", "unit.out")
def test_a_player_with_no_unit_left_is_not_waited_for():
    table = Table(DOLLS, *SQUAD).correct("set_unit", unit="cub", hp=0)
    assert phase(table.declare("done", by="red-1")) == "1 red action"


@rule("turn.action", "turn.phase")
@pytest.mark.parametrize(
    ("kind", "fields", "allowed"),
    [
        ("move", {"unit": "wolf"}, "referee red-1 coach"),
        ("move", {"unit": "cub"}, "referee red-2 coach"),
        ("move", {"unit": "horn"}, ""),
        ("purge", {"unit": "cub", "gear": "gun"}, "referee red-2 coach"),
        ("standing_order", {"unit": "horn", "order": "never"}, "referee blue-1"),
        ("sail", {}, "referee red-1 red-2 coach"),
        ("aim_catapult", {"angle": 0}, "referee red-1 red-2 coach"),
        ("done", {}, "red-1 red-2 coach"),
        ("done", {"player": "red-2"}, "referee red-2 coach"),
        ("end_phase", {}, "referee red-1 coach"),
        ("concede", {}, "red-1 red-2 coach blue-1"),
        ("concede", {"side": "blue"}, "referee blue-1"),
        ("adjudicate", {"unit": "wolf", "label": "a feint", "takes_action": False}, "referee"),
    ],
)
def test_who_may_declare_what(kind, fields, allowed):
    coach = {"id": "coach", "side": "red", "commands_side": True}
    table = Table(DOLLS, *SQUAD, players=[*setup_sheet(DOLLS, *SQUAD)["players"], coach])
    people = ("referee", "red-1", "red-2", "coach", "blue-1", "stranger", "system")
    assert " ".join(by for by in people if table.refusal(kind, by, **fields) is None) == allowed


@rule("turn.action")
@in_every_scenario
def test_a_unit_moves_in_its_movement_phase_and_acts_in_its_action_phase(scenario):
    table, wrong = duel(scenario), ("turn.phase", "wrong_phase")
    assert (shot_refusal(table), table.refusal("move", unit="wolf")) == (None, wrong)
    assert shot_refusal(table, unit="horn", target="wolf") == wrong
    table.skip_to("red", "movement")
    assert (shot_refusal(table), table.refusal("move", unit="wolf")) == (wrong, None)


@rule("unit.out")
@pytest.mark.parametrize("scenario", [MACHINES, DOLLS])
def test_a_unit_that_is_out_keeps_its_place_but_only_counts_as_a_kill(scenario):
    table = Table(scenario, red("wolf", (2500, 2000)), blue("horn", (2600, 2000)))
    table.correct("set_unit", unit="horn", out=True)
    assert (table["horn"].at, table.match.kills["red"]) == ((2600, 2000), 1)
    assert table.declare("move", unit="wolf", path=[(2600, 2000)]).rolls == []
    assert shot_refusal(table.skip_to("red", "action")) == ("unit.out", "unit_is_out")
    assert table.skip_to("blue", "movement").refusal("move", unit="horn") == ("unit.out", "unit_is_out")
    assert table.declare("sail", by="blue-1").end_turn().game.result is None


@rule("unit.out")
@in_every_scenario
def test_a_unit_has_3_sp_unless_its_sheet_says_otherwise(scenario):
    assert [unit.sp for unit in Table(scenario, red("wolf"), blue("horn", sp=0)).game.standing()] == [3, 0]


@rule("dice.ready")
def test_on_server_dice_play_starts_once_each_side_is_ready():
    table = Table(DOLLS, dice="server")
    assert table.refusal("ready", "red-1", nonce=NONCE, commitment="f" * 64) == (
        "dice.ready",
        "other_commitment",
    )
    table.declare("ready", "red-1", nonce=NONCE)
    assert table.refusal("ready", "red-1", nonce=NONCE) == ("dice.ready", "already_ready")
    assert table.refusal("end_phase") == ("dice.ready", "not_ready")
    assert phase(table.declare("ready", "blue-1", nonce=NONCE)) == "1 red movement"
    assert table.refusal("end_phase", dice=[1]) == ("dice.unused", "server_rolls")
    assert Table(DOLLS).refusal("ready", "red-1", nonce=NONCE) == ("dice.ready", "no_commitment")


@rule("dice.table")
def test_only_a_referee_enters_faces_unless_the_set_up_lets_players():
    assert shot_refusal(duel(DOLLS), by="red-1", dice=[1]) == ("dice.table", "referee_enters_dice")
    assert shoot(duel(DOLLS, players_enter_dice=True), 1, by="red-1")["horn"].hp == 5


@rule("dice.needed", "dice.unused")
@pytest.mark.parametrize(("dice", "broken"), [((6,), "dice.needed"), ((6, 6, 6), "dice.unused")])
def test_the_faces_must_be_just_enough_and_a_refusal_changes_nothing(dice, broken):
    table = duel(HEXES, gun={"ammo": 1})
    with pytest.raises(Refusal) as refused:
        shoot(table, *dice)
    assert (refused.value.rule, table["wolf"].weapons["gun"].ammo) == (broken, 1)
    assert shoot(table, 6, 6)["wolf"].weapons["gun"].ammo == 0


@rule("turn.phase")
@pytest.mark.parametrize(("face", "now"), [(1, "1 red movement"), (2, "1 red action")])
def test_a_phase_stops_waiting_for_a_player_whose_last_unit_is_out(face, now):
    table = Table(DOLLS, red("wolf"), red("cub", player="red-2", hp=2), board="tape")
    table.declare("done", by="red-1")
    assert phase(table.declare("move", unit="cub", facts={"minefields": 1}, dice=[face])) == now


@rule("turn.phase", "rating.counter")
@pytest.mark.parametrize(("finished", "now"), [(["red-1"], "2 blue movement"), ([], "1 red action")])
def test_counter_fire_that_takes_the_last_awaited_unit_ends_the_phase(finished, now):
    table = duel(DOLLS, red("cub"), wolf={"player": "red-2", "hp": 1}, horn={"weapons": ["pistol"]})
    for player in finished:
        table.declare("done", by=player)
    assert phase(shoot(table, 6)) == "1 red action"
    assert phase(table.declare("counter", unit="horn", dice=[1])) == now
