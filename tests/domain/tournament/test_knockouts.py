"""Knockouts and top cuts, and a result that is overturned after its winner has played on."""

import pytest

from domain.tournament import commands
from domain.tournament.ending import last_round
from domain.tournament.systems.knockout import Overturned
from tests.support.draw import Draw
from tests.support.slips import Hall, refusal

UNDO = commands.UnpairRound("Overturned.", despite_play=True)


def test_top_seeds_get_the_byes_and_teams_out_at_one_stage_share_a_rank():
    hall = Hall("abcdef", "knockout")
    assert (hall.pair(), hall.tournament.rounds[0].byes) == (["de", "cf"], ("a", "b"))
    assert (last_round(hall.tournament), refusal(hall.pair)) == (3, "matches_unfinished")
    assert refusal(hall.enter, {"id": "g", "units": []}) == "entries_closed"
    hall.win("ec")
    assert [tie.teams for tie in hall.standings.bracket.stages[1].ties] == [["a", "e"], ["b", "c"]]
    assert hall.pair() == ["ae", "bc"]
    hall.win("eb")
    assert hall.pair() == ["be"]
    assert not hall.standings.finished
    hall.win("e")
    assert hall.order == [(1, "e"), (2, "b"), (3, "a"), (3, "c"), (5, "d"), (5, "f")]
    assert (hall.standings.finished, refusal(hall.pair), hall.verifies()) == (True, "all_rounds_paired", True)


@pytest.mark.parametrize(
    ("rule", "slip", "champion"),
    [
        ("score", {"kills": {"red": 0, "blue": 1}, "carrier_hp": {"red": 99, "blue": 1}}, "b"),
        ("score", {"carrier_hp": {"red": 50, "blue": 51}}, "b"),
        ("score", {}, "a"),
        ("score", {"forfeit": True}, "a"),
        ("seed", {"kills": {"red": 0, "blue": 5}}, "a"),
    ],
)
def test_a_draw_is_settled_in_the_stated_way(rule, slip, champion):
    hall = Hall("ab", "knockout", drawn_ties=rule)
    hall.pair()
    hall.report(hall.tables[0], {"winner": None, **slip})
    assert hall.order[0] == (1, champion)


def test_whoever_would_meet_a_team_that_has_left_goes_on():
    hall = Hall("abcd", "knockout")
    hall.pair()
    hall.win("ab")
    hall.decide(commands.WithdrawTeam("a"))
    assert (hall.pair(), hall.tournament.rounds[-1].byes) == ([], ("b",))
    assert (hall.order[:2], hall.standings.finished, hall.verifies()) == ([(1, "b"), (2, "a")], True, True)


def test_nobody_goes_on_from_a_tie_that_neither_team_came_to():
    hall = Hall("abcde", "knockout")
    for team in "ade":  # The first seed has a bye anyway.
        hall.decide(commands.SitOut(team, (1,)))
    assert (hall.pair(), hall.pair(), hall.tournament.rounds[-1].byes) == ([], ["bc"], ("a",))
    hall.win("b")
    hall.pair()
    hall.win("a")
    assert (hall.order, hall.verifies()) == ([(1, "a"), (2, "b"), (3, "c"), (4, "d"), (4, "e")], True)


@pytest.mark.parametrize("ending", [commands.Close(), commands.PairRound(cut=True)])
def test_a_round_robin_that_was_cut_short_goes_by_the_matches_that_it_had(ending):
    hall = Hall("abcdefgh", "round_robin", top_cut=2)
    for _ in range(3):
        hall.win(min(table) for table in hall.pair())
    hall.decide(ending)
    hall.decide(commands.WithdrawTeam("a"))
    assert (hall.row("a").points, hall.row("a").unranked) == (9, False)


def test_only_sides_and_tables_of_a_bracket_can_be_changed():
    hall = Hall("abcd", "knockout")
    assert refusal(hall.pair, "ab", "cd") == "meetings_are_fixed"
    assert hall.pair("cb", "ad") == ["cb", "ad"]
    assert hall.verifies()


@pytest.fixture
def overturned():
    """a beat h and played on, and then the result went to h."""
    hall = Hall("abcdefgh", "knockout")
    hall.pair()
    hall.win("abcd")
    assert hall.pair() == ["ad", "bc"]
    hall.win("ab")
    hall.win("h", number=1)
    return hall


def test_an_overturned_result_stops_the_bracket_and_changes_nothing_by_itself(overturned):
    table = overturned.standings
    assert (table.bracket.overturned, table.provisional) == ([Overturned(2, "a", "h", False)], True)
    assert table.bracket.stages[2].ties[0].teams == ["a", "b"]
    assert refusal(overturned.pair) == "advance_overturned"
    assert refusal(overturned.decide, commands.UpholdAdvance(2, "b", "No.")) == "nothing_to_uphold"


def test_the_organiser_can_let_the_place_stand(overturned):
    overturned.decide(commands.UpholdAdvance(2, "a", "Too late."))
    assert overturned.pair() == ["ab"]
    overturned.win("a")
    assert (overturned.order[0], overturned.standings.finished) == ((1, "a"), True)
    assert overturned.verifies()


def test_the_organiser_can_pair_the_stage_again(overturned):
    overturned.decide(UNDO)
    assert (overturned.pair(), overturned.standings.bracket.overturned) == (["dh", "bc"], [])
    assert overturned.verifies()


def test_an_overturned_result_that_changes_the_cut_is_put_to_the_organiser_too():
    hall = Hall("abcd", rounds=1, top_cut=2)
    assert (last_round(hall.tournament), hall.pair()) == (2, ["ac", "db"])
    hall.win("ab")
    assert hall.pair() == ["ab"]
    hall.win("b")
    hall.decide(commands.WithdrawTeam("a"))
    assert hall.standings.finished
    hall.win("d", number=1)
    assert hall.standings.bracket.overturned == [Overturned(2, "b", "d", False)]
    assert (hall.order[0], hall.standings.finished) == ((1, "b"), False)


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_a_cut_can_come_early_and_be_taken_back(system):
    hall = Hall("abcdef", system, top_cut=2)
    assert refusal(hall.pair, cut=True) == "no_cut_to_make"
    hall.pair()
    hall.win(table.red for table in hall.tables)
    assert (len(hall.pair(cut=True)), last_round(hall.tournament)) == (1, 2)
    hall.decide(UNDO)
    assert len(hall.pair()) == 3
    assert hall.verifies()


def test_a_cut_follows_a_round_robin_of_recorded_matches():
    draw = Draw("abc", "round_robin", sheet={"top_cut": 2})
    for _ in range(3):
        [pairing] = draw.pair()
        draw.finish(pairing, max(pairing.teams))
    [final] = draw.pair()
    draw.finish(final, "b")
    assert (final.red, [row.team for row in draw.standings.rows]) == ("c", ["b", "c", "a"])
    assert Hall.verifies(draw)
