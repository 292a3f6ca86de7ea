"""The organiser's buttons that publish or make many writes at once, and reissues whose answers are lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED, QUICK, Careless
from tests.browser.forms import answer, press, printed_links, token_on_show, upload
from tests.browser.test_writes import careless, row_button, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

__all__ = ["careless"]

ENTER, REISSUE = "POST /tournaments/*/teams", "POST /tournaments/*/tokens/*"


@writes(ENTER, REISSUE, "PUT /tournaments/*/privacy", "PUT /matches/*/privacy")
def test_the_organiser_who_reissues_every_link_enters_a_file_and_publishes(empty_server, visit, careless):
    cup = RemoteTournament(empty_server, scenario="doll-carrier-battle", board={}, private=True)
    for team in "ab":
        cup.commit("teams", {"id": team, "units": [{"id": "doll"}]})
    [match] = cup.pair()
    page = visit(f"/organise{cup.path}?tab=links", ORGANISER_TOKEN, at=empty_server, expected=EXPECTED)
    expect(page.locator(".join-links")).to_be_visible()
    organiser = careless(page, empty_server)

    def ended():
        return sum(cup.get("", holder).status_code == 401 for holder in ("referee", "a", "b"))

    bulk = organiser.button("Reissue the 3 that this browser lacks")
    organiser.write(REISSUE, bulk, "Reissue", stored=ended, parts=3)
    members = [empty_server.get(*link).json()["member"] for link in printed_links(page).values()]
    assert members == ["referee", "a", "b"]

    press(page, "Teams")
    upload(page, "Read a roster file", "teams.csv", b"player,name\nTerns,Alice\nSkuas,Bea\n")
    organiser.write(ENTER, "Enter", stored=lambda: len(cup.read("", "organiser")["teams"]), parts=2)

    publish = organiser.button("Publish"), "Publish"
    organiser.write("PUT /tournaments/*/privacy", *publish, stored=lambda: match.get("").is_success)
    page.get_by_role("main").get_by_role("link", name="Organise").click()
    withdraw = organiser.button("Make private"), "Make private"
    organiser.write("PUT /matches/*/privacy", *withdraw, stored=lambda: not match.get("").is_success)
    organiser.write("PUT /matches/*/privacy", *publish, stored=lambda: match.get("").is_success)


@writes("PUT /matches/*/privacy", "PUT /drafts/*")
def test_the_organiser_who_withdraws_from_the_list_and_saves_a_draft_that_ends_links(
    empty_server, visit, careless
):
    server = empty_server
    match = server.create(DUEL)
    draft = server.post("/drafts", ORGANISER_TOKEN, DUEL).json()
    page = visit("/organise", ORGANISER_TOKEN, at=server, expected=EXPECTED)
    organiser, path = careless(page, server), f"/drafts/{draft['id']}"
    withdraw = organiser.button("Make private")
    organiser.write("PUT /matches/*/privacy", withdraw, stored=lambda: not match.get("").is_success)

    page.locator(f"a[href='{path}']").click()
    press(page, "Clear the roster")
    answer(page, "Clear the roster", "Clear the roster")
    save = organiser.button("Save"), "Save and end them"
    organiser.write(
        "PUT /drafts/*", *save, stored=lambda: server.get(path, ORGANISER_TOKEN).json()["revision"]
    )


def test_the_referee_who_reissues_the_link_that_they_are_using(server, visit):
    match = server.create(DUEL)
    page = visit(
        f"{match.path}/referee?tab=links", match.tokens["referee"], expected=[*EXPECTED, "401"], **QUICK
    )
    reissue = row_button(page, "Referee", "Reissue")
    expect(reissue).to_be_visible()
    Careless(page, server, set()).hang_and_drop("POST /matches/*/tokens/*", reissue, "Reissue")
    page.unroute_all()
    page.clock.fast_forward(5000)

    def lose_the_answer(route):
        match.post("tokens/referee", key=route.request.headers["idempotency-key"])
        route.abort()

    page.route("**/tokens/*", lose_the_answer, times=1)
    reissue.click()
    press(page.get_by_role("dialog"), "Reissue")
    with page.expect_event("load"):
        token = token_on_show(page)
    expect(page.locator(".connection")).to_have_text("Live")
    assert [server.get(match.path, each).status_code for each in (match.tokens["referee"], token)] == [
        401,
        200,
    ]


def test_a_reissue_whose_answer_was_lost_never_shows_a_link_that_has_ended_since(server, visit):
    cup = RemoteTournament(server, ["gulls"])
    page = visit(f"/organise{cup.path}?tab=links", ORGANISER_TOKEN, expected=[*EXPECTED, "401"])

    def lose_the_answer(route):
        key = route.request.headers["idempotency-key"]
        cup.post("tokens/gulls", key=key, in_matches=True)
        route.abort()

    def reissue():
        row_button(page, "gulls", "Reissue").click()
        press(page.get_by_role("dialog"), "Reissue")

    page.route("**/tokens/*", lose_the_answer)
    with page.expect_event("requestfailed"):
        reissue()
    page.reload()
    page.unroute("**/tokens/*")
    cup.post("tokens/gulls")
    reissue()
    expect(page.get_by_role("dialog", name="Join link")).to_be_visible()
    assert server.get(cup.path, token_on_show(page)).json()["member"] == "gulls"
