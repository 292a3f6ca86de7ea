import pytest

from domain.model.corrections import SetUnit
from domain.model.rulings import Ruling
from domain.tournament.commands import WithdrawTeam
from domain.tournament.ending import last_round
from tests.support.draw import Draw


def round_robin(teams, *wins):
    """Each of `wins` is a winner and a loser. The other matches are drawn."""
    draw = Draw(teams, "round_robin")
    while len(draw.tournament.rounds) != last_round(draw.tournament):
        for pairing in draw.pair():
            draw.finish(pairing, next((win[0] for win in wins if set(win) == pairing.teams), None))
    return draw


def table(draw):
    return [(row.rank, row.team, row.points, *row.tie_breaks.values()) for row in draw.standings.rows]


def test_a_round_robin_tie_goes_to_the_winner_between_them():
    draw = round_robin("abcd", "ba", "ac", "ad", "bc", "db", "cd")
    # Points, head to head, Sonneborn-Berger, kill difference.
    assert table(draw) == [
        (1, "b", 6, 3, 3 * 6 + 3 * 3, 0),
        (2, "a", 6, 0, 3 * 3 + 3 * 3, 0),
        (3, "c", 3, 3, 3 * 3, 0),
        (4, "d", 3, 0, 3 * 6, 0),
    ]
    assert draw.standings.finished


def test_teams_that_nothing_parts_share_a_rank():
    assert [row[:3] for row in table(round_robin("abc", "ac", "bc"))] == [
        (1, "a", 7),
        (1, "b", 7),
        (3, "c", 3),
    ]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (1, [(1, "c", 6, 3, 9, 0), (2, "b", 3, 3 + 6, 9, 0), (3, "a", 3, 3, 0, 0)]),
        (2, [(1, "c", 6, 6 + 3, 18 + 9, 0), (2, "b", 3, 3 + 6, 9, 0), (3, "a", 3, 3 + 3, 9, 0)]),
    ],
)
def test_a_swiss_tie_goes_to_the_stronger_opponents_and_a_bye_is_a_game_against_an_equal(rules, expected):
    draw = Draw("abc", rules=rules)
    [first] = draw.pair()
    draw.finish(first, "b")
    [second] = draw.pair()
    draw.finish(second, "c")
    # c had a bye and beat b, who had beaten a, who then had the bye.
    assert table(draw) == expected


@pytest.mark.parametrize(("rules", "points"), [(1, [3 + 2, 3 + 2, 3 + 2, 0]), (2, [2, 2, 2, 0])])
def test_one_who_leaves_a_round_robin_before_half_way_counts_for_nobody(rules, points):
    draw = Draw("abcd", "round_robin", rules=rules)
    for number in range(3):
        for pairing in draw.pair():
            draw.finish(pairing, min(pairing.teams) if "d" in pairing.teams else None)
        if number == 0:
            draw.decide(WithdrawTeam("d"))
    assert [row.points for row in draw.standings.rows] == points
    assert [row.unranked for row in draw.standings.rows] == [False, False, False, rules == 2]


def test_kills_are_the_last_tie_break():
    draw = Draw("ab")
    [pairing] = draw.pair()
    draw.play(pairing, Ruling(reason="Sunk.", corrections=(SetUnit("a-scout", out=True),)))
    draw.finish(pairing, None)
    assert table(draw) == [(1, "b", 1, 1, 1, 1), (2, "a", 1, 1, 1, -1)]


def test_a_forfeit_with_no_winner_is_a_loss_for_both():
    draw = Draw("ab")
    draw.finish(*draw.pair(), winner=None, forfeit=True)
    assert [(row.points, row.losses, row.played, row.forfeits) for row in draw.standings.rows] == [
        (0, 1, 1, 1)
    ] * 2


def test_a_disputed_result_counts_but_keeps_the_event_from_finishing():
    draw = Draw("ab", rounds=1)
    [pairing] = draw.pair()
    draw.finish(pairing, "a")
    draw.dispute(pairing)
    assert (table(draw)[0][:3], draw.standings.provisional, draw.standings.finished) == (
        (1, "a", 3),
        True,
        False,
    )
