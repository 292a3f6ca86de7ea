"""Slips from the desk and from teams, and how they stand beside a recorded match."""

import pytest

from domain.tournament import commands
from domain.tournament.decide import decide
from tests.support.draw import Draw, new_id
from tests.support.slips import Hall, refusal

RED, BLUE = {"winner": "red"}, {"winner": "blue"}


@pytest.fixture
def hall():
    hall = Hall("abc")
    assert hall.pair() == ["ab"]
    return hall


@pytest.mark.parametrize(
    ("reports", "points", "provisional"),
    [
        ([("a", RED)], (0, 0), False),
        ([("a", RED), ("a", RED)], (0, 0), False),
        ([("a", RED), ("b", RED)], (3, 0), False),
        ([("a", RED), ("b", BLUE)], (0, 0), False),
        ([("a", RED), ("b", None), ("a", None)], (0, 0), False),
        ([("a", RED), ("b", BLUE), ("referee", BLUE)], (0, 3), False),
        ([("a", RED), ("b", RED), ("b", BLUE)], (3, 0), True),
        ([("a", RED), ("b", RED), ("b", BLUE), ("a", BLUE)], (3, 0), True),
        ([("a", RED), ("b", RED), ("b", None), ("a", None)], (3, 0), True),
        ([("referee", RED), ("b", BLUE)], (3, 0), True),
        ([("referee", RED), ("b", BLUE), ("b", RED)], (3, 0), False),
        ([("referee", RED), ("b", BLUE), ("a", BLUE)], (3, 0), True),
        ([("referee", RED), ("referee", None)], (0, 0), False),
        ([("referee", RED), ("referee", None), ("a", BLUE), ("b", BLUE)], (0, 3), False),
    ],
)
def test_a_slip_counts_from_a_referee_or_from_both_teams(hall, reports, points, provisional):
    for by, slip in reports:
        hall.report(hall.tables[0], slip, by)
    assert ((hall.row("a").points, hall.row("b").points), hall.standings.provisional) == (points, provisional)
    assert hall.verifies()


def test_a_disputed_slip_holds_up_the_next_round(hall):
    hall.win("a")
    hall.report(hall.tables[0], BLUE, "b")
    assert refusal(hall.pair) == "results_disputed"
    assert len(hall.pair(despite_disputes=True)) == 1


def test_a_slip_that_cant_be_right_is_refused(hall):
    [table] = hall.tables
    assert refusal(hall.report, table, RED, "c") == "not_their_result"
    assert refusal(hall.report, table, RED | {"carrier_hp": {"red": 100, "blue": 0}}) == "too_much_carrier_hp"
    for number, red, blue, cause in ((1, "b", "a", "sides_swapped"), (2, "a", "b", "no_such_pairing")):
        sheet = commands.ResultSheet(number, red, blue, None)
        assert refusal(hall.decide, commands.ReportResult("referee", sheet)) == cause
    for _ in range(5):
        hall.report(table, RED, "a")
    assert refusal(hall.report, table, RED, "a") == "too_many_reports"


def test_a_slip_counts_in_place_of_a_match_but_never_overrules_one_that_has_ended():
    draw = Draw("ab")
    draw.pair()
    [table] = draw.tournament.pairings
    Hall.report(draw, table, BLUE)
    draw.finish(table, "a")
    assert draw.standings.rows[0].team == "b"
    Hall.report(draw, table, None)
    assert (draw.standings.rows[0].team, refusal(Hall.report, draw, table, BLUE)) == (
        "a",
        "result_is_recorded",
    )


def test_a_stopped_timer_keeps_what_was_left(hall):
    assert refusal(hall.decide, commands.SetTimer()) == "no_timer"
    hall.decide(commands.SetTimer(3000))
    stop = commands.SetTimer(running=False)
    assert decide(hall.tournament, stop, "2025-01-01T00:10:00.000Z", {}, new_id).event.seconds == 2400
    assert decide(hall.tournament, stop, "2025-01-01T01:00:00.000Z", {}, new_id).event.seconds == 0
    hall.decide(commands.UnpairRound("Wrong."))
    assert (hall.tournament.timer, refusal(hall.decide, commands.SetTimer(60))) == (None, "round_not_paired")
