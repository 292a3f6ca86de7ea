"""The organiser's Rounds tab while the tournament moves on, and publishing what it has played."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press
from tests.browser.layout import clipped
from tests.support.client import ORGANISER_TOKEN
from tests.support.tournaments import Fixture, RemoteTournament, team

pytestmark = pytest.mark.slow


def rounds_tab(visit, cup, **options):
    return visit(f"/organise{cup.path}?tab=rounds", ORGANISER_TOKEN, **options)


def slips_only(server, teams, **options):
    cup = RemoteTournament(server, **options)
    for each in teams:
        cup.commit("teams", {"id": each})
    return cup


def latest_round(cup):
    """As in "ab cd e", where e has the bye."""
    paired = cup.read("pairings")["rounds"][-1]
    return " ".join([*(each["red"] + each["blue"] for each in paired["pairings"]), *paired["byes"]])


def seats(page):
    return page.locator(".seating .name")


def test_the_tab_keeps_up_and_its_dialogs_ask_again_when_the_tournament_has_moved_on(server, visit):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    page = rounds_tab(visit, cup, expected=["422"])
    page.clock.install()
    page.reload()
    expect(page.get_by_role("region", name="Still to come")).to_contain_text("Table 1 a vs b")
    page.get_by_role("link", name="Manage").focus()
    match.concede("b")
    page.clock.fast_forward(5000)
    expect(page.get_by_text("1 of 1 result in")).to_be_visible()
    expect(page.get_by_role("link", name="Manage")).to_be_focused()

    cup.commit("teams", team("c"))
    press(page, "Pair round 2")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("3 teams are in it")
    cup.commit("teams", team("d"))
    press(dialog, "Publish round 2")
    expect(dialog.get_by_role("alert")).to_contain_text("changed while this was open")
    expect(dialog).to_contain_text("4 teams are in it")
    match.dispute(2, "b")
    press(dialog, "Publish round 2")
    expect(dialog.get_by_role("alert")).to_have_text(re.compile("are disputed[^`]*Table 1 a vs b"))
    fill_in(dialog, {"Go by the disputed results": True})
    expect(dialog.get_by_role("alert")).to_have_count(0)
    answer(page, "Pair round 2", "Publish round 2")
    expect(page.get_by_role("region", name="Disputed")).to_contain_text("Round 1 · Table 1 a vs b")

    for each in cup.read("pairings")["rounds"][1]["pairings"]:
        server.post(f"/matches/{each['match']}/declarations", cup.tokens[each["red"]], {"type": "concede"})
    press(page, "Close the tournament")
    expect(dialog).to_be_visible()
    cup.pair(despite_disputes=True)
    answer(page, "Close the tournament", "End with round 2")
    expect(page.get_by_text("Round 3 has been paired already")).to_be_visible()
    expect(page.get_by_role("button", name="Pair round 4")).to_be_visible()


def test_a_round_is_mended_on_a_phone_published_as_shown_and_taken_back(server, visit):
    cup = slips_only(server, "abcde", rounds=2)
    first = cup.pair(pairings=[{"red": "a", "blue": "b"}, {"red": "c", "blue": "d"}])
    cup.report(first[0], "red")
    page = rounds_tab(visit, cup, phone=True, expected=["409", "422"])
    dialog = page.get_by_role("dialog")

    def swap(*teams):
        for each in teams:
            dialog.locator(f"[data-team={each}]").tap()

    press(page, "Pair round 2")
    expect(dialog.get_by_role("alert")).to_have_text(re.compile("no result yet.*Table 2 c vs d"))
    cup.report(first[1], None)
    cup.commit("absences", {"team": "d", "rounds": [2]})
    cup.commit("teams", {"id": "f"})
    press(dialog, "Check again")
    expect(dialog).to_contain_text("Sitting out: d")

    # Whatever was proposed, put a, b, c and f in the four seats, which leaves e its second bye.
    for seat, each in enumerate("abcf"):
        if (there := seats(page).nth(seat).inner_text()) != each:
            swap(there, each)
    expect(dialog.get_by_role("alert")).to_have_text("a and b have met already.")
    swap("b", "c")
    expect(dialog).to_contain_text("e has had a bye already")
    assert clipped(page) == []
    swap("e", "b")
    expect(dialog).to_contain_text("b has the bye.")
    expect(dialog.locator(".remarks")).to_be_empty()
    press(dialog, "Swap sides at table 1")
    dialog.get_by_role("button", name="Table 1", exact=True).focus()
    for key in ("Enter", "Escape", "ArrowDown", "Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(seats(page)).to_have_text(list("efcab"))

    page.reload()
    press(page, "Pair round 2")
    expect(seats(page)).to_have_text(list("efcab"))
    expect(dialog).to_contain_text("as you left them")
    cup.commit("separations", {"teams": ["e", "f"]})
    press(dialog, "Publish round 2")
    expect(dialog).to_contain_text("e and f meet, though they are kept apart")
    expect(dialog.get_by_role("alert")).to_contain_text("Your own tables are kept")
    # The timer moves the record on at the last moment, and changes nothing that was shown.
    page.route(
        "**/rounds?after=*", lambda route: (cup.commit("timer", {"seconds": 60}), route.fallback()), times=1
    )
    with page.expect_response(lambda response: response.status == 409):
        answer(page, "Pair round 2", "Publish round 2")
    assert latest_round(cup) == "ef ca b"

    press(page, "Take back round 2")
    expect(dialog).to_contain_text("No table has any play")
    cup.report(Fixture(cup, "c", "a"), "blue", by="a", number=2)
    fill_in(dialog, {"Reason": "d is here after all"})
    press(dialog, "Take back")
    expect(dialog).to_contain_text(re.compile("Table 2 c vs a Slip.*More tables have play"))
    answer(page, "Take back round 2", "Take back")
    assert [each["reason"] for each in cup.read("pairings")["unpaired"]] == ["d is here after all"]


def test_a_lost_answer_is_not_taken_for_that_of_the_next_round(server, visit):
    cup = slips_only(server, "abcd", system="round_robin")
    page = rounds_tab(visit, cup, expected=["net::ERR_"])

    def lose_the_answer(route):
        server.http.post(f"/api/v1{cup.path}/rounds", headers=route.request.headers, json={})
        route.abort()

    page.route("**/rounds?after=*", lose_the_answer)
    press(page, "Pair round 1")
    with page.expect_event("requestfailed"):
        press(page, "Publish round 1")
    page.reload()
    page.unroute("**/rounds?after=*")
    press(page, "Pair round 2")
    answer(page, "Pair round 2", "Publish round 2")
    assert len(cup.read("pairings")["rounds"]) == 2


def test_a_withdrawn_match_can_be_opened_and_attached_again_with_its_own_sides(empty_server, visit):
    cup = RemoteTournament(empty_server, "ab")
    [own] = cup.pair()
    own.set_private(True)
    page = rounds_tab(visit, cup, at=empty_server)
    expect(page.get_by_text("The public one leaves out 1 private match")).to_be_visible()
    page.get_by_role("link", name="Watch").click()
    expect(page.locator(".connection")).to_have_text("Live")
    page.go_back()

    paper = empty_server.create(scenario="hex-skirmish")
    cup.commit("attachments", {"round": 1, "red": own.blue, "blue": own.red, "match": paper.id})
    press(page, "Attach a match")
    expect(field(page, "Match")).to_contain_text("counted before")
    expect(page.get_by_role("dialog")).to_contain_text("stays private")
    answer(page, "Attach a match", "Attach")
    [pairing] = cup.read("pairings", "organiser")["rounds"][0]["pairings"]
    assert (pairing["match"], pairing["red"]) == (own.id, own.red)

    cup.commit("unpairings", {"reason": "A wrong roster"})
    cup.commit("rosters", {"id": "a", "units": []})
    cup.report(cup.pair()[0], "red")
    page.reload()
    press(page, "Attach a match")
    expect(page.get_by_role("link", name="Manage")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_contain_text("in place of this table's slip")
    taken_back = "Harbour Cup R1: a vs b · of a round that was taken back"
    answer(page, "Attach a match", "Attach", {"Match": taken_back})
    [pairing] = cup.read("pairings", "organiser")["rounds"][0]["pairings"]
    assert (pairing["match"], pairing["reported"]) == (own.id, False)


def test_publishing_and_withdrawing_say_first_what_the_public_will_see(server, visit):
    cup = RemoteTournament(server, "abcd")
    killed, conceded = cup.pair()
    killed.win(killed.red)
    conceded.concede(conceded.blue)
    page = visit(f"/organise{killed.path}", ORGANISER_TOKEN)
    dialog = page.get_by_role("dialog")
    press(page, "Make private")
    # Both winners have 3 points, and the kill parts them.
    expect(dialog).to_contain_text(f"The lead passes from {killed.red} to {conceded.red}.")
    assert killed.get("").status_code == 200
    answer(page, "Make private", "Make private")

    page.get_by_role("main").get_by_role("link", name="Tournament").click()
    expect(page.get_by_role("region", name="Round 1")).to_be_visible()
    for is_ticked in (False, True):
        press(page, "Make private")
        press(page, "Publish")
        expect(dialog).to_contain_text(f"They will show {conceded.red} in the lead, rather than {killed.red}")
        expect(dialog).to_contain_text("1 match is published with it")
        fill_in(dialog, {f"Harbour Cup R1: {killed.red} vs": is_ticked})
        expect(dialog.get_by_role("table")).to_have_count(0 if is_ticked else 1)
        answer(page, "Publish", "Publish")
        assert [each.get("").is_success for each in (cup, conceded, killed)] == [True, True, is_ticked]
