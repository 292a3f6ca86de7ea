"""Pairing by hand, taking a round back, and the comings and goings of teams."""

import hashlib

import pytest

from domain.model.refusal import TournamentRefusal
from domain.tournament import commands
from tests.support.draw import Draw
from tests.support.slips import Hall, refusal
from tests.support.tournaments import team

UNDO = commands.UnpairRound("Wrong teams.")


def played(hall, *rounds):
    for tables in rounds:
        hall.win(table[0] for table in hall.pair(*tables.split()))
    return hall


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ("ba cd", "rematch"),
        ("ac", "teams_left_out"),
        ("ac ad", "team_paired_twice"),
        ("aa cd", "team_paired_twice"),
        ("ac bz", "unknown_team"),
        ("ac be", "team_sits_out"),
    ],
)
def test_a_round_by_hand_must_still_be_a_swiss_round(tables, cause):
    hall = played(Hall("abcde"), "ab cd")
    hall.decide(commands.SitOut("e", (2,)))
    assert refusal(hall.pair, *tables.split()) == cause


def test_the_preview_warns_of_a_round_that_leaves_two_triangles():
    # After the third of these, a, c and e have only each other left, and three can't be paired.
    hall = played(Hall("abcdef", rounds=4), "ab cd ef", "da fc be")
    assert hall.warnings("af", "cb", "ed") == [("rounds_at_risk",)]
    assert hall.warnings() == []


def test_the_preview_warns_of_an_unfair_bye_a_third_side_and_teams_kept_apart():
    hall = played(Hall("abcde"), "ab cd", "ae db")
    hall.win("d", forfeit=True)
    hall.decide(commands.KeepApart(("c", "a")))
    assert hall.warnings("ac", "be") == [
        ("bye_after_forfeit", "d"),
        ("kept_apart", "a", "c"),
        ("third_side_running", "a"),
    ]
    assert hall.warnings("da", "bc") == [("second_bye", "e")]


def test_the_preview_warns_that_pairing_ahead_starts_deadlines():
    hall = Hall("abcd", "round_robin", setup={"deadline": {"phase_s": 3600}})
    winners = [table[0] for table in hall.pair()]
    assert hall.warnings() == [("deadlines_start",)]
    hall.win(winners)
    assert hall.warnings() == []


def test_teams_kept_apart_meet_only_by_hand_or_once_that_is_lifted():
    hall = Hall("ab")
    hall.decide(commands.KeepApart(("a", "b")))
    assert refusal(hall.pair) == "only_separations_left"
    assert hall.pair("ba") == ["ba"]
    hall.decide(UNDO)
    hall.decide(commands.KeepApart(("b", "a"), apart=False))
    assert (hall.pair(), hall.verifies()) == (["ab"], True)
    assert refusal(Hall("ab", "round_robin").decide, commands.KeepApart(("a", "b"))) == "meetings_are_fixed"


def test_a_round_with_play_is_named_before_it_is_taken_back_and_then_counts_for_nothing():
    draw = Draw("abcd")
    first, second = draw.pair()
    draw.finish(first, first.red)
    with pytest.raises(TournamentRefusal) as raised:
        draw.decide(UNDO)
    assert (raised.value.cause, raised.value.details) == ("round_has_play", {"matches": "a vs c"})
    draw.decide(commands.UnpairRound("Wrong teams.", despite_play=True))
    assert [row.points for row in draw.standings.rows] == [0] * 4
    assert (draw.tournament.matches, refusal(draw.decide, UNDO)) == (
        (first.match, second.match),
        "round_not_paired",
    )

    assert [pairing.teams for pairing in draw.pair()] == [first.teams, second.teams]
    draw.decide(commands.AttachMatch(1, first.red, first.blue, first.match))
    assert (draw.standings.rows[0].points, Hall.verifies(draw)) == (3, True)


def test_taking_back_round_1_opens_a_round_robin_again():
    hall = Hall("abc", "round_robin")
    hall.pair()
    assert refusal(hall.decide, commands.RemoveTeam("a")) == "team_has_been_paired"
    hall.decide(UNDO)
    hall.decide(commands.RemoveTeam("a"))
    for late in "ade":
        hall.enter({"id": late, "units": []})
    assert (hall.tournament.active, len(hall.pair()), hall.verifies()) == (list("bcade"), 2, True)


def test_a_removed_teams_id_stays_taken_if_it_has_had_a_match():
    draw = Draw("ab")
    draw.pair()
    draw.decide(UNDO)
    draw.decide(commands.RemoveTeam("a"))
    assert ([row.team for row in draw.standings.rows], refusal(draw.enter, team("a"))) == (["b"], "id_in_use")


def test_a_team_returns_only_if_it_left_and_still_has_a_place():
    hall = Hall("abcd", "round_robin")
    assert refusal(hall.decide, commands.ReturnTeam("d")) == "team_has_not_withdrawn"
    hall.decide(commands.WithdrawTeam("d"))
    hall.pair()
    assert refusal(hall.decide, commands.ReturnTeam("d")) == "entries_closed"


def test_sitting_out_is_for_rounds_to_come_and_can_be_called_off():
    hall = played(Hall("abcd", rounds=3), "ab cd")
    assert refusal(hall.decide, commands.SitOut("a", (1,))) == "round_is_paired"
    assert refusal(hall.decide, commands.SitOut("a", (4,))) == "all_rounds_paired"
    hall.decide(commands.SitOut("a", (2, 3)))
    played(hall, "bc")
    hall.decide(commands.SitOut("a", ()))
    assert (hall.tournament.absences, len(hall.pair()), hall.row("a").points) == ({"a": (2,)}, 2, 3)


def test_a_random_first_round_follows_from_the_record():
    hall = Hall("abcdefgh", first_round="random")
    head = hall.tournament.hash
    order = sorted("abcdefgh", key=lambda team: hashlib.sha256(f"{head}:{team}".encode()).hexdigest())
    assert list(map(set, hall.pair())) == [{order[place], order[place + 4]} for place in range(4)]
    assert (hall.events[-1].event.draw, hall.verifies()) == (tuple(order), True)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"system": "knockout", "rounds": 3}, "knockout_has_no_rounds"),
        ({"system": "knockout", "top_cut": 4}, "knockout_has_no_rounds"),
        ({"points": {"win": 1, "draw": 2}}, "points_out_of_order"),
        ({"tie_breaks": ["buchholz", "buchholz"]}, "tie_break_twice"),
        ({"tie_breaks": ["carrier_damage"]}, "no_carriers"),
    ],
)
def test_settings_that_make_no_sense_are_refused(sheet, cause):
    assert refusal(Draw, sheet=sheet) == cause
