import pytest

from domain.model.refusal import TournamentRefusal
from domain.tournament.commands import Close, PairRound, WithdrawTeam
from tests.support.draw import Draw


def play_a_round(draw):
    for pairing in draw.pair():
        assert not draw.standings.finished
        draw.finish(pairing, pairing.red)


@pytest.mark.parametrize("teams", ["ab", "abc", "abcd", "abcde", "abcdef", "abcdefg"])
def test_a_swiss_event_is_finished_exactly_when_only_rematches_are_left(teams):
    draw = Draw(teams, rounds=10)
    while not draw.standings.finished:
        play_a_round(draw)
    with pytest.raises(TournamentRefusal, match="only_rematches_left"):
        draw.pair()


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_an_event_is_finished_when_all_teams_but_one_have_withdrawn(system):
    draw = Draw("abcd", system, rounds=3)
    play_a_round(draw)
    for leaver in "abc":
        draw.decide(WithdrawTeam(leaver))
    assert draw.standings.finished


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_a_closed_event_is_finished_when_its_results_are_in_and_takes_no_more_rounds(system):
    draw = Draw("abcd", system)
    with pytest.raises(TournamentRefusal, match="no_round_paired"):
        draw.decide(Close())
    pairings = draw.pair()
    draw.decide(Close())
    for pairing in pairings:
        assert not draw.standings.finished
        draw.finish(pairing, pairing.red)

    assert draw.standings.finished
    for command in (PairRound(), Close()):
        with pytest.raises(TournamentRefusal, match="all_rounds_paired"):
            draw.decide(command)
