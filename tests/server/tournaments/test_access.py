"""What publishing a tournament takes along, and how far the end of a token reaches."""

import pytest

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.tournaments import RemoteTournament

AS_ORGANISER = {"Authorization": f"Bearer {ORGANISER_TOKEN}"}


def matches_of(cup):
    answer = cup.client.http.get(f"/organise{cup.path}/matches", headers=AS_ORGANISER)
    return {match["id"]: match for match in body_of(answer, 200)}


def withdrawn(cup):
    return {match_id for match_id, match in matches_of(cup).items() if match["withdrawn"]}


def publish(cup, **fields):
    body = {"private": False, **fields}
    return cup.client.request("PUT", f"{cup.path}/privacy", ORGANISER_TOKEN, json=body)


def test_a_match_that_was_withdrawn_by_itself_is_known_and_can_be_left_private(server):
    cup = RemoteTournament(server, "abcd")
    secret, other = cup.pair()
    secret.set_private(True)
    for _ in range(2):
        cup.set_private(True)
        assert withdrawn(cup) == {secret.id}

    assert publish(cup, matches=[other.id]).json() == {"private": False}
    assert [each.get("").status_code for each in (cup, other, secret)] == [200, 200, 404]
    publish(cup)
    assert secret.get("").status_code == 200
    cup.set_private(True)
    assert withdrawn(cup) == set()


def test_a_list_that_names_another_tournaments_match_publishes_nothing(server):
    cup, stray = RemoteTournament(server, "ab", private=True), server.create(private=True)
    [own] = cup.pair()
    refused = publish(cup, matches=[own.id, stray.id])
    assert (refused.status_code, stray.id in refused.json()["detail"]) == (404, True)
    assert publish(cup, matches=["ours"]).status_code == 400
    publish(cup, matches=[])
    assert [each.get("").status_code for each in (cup, own, stray)] == [200, 404, 404]


@pytest.mark.parametrize("private", [True, False])
def test_an_attached_match_is_withdrawn_only_if_it_was_private_before(server, private):
    cup = RemoteTournament(server, "ab", private=True)
    [own] = cup.pair()
    paper = server.create(scenario="hex-skirmish", private=private)
    cup.commit("attachments", {"round": 1, "red": own.blue, "blue": own.red, "match": paper.id})
    assert withdrawn(cup) == ({paper.id} if private else set())
    listed = [(match["id"], match["red"], match["counts"]) for match in matches_of(cup).values()]
    assert listed == [(own.id, own.red, False), (paper.id, own.blue, True)]


def test_a_withdrawn_match_is_still_known_when_its_tournament_is_imported_as_private(server, empty_server):
    cup = RemoteTournament(server, "abcd")
    secret, _ = cup.pair()
    secret.set_private(True)
    archive = cup.get("export", "organiser").content
    empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=archive, params={"private": True})
    cup.client = empty_server
    assert [match["private"] for match in matches_of(cup).values()] == [True, True]
    assert withdrawn(cup) == {secret.id}


def test_the_preview_of_the_public_standings_is_what_spectators_then_see(server):
    cup = RemoteTournament(server, "abcde", spectator_delay_s=600)
    won, playing = cup.pair()
    won.win(won.blue)
    won.dispute(2, won.red)
    for private in ([], [won], [playing], [won, playing]):
        body = {"private": [match.id for match in private]}
        preview = server.http.post(f"/organise{cup.path}/public-standings", headers=AS_ORGANISER, json=body)
        for match in (won, playing):
            match.set_private(match in private)
        assert preview.json() == cup.read("standings")
        assert cup.points()[won.blue] == (0 if won in private else 3)


@pytest.mark.parametrize("method", ["POST", "DELETE"])
def test_tokens_for_single_matches_end_with_the_tournaments_only_when_asked(server, method):
    [match], [elsewhere] = (
        (cup := RemoteTournament(server, "ab")).pair(),
        RemoteTournament(server, "ab").pair(),
    )
    holders = [(match, "a"), (match, "a-pilot"), (match, "referee"), (match, "b-pilot"), (elsewhere, "a")]
    issued = [(at, at.post(f"tokens/{holder}", by="organiser").json()["token"]) for at, holder in holders]

    def alive_after(holder, **params):
        server.request(method, f"{cup.path}/tokens/{holder}", ORGANISER_TOKEN, params=params)
        assert cup.get("", holder).status_code == 401
        return [server.get(at.path, token).is_success for at, token in issued]

    assert alive_after("a") == [True] * 5
    assert alive_after("a", in_matches=True) == [False, False, True, True, True]
    assert alive_after("referee", in_matches=True) == [False, False, False, True, True]
