"""The organiser's Rounds tab while the tournament moves on, and publishing what it has played."""

from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press
from tests.support.client import ORGANISER_TOKEN
from tests.support.tournaments import RemoteTournament, team


def rounds_tab(visit, cup, **options):
    return visit(f"/organise{cup.path}?tab=rounds", ORGANISER_TOKEN, **options)


def test_the_tab_keeps_up_and_its_dialogs_ask_again_when_the_tournament_has_moved_on(server, visit):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    page = rounds_tab(visit, cup, expected=["409", "422"])
    page.clock.install()
    page.reload()
    page.get_by_role("link", name="Manage").focus()
    match.concede("b")
    page.clock.fast_forward(5000)
    expect(page.get_by_role("link", name="Replay")).to_be_visible()
    expect(page.get_by_role("link", name="Manage")).to_be_focused()

    press(page, "Pair round 2")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("2 teams are in it")
    cup.commit("teams", team("c"))
    press(dialog, "Pair")
    expect(dialog.get_by_role("alert")).to_contain_text("changed while this was open")
    expect(dialog).to_contain_text("3 teams are in it")
    match.dispute(2, "b")
    press(dialog, "Pair")
    expect(dialog.get_by_role("alert")).to_contain_text("disputed since this opened")
    answer(page, "Pair round 2", "Pair", {"Go by the disputed results": True})
    expect(page.get_by_role("region", name="Round 2")).to_be_visible()

    [second] = cup.read("pairings")["rounds"][1]["pairings"]
    server.post(f"/matches/{second['match']}/declarations", cup.tokens[second["red"]], {"type": "concede"})
    press(page, "Close the tournament")
    expect(dialog).to_be_visible()
    cup.pair(despite_disputes=True)
    answer(page, "Close the tournament", "End with round 2")
    expect(page.get_by_text("Round 3 has been paired already")).to_be_visible()
    expect(page.get_by_role("button", name="Pair round 4")).to_be_visible()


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
