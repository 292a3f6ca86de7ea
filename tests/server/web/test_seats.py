from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.event_day import hall_setup
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament


def seat(server, token):
    return body_of(server.http.get("/seat", headers={"Authorization": f"Bearer {token}"}), 200)


def test_a_token_leads_to_its_draft_and_then_to_its_page_of_the_match(server):
    draft = server.post("/drafts", ORGANISER_TOKEN, DUEL | {"private": True}).json()
    path, tokens = f"/matches/{draft['id']}", [draft["tokens"][holder] for holder in ("aoi", "referee")]
    assert [seat(server, token)["page"] for token in tokens] == [f"/drafts/{draft['id']}"] * 2
    server.post(f"/drafts/{draft['id']}/start", ORGANISER_TOKEN)
    assert [seat(server, token)["page"] for token in tokens] == [f"{path}/play", f"{path}/referee"]

    assert not seat(server, tokens[0])["finished"]
    server.post(f"{path}/declarations", tokens[0], {"type": "concede"})
    assert seat(server, tokens[0])["finished"]


def test_a_tape_referee_is_led_to_the_table_a_team_to_its_tournament_and_the_organiser_nowhere(server):
    match, cup = server.create(hall_setup()), RemoteTournament(server, "ab", private=True)
    assert seat(server, match.tokens["referee"])["page"] == f"{match.path}/table"
    team = seat(server, cup.tokens["b"])
    assert (team["page"], team["title"], team["holder"]["id"]) == (cup.path, "Harbour Cup", "b")
    assert seat(server, ORGANISER_TOKEN) is None
