from collections import Counter
from itertools import combinations
from random import Random
from string import ascii_lowercase

import pytest

from domain.model.refusal import TournamentRefusal
from domain.tournament.commands import WithdrawTeam
from tests.support.draw import Draw
from tests.support.tournaments import team


def pairs(pairings):
    return {"".join(sorted(pairing.teams)) for pairing in pairings}


def red_less_blue(draw):
    balance = Counter(pairing.red for pairing in draw.tournament.pairings)
    balance.subtract(pairing.blue for pairing in draw.tournament.pairings)
    return balance.values()


def play_round(draw, winner=min):
    pairings = draw.pair()
    for pairing in pairings:
        draw.finish(pairing, winner(pairing.red, pairing.blue))
    return pairings


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 9])
def test_in_a_round_robin_all_meet_once_with_colours_as_even_as_can_be(size):
    teams = ascii_lowercase[:size]
    draw = Draw(teams, "round_robin")
    for _ in range(size if size % 2 else size - 1):
        draw.pair()
    assert sorted("".join(sorted(p.teams)) for p in draw.tournament.pairings) == [
        a + b for a, b in combinations(teams, 2)
    ]
    assert {abs(balance) for balance in red_less_blue(draw)} == {0 if size % 2 else 1}
    assert [row.byes for row in draw.standings.rows] == [size % 2] * size
    with pytest.raises(TournamentRefusal, match="all_rounds_paired"):
        draw.pair()


def test_a_round_robin_keeps_its_schedule_and_gives_byes_against_a_withdrawn_team():
    draw = Draw("abcd", "round_robin")
    assert pairs(draw.pair()) == {"ad", "bc"}
    draw.decide(WithdrawTeam("d"))
    assert pairs([*draw.pair(), *draw.pair()]) == {"ab", "ac"}
    assert sorted(team for paired in draw.tournament.rounds for team in paired.byes) == ["b", "c"]
    with pytest.raises(TournamentRefusal, match="entries_closed"):
        draw.enter(team("e"))


def test_swiss_starts_top_half_against_bottom_half_and_then_pairs_winners():
    draw = Draw("abcdefgh")
    assert pairs(play_round(draw)) == {"ae", "bf", "cg", "dh"}
    assert all(pairing.teams <= set("abcd") or pairing.teams <= set("efgh") for pairing in draw.pair())
    assert set(red_less_blue(draw)) == {0}


@pytest.mark.parametrize(("size", "rounds"), [(5, 3), (9, 5), (12, 6), (17, 5)])
def test_swiss_has_no_rematch_no_second_bye_and_fair_colours_whatever_the_results(size, rounds):
    draw, chance = Draw(ascii_lowercase[:size]), Random(size)
    for _ in range(rounds):
        play_round(draw, lambda *teams: chance.choice([*teams, None]))
    assert len(pairs(draw.tournament.pairings)) == rounds * (size // 2)
    assert max(row.byes for row in draw.standings.rows) == size % 2
    assert max(map(abs, red_less_blue(draw))) <= 2


@pytest.mark.parametrize(("rules", "bye"), [(1, "d"), (2, "c")])
def test_a_win_by_forfeit_keeps_a_team_from_the_bye(rules, bye):
    draw = Draw("abcde", rules=rules)
    for pairing in draw.pair():
        draw.finish(pairing, "d" if "d" in pairing.teams else "c", forfeit="d" in pairing.teams)
    for loser in "ab":
        draw.decide(WithdrawTeam(loser))
    draw.pair()
    assert draw.tournament.rounds[-1].byes == (bye,)


def test_swiss_says_so_when_only_rematches_are_left():
    draw = Draw("abcd")
    for _ in range(3):
        play_round(draw)
    with pytest.raises(TournamentRefusal, match="only_rematches_left"):
        draw.pair()


def test_swiss_takes_latecomers_and_leaves_out_those_who_withdraw():
    draw = Draw("abcd")
    play_round(draw)
    draw.decide(WithdrawTeam("a"))
    draw.enter(team("e"))
    assert {team for pairing in draw.pair() for team in pairing.teams} == set("bcde")


def test_a_pairing_on_a_disputed_result_must_be_asked_for_and_records_what_it_used():
    draw = Draw("abcd")
    first, second = play_round(draw)
    draw.dispute(first)
    with pytest.raises(TournamentRefusal, match="results_disputed"):
        draw.pair()
    draw.pair(despite_disputes=True)
    used = [(result.match, result.hash, result.provisional) for result in draw.events[-1].event.results]
    assert used == [(p.match, draw.matches[p.match].hash, p is first) for p in (first, second)]


def test_one_team_cannot_be_paired():
    with pytest.raises(TournamentRefusal, match="too_few_teams"):
        Draw("a").pair()
