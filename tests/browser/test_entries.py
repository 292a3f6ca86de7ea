"""Choosing a tournament's format, and entering teams that have no roster or another's name."""

from playwright.sync_api import expect

from domain.tournament.systems.knockout import Knockout
from domain.tournament.systems.round_robin import RoundRobin
from domain.tournament.systems.swiss import Swiss
from tests.browser.forms import answer, field, fill_in, press, upload
from tests.browser.test_writes import row_button
from tests.support.client import ORGANISER_TOKEN
from tests.support.tournaments import RemoteTournament

NAMESAKE = "A second team of this name?"


def test_the_form_offers_and_sends_only_what_the_system_and_the_scenario_can_take(server, visit):
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN, expected=["422"])
    expect(field(page, "Title")).to_be_visible()
    known = page.evaluate(
        """async () => {
          const main = document.querySelector("script[src$='/main.js']").src;
          return { ...(await import(new URL("../../organising/systems.js", main))) };
        }"""
    )
    assert known["SYSTEMS"] == {
        name: {
            "isScheduled": rules.is_scheduled,
            "isBracket": rules is Knockout,
            "tieBreaks": list(rules.usual_tie_breaks),
        }
        for name, rules in {"swiss": Swiss, "round_robin": RoundRobin, "knockout": Knockout}.items()
    }

    drawn = "A drawn knockout match goes to"
    expect(field(page, drawn)).to_be_hidden()
    fill_in(page, {"Title": "Pier Cup", "Rounds": 3, "Top cut": 4, drawn: "The better seed"})
    page.get_by_text("Points and tie-breaks").click()
    fill_in(page, {"Draw": 5, "Tie-break 1": "Kill difference", "Tie-break 4": "Carrier damage"})
    fill_in(page, {"Tie-break 2": "None", "Scenario": "Hex skirmish", "System": "Knockout"})
    expect(field(page, "Tie-break 1")).not_to_contain_text("Carrier damage")
    expect(field(page, "Top cut")).to_have_count(0)
    page.reload()
    press(page, "Create the tournament")
    expect(page.get_by_role("alert")).to_have_text(
        "A win must be worth more points than a loss, and a draw must lie between them."
    )
    fill_in(page, {"Win": 10, "Seeds": "By a random draw"})
    press(page, "Create the tournament")

    expect(page.get_by_role("heading", level=1)).to_have_text("Pier Cup")
    path = page.url.partition("/organise")[2]
    cup = server.get(path).json()
    assert (cup["tournament"]["system"], cup["top_cut"]) == ("knockout", None)
    assert (cup["drawn_ties"], cup["first_round"]) == ("seed", "random")
    assert cup["points"] == {"win": 10, "draw": 5, "loss": 0, "bye": 10}
    assert server.get(f"{path}/standings").json()["tie_breaks"] == ["kill_difference", "buchholz"]


def test_a_second_team_of_one_name_is_queried_however_it_comes(server, visit):
    cup = RemoteTournament(server, scenario="doll-carrier-battle", board={})
    page = visit(f"/organise{cup.path}", ORGANISER_TOKEN)
    rows = page.locator(".entries li")

    def add(name):
        field(page, "A team with no roster").select_text()
        page.keyboard.type(f"{name}\n")

    def teams():
        return [(team["name"], len(team["units"])) for team in cup.read("")["teams"]]

    add("Sea Gulls")
    expect(rows).to_contain_text(["hands in slips"])
    expect(field(page, "A team with no roster")).to_be_focused()
    add("ＳＥＡgulls")
    answer(page, NAMESAKE, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was stored")
    press(page, "Enter a team")
    answer(page, "Enter a team", "Enter", {"Team's name": "Terns"})
    row_button(page, "Terns", "Change the roster").click()
    fill_in(page.get_by_role("dialog"), {"Team's name": "sea gulls"})
    press(page, "Save")
    answer(page, NAMESAKE, "Use the name anyway")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert teams() == [("Sea Gulls", 0), ("sea gulls", 0)]

    add("Skuas")
    expect(rows).to_have_count(3)
    sheet = "team,player,name\nSEAGULLS,Aoi,Alice\nskuas,Ren,Bea\nAuks,Mio,Cleo\nAUKS,Sam,Fay\n"
    upload(page, "Read a roster file", "teams.csv", sheet.encode())
    dialog = page.get_by_role("dialog")
    press(dialog, "Enter")
    expect(field(dialog, "SEAGULLS")).to_be_focused()
    fill_in(dialog, {"SEAGULLS": "Leave it out", "skuas": "Another team: enter it too"})
    expect(dialog).to_contain_text("New: Auks, skuas")
    press(dialog, "Enter")
    expect(rows).to_have_count(5)
    assert teams()[2:] == [("Skuas", 0), ("Auks", 2), ("skuas", 1)]

    sheet = "Email Address,Player,Unit 1,Unit 2\na@example.org,Yuki,Dora,\nb@example.org,ＹＵＫＩ,Edith,\n"
    upload(page, "Read a roster file", "people.csv", sheet.encode())
    expect(dialog).to_contain_text("Check these points in the file")
    expect(dialog).not_to_contain_text("no sides are given")
    answer(page, "Enter 2 teams", "Enter", {"ＹＵＫＩ · Edith": "Leave it out"})
    assert teams()[5:] == [("Yuki", 1)]
