import pytest

from tests.support.tournaments import SCOUT, SETUP, RemoteTournament, team


@pytest.fixture
def cup(server):
    return RemoteTournament(server, "abcd")


def add_player(player_id):
    return {"corrections": [{"type": "add_player", "player": {"id": player_id, "side": "red"}}]}


def test_a_ruling_cannot_give_a_role_to_another_entrants_token(cup):
    match, other = cup.pair()
    match.tokens |= cup.commit("referees", {"id": "late"})["tokens"]
    for ruling in ({"appoint": {"id": other.red}}, add_player(other.red), add_player("late")):
        assert match.post("rulings", {"reason": "Help."} | ruling).status_code == 409
    assert [match.get("", by).json()["role"] for by in (other.red, "late")] == ["spectator"] * 2


def test_a_referee_of_the_tournament_can_be_brought_into_an_earlier_match(cup):
    match, _ = cup.pair()
    match.tokens |= cup.commit("referees", {"id": "late"})["tokens"]
    match.rule(appoint={"id": "late"}, **add_player("friend"))
    assert match.get("", "late").json()["role"] == "referee"


def test_a_late_team_cannot_take_an_id_that_a_ruling_has_given_a_role(cup):
    match, _ = cup.pair()
    match.rule(appoint={"id": "sato"})
    assert cup.post("teams", team("sato")).status_code == 409
    cup.commit("teams", team("kato"))


def test_a_match_in_which_another_entrants_id_has_a_role_cannot_be_attached(server, cup):
    match, other = cup.pair()
    players = [{"id": "x", "side": "red"}, {"id": "y", "side": "blue"}]
    units = [
        SCOUT | {"id": "p", "player": "x", "at": [-1, 0]},
        SCOUT | {"id": "q", "player": "y", "at": [1, 0]},
    ]
    paper = server.create(SETUP, players=players, units=units, referees=[{"id": other.red}])
    attachment = {"round": 1, "red": match.red, "blue": match.blue, "match": paper.id}
    assert cup.post("attachments", attachment).status_code == 409
