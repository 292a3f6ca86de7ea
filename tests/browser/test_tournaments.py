"""A tournament's pages: the organiser's, the public one, and what teams and referees are shown on it."""

import re
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press, printed_links, upload
from tests.support.client import ORGANISER_TOKEN
from tests.support.tournaments import RemoteTournament, team

ROSTER = "team,player,name,gear\nTerns,Aoi,Alice,pistol\nしゃち隊,蓮,クレオ,飛行\nSkuas,Mio,Dora,\n"


def test_an_organiser_runs_a_tournament_from_entries_to_the_archive(server, visit):
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN)
    fill_in(page, {"Title": "Pier Cup", "Scenario": "Doll carrier battle", "Referee's name": "Mori"})
    press(page, "Create the tournament")

    press(page, "Enter a team")
    dialog = page.get_by_role("dialog")
    fill_in(dialog, {"Team's name": "<b>Gulls</b>"})
    press(dialog, "Add a unit")
    fill_in(dialog, {"Unit's name": "Ace", "Weapon or ability": "Flight"})
    press(dialog, "Add")
    expect(dialog.get_by_role("row", name="Total")).to_contain_text("15 MP")
    answer(page, "Enter a team", "Enter")
    upload(page, "Read a roster file", "teams.csv", ROSTER.encode())
    answer(page, "Enter 3 teams", "Enter")
    press(page.get_by_role("listitem").filter(has_text="Skuas"), "Withdraw")
    answer(page, "Withdraw Skuas", "Withdraw")
    expect(page.get_by_text("Withdrawn")).to_be_visible()
    press(page.get_by_role("listitem").filter(has_text="Terns"), "Change the roster")
    answer(page, "Change the roster", "Save", {"Player's name": "葵"})

    press(page, "Join links")
    press(page, "Add a referee")
    answer(page, "Add a referee", "Add", {"Referee's name": "Sato"})
    links = printed_links(page)
    assert set(links) == {"Mori", "Sato", "<b>Gulls</b>", "Terns", "しゃち隊", "Skuas"}
    path, token = links["Terns"]
    overview = server.get(path, token).json()
    assert (overview["member"], overview["teams"][1]["players"][0]["name"]) == ("terns", "葵")
    press(page.get_by_role("listitem").filter(has_text="Skuas"), "Revoke")
    answer(page, "Revoke the link of Skuas", "Revoke")
    expect(page.get_by_role("button", name="Print 5 slips")).to_be_visible()
    assert server.get(*links["Skuas"]).status_code == 401

    press(page, "Rounds")
    press(page, "Pair round 1")
    answer(page, "Pair round 1", "Publish round 1")
    expect(page.get_by_role("region", name="Round 1").get_by_role("listitem")).to_have_count(2)
    paper = server.create(scenario="doll-carrier-battle", title="On paper")
    press(page, "Attach a match")
    answer(page, "Attach a match", "Attach")
    assert server.get(f"{path}/pairings").json()["rounds"][0]["pairings"][0]["match"] == paper.id

    press(page, "Close the tournament")
    answer(page, "Close the tournament", "End with round 1")
    expect(page.get_by_text("Round 1 of 1")).to_be_visible()
    expect(page.get_by_role("button", name="Pair round")).to_have_count(0)

    press(page, "Export")
    with page.expect_download() as download:
        press(page, "Download")
    with ZipFile(download.value.path()) as archive:
        assert any(paper.id in name for name in archive.namelist())


def test_a_tournament_from_another_server_is_read_only_until_it_is_adopted(server, empty_server, visit):
    cup = RemoteTournament(server, "ab")
    [fixture] = cup.pair()
    page = visit("/organise?tab=files", ORGANISER_TOKEN, at=empty_server)
    upload(page, "Import a file", "cup.zip", cup.get("export", "organiser").content)
    page.get_by_role("link", name="Harbour Cup", exact=True).click()

    press(page, "Adopt")
    expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)
    answer(page, "Adopt", "Adopt")
    press(page, "Join links")
    _, token = printed_links(page)["a"]
    assert empty_server.post(f"{fixture.path}/declarations", token, {"type": "concede"}).status_code == 201


def test_the_public_page_marks_a_disputed_result_and_leads_each_token_to_its_matches(server, visit):
    cup = RemoteTournament(server, title="Breakwater Cup")
    for name in ("Gulls", "Terns", "Skuas", "Auks"):
        cup.commit("teams", team(name.lower(), name=name))
    decided, waiting = cup.pair()
    decided.win(decided.red)
    decided.dispute(2, decided.blue, "A cocked die")

    page = visit("/tournaments", phone=True)
    page.get_by_role("link", name="Breakwater Cup").click()
    leader = page.get_by_role("region", name="Standings").get_by_role("row").nth(1).get_by_role("cell")
    expect(leader).to_contain_text(["1", f"{decided.red.title()}Provisional", "3"])
    expect(page.get_by_text("Buchholz")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    entrant = visit(cup.path, cup.tokens[waiting.red])
    expect(entrant.get_by_text("Your move")).to_be_visible()
    entrant.get_by_role("link", name="Play", exact=True).click()
    expect(entrant).to_have_url(re.compile(f"{waiting.path}/play$"))

    referee = visit(cup.path, cup.tokens["referee"])
    referee.get_by_role("link", name="Open disputes").click()
    expect(referee.get_by_role("heading", level=1)).to_have_text("Open disputes")
    expect(referee.get_by_text(f"{decided.blue.title()} disputes event 2")).to_be_visible()
    referee.get_by_role("link", name="Open the case").click()
    fill_in(referee, {"Reason": " \n "})
    expect(field(referee, "Reason")).to_have_js_property("validationMessage", "Fill this in.")
    fill_in(referee, {"Reason": "It lay flat."})
    press(referee, "Dismiss")
    expect(referee.get_by_role("heading", name="No open disputes")).to_be_visible()
    assert not cup.read("standings")["provisional"]

    press(referee, "Join links")
    press(referee.locator(".join-links li").filter(has_text=decided.red.title()).first, "Reissue")
    expect(referee.get_by_role("dialog")).to_contain_text("A link to the tournament still works")
