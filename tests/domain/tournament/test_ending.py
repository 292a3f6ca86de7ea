import pytest

from domain.tournament.commands import WithdrawTeam
from domain.tournament.objection import Objection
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
    with pytest.raises(Objection, match="only_rematches_left"):
        draw.pair()


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_an_event_is_finished_when_all_teams_but_one_have_withdrawn(system):
    draw = Draw("abcd", system, rounds=3)
    play_a_round(draw)
    for leaver in "abc":
        draw.decide(WithdrawTeam(leaver))
    assert draw.standings.finished
