"""The buttons on a tournament's organising pages, each double-clicked on a connection that fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED, QUICK
from tests.browser.forms import fill_in, press, token_on_show
from tests.browser.test_rounds import rounds_tab, slips_only
from tests.browser.test_writes import careless, is_dead, listed, row_button, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.tournaments import Fixture, RemoteTournament

pytestmark = pytest.mark.slow

__all__ = ["careless"]


def posts(*routes):
    return [f"POST /tournaments/*/{what}" for what in routes]


def recorder(organiser, cup):
    """Makes a write that adds to the tournament's record."""

    def record(what, *steps, **options):
        [route] = posts(what)
        organiser.write(route, *steps, stored=lambda: cup.read("", "organiser")["seq"], **options)

    return record


@writes(
    *("POST /tournaments", "PUT /tournaments/*/privacy", "DELETE /tournaments/*/tokens/*"),
    *posts("teams", "rosters", "withdrawals", "returns", "removals", "absences", "separations"),
    *posts("referees", "tokens/*"),
)
def test_the_organiser_who_takes_entries(empty_server, visit, careless):
    server = empty_server
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN, at=server, expected=EXPECTED, **QUICK)
    organiser, dialog = careless(page, server), page.get_by_role("dialog")
    fill_in(page, {"Title": "Pier Cup"})
    create = organiser.button("Create the tournament")
    stored = listed(server, "tournaments")
    organiser.write("POST /tournaments", create, stored=stored, leads_to="/tournaments/(?!new)")
    expect(page.get_by_role("heading", level=1)).to_have_text("Pier Cup")

    cup = RemoteTournament(server, ["gulls", "terns", "skuas"])
    page.goto(re.sub("/tournaments/.*", cup.path, page.url))
    record = recorder(organiser, cup)

    press(page, "Enter a team")
    press(dialog, "Add a unit")
    fill_in(dialog, {"Team's name": "しゃち隊", "Unit's name": "Ace"})
    record("teams", "Enter")
    row_button(page, "しゃち隊", "Change the roster").click()
    fill_in(dialog, {"Team's name": "Orcas"})
    record("rosters", "Save")
    fill_in(page, {"A team with no roster": "Auks"})
    record("teams", organiser.button("Add"))
    record("removals", row_button(page, "Auks", "Remove"), "Remove")
    fill_in(page, {"A team with no roster": "ORCAS"})
    add = organiser.button("Add")
    record("teams", add, "Use the name anyway", again=[add])
    cup.commit("removals", {"team": cup.read("")["teams"][-1]["id"]})
    page.reload()
    record("withdrawals", row_button(page, "skuas", "Withdraw"), "Withdraw")
    record("returns", row_button(page, "skuas", "Bring back"))
    row_button(page, "Orcas", "Sit out").click()
    fill_in(dialog, {"Round 2": True, "Round 3": True})
    record("absences", "Save")
    expect(page.get_by_text("Sits out rounds 2, 3")).to_be_visible()
    press(page, "Keep two apart")
    fill_in(dialog, {"One team": "terns", "The other": "gulls"})
    record("separations", "Keep apart")
    record("separations", row_button(page, "gulls and terns", "Let them meet"))
    found = cup.read("")
    assert [each.get("name") for each in found["teams"]] == [None, None, None, "Orcas"]
    assert (found["withdrawn"], [*found["absences"].values()], found["separations"]) == ([], [[2, 3]], [])

    press(page, "Join links")
    press(page, "Add a referee")
    fill_in(dialog, {"Referee's name": "森"})
    record("referees", "Add")
    for method, name, button in (("DELETE", "gulls", "Revoke"), ("POST", "terns", "Reissue")):
        stored = is_dead(server, cup.path, cup.tokens[name])
        organiser.write(
            f"{method} /tournaments/*/tokens/*", row_button(page, name, button), button, stored=stored
        )
    assert server.get(cup.path, token_on_show(page)).json()["member"] == "terns"
    withdraw = organiser.button("Make private")
    organiser.write("PUT /tournaments/*/privacy", withdraw, stored=lambda: cup.get("").status_code == 404)


@writes(*posts("rounds", "attachments", "advances", "unpairings", "closure", "referees", "timer"))
def test_the_organiser_who_pairs_and_mends(empty_server, visit, careless):
    cup = slips_only(empty_server, "abcdefgh", rounds=3, sheet={"top_cut": 8})
    page = rounds_tab(visit, cup, at=empty_server, expected=EXPECTED, **QUICK)
    organiser, dialog = careless(page, empty_server), page.get_by_role("dialog")
    record = recorder(organiser, cup)

    def tables(number):
        paired = cup.read("pairings")["rounds"][number - 1]["pairings"]
        return [Fixture(cup, each["red"], each["blue"]) for each in paired]

    def red_wins(number):
        for kills, table in enumerate(tables(number), start=1):
            cup.report(table, "red", number=number, kills={"red": kills, "blue": 0})

    def mend(route, opener, button, **options):
        page.reload()
        organiser.button(opener).click()
        fill_in(dialog, {"Reason": "A slip was misread."})
        record(route, button, **options)

    press(page, "Pair round 1")
    press(dialog, "Swap sides at table 1")
    record("rounds", "Publish round 1")
    record("timer", organiser.button("Set the timer"), "Start", again=["Start"])
    record("timer", organiser.button("Pause"))
    record("timer", organiser.button("Resume"))
    record("timer", organiser.button("Clear the timer"), "Clear")
    red_wins(1)
    press(page, "Begin the top cut now")
    expect(dialog).to_contain_text("Seed 8")
    record("rounds", "Publish round 2")
    for number in (2, 3):
        red_wins(number)
        cup.pair()

    quarter = tables(2)[0]
    cup.report(quarter, "blue", number=2)
    mend("advances", f"Let {quarter.red} keep its place", "Uphold")
    expect(page.get_by_text("needs your decision")).to_be_hidden()
    assert [each["upheld"] for each in cup.read("standings")["bracket"]["overturned"]] == [True]
    cup.report(tables(2)[1], "blue", number=2)
    mend("unpairings", "Take back rounds 3 to 4", "Take back", parts=2)
    mend("unpairings", "Take back round 2", "Take back")
    assert [each["round"]["number"] for each in cup.read("pairings")["unpaired"]] == [4, 3, 2]

    empty_server.create(scenario="hex-skirmish")
    organiser.button("Attach a match").click()
    expect(dialog).to_be_visible()
    record("attachments", "Attach")
    record("closure", organiser.button("Close the tournament"), "End with round 1")

    press(page, "Results desk")
    expect(dialog).to_contain_text("this browser holds no referee's link")
    record("referees", "Add and open the desk", leads_to="/desk")
    assert cup.read("", "referee")["referees"][1]["name"] == "Desk"
