"""Entries made at the table while the connection is down."""

import pytest
from playwright.sync_api import Error, expect

from domain.model.setup.scenario import SCENARIOS, Slot
from tests.support.event_day import hall_setup
from tests.support.referee import Referee

pytestmark = pytest.mark.slow

CUT_OFF = ["net::ERR_", "429"]


@pytest.fixture
def referee(server, cable, visit):
    """In Red's action phase. Nobody can substitute, so each missile is one declaration."""
    match = server.create(hall_setup())
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "blue-14"}])
    match.declare({"type": "end_phase"})
    cable.plug_into(server)
    return Referee.at(visit, match, at=cable, expected=CUT_OFF)


def cut_off(referee):
    referee.page.context.set_offline(True)
    return referee.sees("Offline")


def reconnect(referee):
    referee.page.context.set_offline(False)
    return referee


def entered(referee):
    return [(d["type"], d.get("unit"), d.get("dice")) for d in referee.declared()[1:]]


def test_entries_survive_a_reload_with_no_server_and_are_sent_once_and_in_order(referee, cable, server):
    # A browser that only pretends to be offline lets a request slip out as it changes pages.
    cable.pull_out()
    page = referee.sees("Offline").page
    referee.type("2 m 4 Enter  3 a 2 2 q 1 Enter  4 m 1 Enter  u  5 m 3").waits()
    referee.sees("2 entries not sent yet")

    page.on("dialog", lambda warning: warning.accept())
    with pytest.raises(Error, match="net::ERR_"):
        page.reload()
    page.wait_for_url("chrome-error:**")
    page.go_back()
    referee.sees("as it was last seen").sees("2 entries not sent yet").sees("つばき: Missile", ".entry")
    referee.type("Enter").sees("3 entries not sent yet")
    assert entered(referee) == []

    cable.plug_into(server)
    referee.sees("Blue's carrier has 84 HP left", ".aside")
    assert entered(referee) == [
        ("fire_missile", "red-2", [4]),
        ("attack", "red-3", [2]),
        ("counter", "blue-2", [1]),
        ("fire_missile", "red-5", [3]),
    ]


@pytest.mark.slow
def test_entries_are_sent_when_the_error_page_is_reloaded_with_the_server_back(referee, cable, server):
    cable.pull_out()
    page = referee.sees("Offline").type("2 m 4 Enter").waits().sees("1 entry not sent yet").page
    page.on("dialog", lambda warning: warning.accept())
    with pytest.raises(Error, match="net::ERR_"):
        page.reload()
    page.wait_for_url("chrome-error:**")
    cable.plug_into(server)
    page.reload()
    referee.sees("91", ".side-score.blue")
    assert entered(referee) == [("fire_missile", "red-2", [4])]


def test_numbers_turn_to_the_other_side_as_phases_end_with_no_server(referee):
    cut_off(referee).type("2 m 4 Enter  e Enter").sees("Blue movement", ".entry").sees("0 of 13 moved")
    referee.type("e Enter  2 m 1 Enter").sees("1 of 13 acted")
    reconnect(referee).sees("94", ".side-score.red").sees("Blue action", ".entry")
    assert entered(referee)[-1] == ("fire_missile", "blue-2", [1])

    # The page has its own copy of the order of phases.
    foresee = """async ([setup, first]) => {
        const { phaseAfter } = await import("/static/pages/table/phase.js");
        const ends = (count) => Array(count).fill({ type: "end_phase" });
        return [0, 1, 2, 3, 4, 5, 6, 7].map((count) => phaseAfter(setup, first, ends(count)));
    }"""
    first = {"number": 1, "side": "red", "kind": "movement", "moved": []}
    for name, scenario in SCENARIOS.items():
        phases = referee.page.evaluate(foresee, [{"scenario": name}, first])
        assert [Slot(phase["side"] == "red", phase["kind"]) for phase in phases] == [*scenario.phases] * 2


def test_an_entry_whose_answer_was_lost_is_not_made_again_after_a_reload(referee):
    def lose_the_answer(route):
        key, body = route.request.headers["idempotency-key"], route.request.post_data_json
        referee.match.declare(body, key=key)
        route.abort()

    referee.page.route("**/declarations*", lose_the_answer)
    referee.type("5 q").page.get_by_role("textbox").fill("Tray")
    referee.type("Enter 3 d 1 f Enter").waits().sees("1 entry not sent yet")
    referee.page.on("dialog", lambda warning: warning.accept())
    referee.page.reload()
    referee.sees("1 entry not sent yet").page.unroute_all(behavior="wait")
    expect(referee.waiting).to_be_hidden()
    assert entered(referee) == [("adjudicate", "red-5", None)]


def test_an_entry_that_the_server_is_too_busy_to_check_waits_its_turn(referee):
    referee.page.route("**/previews", lambda route: route.fulfill(status=429, json={}))
    referee.type("2 m 4 Enter").sees("1 entry not sent yet").page.unroute_all(behavior="wait")
    expect(referee.waiting).to_be_hidden()
    assert entered(referee) == [("fire_missile", "red-2", [4])]


def test_a_refused_entry_holds_up_the_rest_until_it_is_waived_changed_or_preceded(referee):
    cut_off(referee).type("2 a 4 d 950 Enter 1 Enter  3 m Enter  x 7 m 2 Enter").sees(
        "3 entries not sent yet"
    )
    reconnect(referee).sees("rating.modifiers", ".waiting")
    assert entered(referee) == []

    referee.waiting.get_by_role("button", name="Waive the rule").click()
    referee.sees("Dice are missing", ".waiting").waiting.get_by_role("button", name="Change it").click()
    referee.type("5 Enter").sees("turn.phase", ".waiting")
    for phase in ("Blue movement", "Blue action"):
        referee.waiting.get_by_role("button", name="Enter something before it").click()
        referee.type("e Enter").sees(phase, ".score")
    referee.sees("93", ".side-score.red")
    assert entered(referee) == [
        ("attack", "red-2", [1]),
        ("fire_missile", "red-3", [5]),
        ("end_phase", None, None),
        ("end_phase", None, None),
        ("fire_missile", "blue-7", [2]),
    ]


def test_two_tabs_share_one_outbox(referee):
    page = referee.page.context.new_page()
    page.goto(referee.page.url)
    other = Referee(page, referee.match)
    cut_off(referee)
    for count, (tab, unit) in enumerate([(referee, 2), (other, 3), (referee, 4), (other, 5)], 1):
        tab.type(f"{unit} m {unit} Enter")
        for each in (referee, other):
            expect(each.waiting.locator("li")).to_have_count(count)

    reconnect(referee).sees("69", ".side-score.blue")
    for each in (referee, other):
        expect(each.waiting).to_be_hidden()
    assert entered(referee) == [("fire_missile", f"red-{unit}", [unit]) for unit in (2, 3, 4, 5)]
