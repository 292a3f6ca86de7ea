"""A write's answer is lost, somebody else undoes it, and the same is then asked for again. It must count."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED, QUICK, Careless
from tests.browser.forms import answer, fill_in, press
from tests.browser.test_desk import numbered, paper_cup
from tests.browser.test_writes import RULE, row_button, rulings
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import DUEL

pytestmark = pytest.mark.slow


def test_a_second_pause_of_the_timer_entry_of_a_team_or_report(server, visit):
    cup = paper_cup(server, numbered(2), rounds=2)
    [table] = cup.pair()
    cup.commit("timer", {"round": 1, "seconds": 3000})
    page = visit(f"/organise{cup.path}", ORGANISER_TOKEN, expected=EXPECTED, **QUICK)
    organiser = Careless(page, server, set())

    press(page, "Rounds")
    organiser.leave_in_doubt("POST /tournaments/*/timer", organiser.button("Pause"))
    organiser.wait_for(organiser.button("Resume"))
    cup.commit("timer", {"round": 1, "running": True})
    organiser.wait_for(organiser.button("Pause"))
    press(page, "Pause")
    expect(page.get_by_role("timer")).to_contain_text("paused")

    press(page, "Teams")
    fill_in(page, {"A team with no roster": "Auks"})
    organiser.leave_in_doubt("POST /tournaments/*/teams", organiser.button("Add"))
    cup.commit("removals", {"team": "auks"})
    page.reload()
    fill_in(page, {"A team with no roster": "Auks"})
    press(page, "Add")
    expect(row_button(page, "Auks", "Remove")).to_be_visible()
    expect(page.locator("input:user-invalid")).to_have_count(0)

    body_of(cup.report(table, "red", by=table.red), 201)
    page = visit(cup.path, cup.tokens[table.blue], expected=EXPECTED, **QUICK)
    team = Careless(page, server, set())
    team.leave_in_doubt("POST /tournaments/*/results", team.button("Confirm their report"))
    team.wait_for(page.get_by_text("Both teams agreed this"))
    strike = {"round": 1, "red": table.red, "blue": table.blue, "slip": None}
    body_of(server.post(f"{cup.path}/results", cup.tokens["referee"], strike), 201)
    body_of(cup.report(table, "red", by=table.red), 201)
    team.wait_for(team.button("Confirm their report"))
    press(page, "Confirm their report")
    expect(page.get_by_text("Both teams agreed this")).to_be_visible()


def test_a_ruling_in_the_same_words_is_a_retry_until_another_has_followed_it(server, visit):
    match = server.create(DUEL)
    page = visit(f"{match.path}/referee", match.tokens["referee"], secure=True, expected=EXPECTED, **QUICK)
    referee = Careless(page, server, set())

    press(page, "Extend the match")
    fill_in(page.get_by_role("dialog"), {"More turns": 2})
    referee.leave_in_doubt(RULE, "Record the ruling")
    page.reload()
    press(page, "Extend the match")
    answer(page, "Extend the match", "Record the ruling", {"More turns": 2})
    assert rulings(match)() == 1

    press(page, "Pause play")
    referee.leave_in_doubt(RULE, "Record the ruling")
    match.rule(pause=False)
    page.reload()
    press(page, "Pause play")
    answer(page, "Pause play", "Record the ruling")
    assert (rulings(match)(), match.state()["ledger"]["paused"]) == (4, True)
