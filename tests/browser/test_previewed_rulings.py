"""A ruling, on the referee's page or the table screen, does what its preview showed, and nothing else."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import answer, fill_in, press
from tests.support.event_day import hall_setup
from tests.support.referee import Referee

pytestmark = pytest.mark.slow

LATECOMER = [
    {"type": "add_player", "player": {"id": "mio", "name": "Mio", "side": "blue"}},
    {"type": "add_unit", "unit": {"id": "cleo", "name": "Cleo", "player": "mio"}},
]


@pytest.fixture
def match(server):
    match = server.create(hall_setup())
    match.declare({"type": "end_phase"})
    return match


def open_as_referee(visit, match, **options):
    return visit(f"{match.path}/referee", match.tokens["referee"], **options)


def shoot(match, number):
    shot = {"type": "attack", "unit": f"red-{number}", "weapon": "pistol", "target": "blue-carrier"}
    return match.declare(shot | {"dice": [1]})["events"][0]["seq"]


def ruling_row(page, reason):
    return page.locator(".entries li").filter(has=page.get_by_text(reason, exact=True))


def test_one_ruling_is_undone_and_marked_while_those_after_it_stand(match, visit):
    match.rule(reason="Hurt.", corrections=[{"type": "set_unit", "unit": "red-1", "hp": 1}])
    match.rule(reason="Late.", corrections=LATECOMER[:1])
    match.rule(reason="Armed.", corrections=LATECOMER[1:])
    page = open_as_referee(visit, match)
    dialog = page.get_by_role("dialog")

    press(page, "Extend the match")
    fill_in(dialog, {"More turns": 5})
    limit = match.state()["ledger"]["clock"]["turn_limit"]
    expect(dialog.get_by_role("row", name="Turn limit")).to_contain_text(f"{limit}{limit + 5}")
    answer(page, "Extend the match", "Record the ruling")

    press(page, "Rulings")
    for reason, shown in (("Hurt.", "2 entries after it would be kept"), ("Extend the match", "Turn limit")):
        press(ruling_row(page, reason), "Undo the ruling")
        expect(dialog.locator(".preview")).to_contain_text(shown)
        answer(page, "Case file", "Undo the ruling", {"Reason": "A slip."})
        expect(page.locator(".toasts")).to_contain_text(f"“{reason}”, is taken back")
        expect(ruling_row(page, reason)).to_contain_text("Voided")
    state = match.state()
    assert (state["units"]["red-1"]["hp"], state["ledger"]["clock"]["turn_limit"]) == (6, limit)
    assert "cleo" in state["units"]

    press(ruling_row(page, "Late."), "Undo the ruling")
    expect(dialog.locator(".misfits")).to_contain_text("Cleo")
    expect(dialog.locator(".preview")).to_contain_text("2 rulings would be voided:Late.Armed.")
    answer(page, "Case file", "Undo the ruling", {"Reason": "She never came."})
    assert "mio" not in match.state()["players"]


def test_a_rewind_keeps_latecomers_unless_told_not_to_and_is_not_made_on_play_that_was_not_shown(
    match, visit
):
    first, second = shoot(match, 1), shoot(match, 2)
    match.rule(corrections=LATECOMER)
    for seq in (second, first, second):
        match.dispute(seq, "blue-player-1")
    page = open_as_referee(visit, match)
    case = page.get_by_role("region", name="Case file")

    expect(case).to_contain_text("1 entry would be voided")
    fill_in(case, {"Reason": "Out of range."})
    shoot(match, 3)
    expect(case).to_contain_text("2 entries would be voided")
    press(case, "Uphold and rewind")
    expect(case.get_by_role("alert")).to_contain_text("Nothing is recorded yet")
    press(case, "Uphold and rewind")
    expect(page.get_by_role("heading", name="2 open disputes")).to_be_visible()
    assert "cleo" in match.state()["units"]

    expect(case.locator(".plea")).to_contain_text(f"disputes event {first}")
    fill_in(case, {"Keep the players": False, "Reason": "Start again."})
    expect(case.get_by_role("row", name="Mio role")).to_contain_text("plays for Blue–")
    press(case, "Uphold and rewind")
    expect(case).to_contain_text("has been voided, so there is nothing left to rewind")
    expect(case.get_by_role("button", name="Uphold and rewind")).to_have_count(0)
    assert "cleo" not in match.state()["units"]


def test_an_open_case_loses_its_rewind_but_not_its_reason_when_another_referee_goes_further_back(
    match, visit
):
    first, second = shoot(match, 1), shoot(match, 2)
    match.dispute(second, "blue-player-1")
    page = open_as_referee(visit, match)
    case = page.get_by_role("region", name="Case file")
    fill_in(case, {"Reason": "Half typed"})

    match.rule(rewind_to=first - 1)
    expect(case.get_by_role("button", name="Uphold and rewind")).to_have_count(0)
    expect(case.get_by_label("Reason")).to_have_value("Half typed")


def test_the_undo_key_shows_a_forfeit_before_taking_it_back_and_leaves_the_last_attack(match, visit):
    shoot(match, 1)
    match.rule(result={"winner": "blue", "forfeit": True})
    referee = Referee.at(visit, match).type("u").sees("Undo the last ruling?", ".entry")
    expect(referee.entry.get_by_role("row", name="Result")).to_contain_text("Blue wins–")

    # Another referee gets in first, so that Enter would undo something else.
    match.rule(reason="Longer.", extend_turns=1)
    referee.sees("Longer.", ".log").type("Enter").sees("The match has moved on", ".entry")
    referee.sees("Turn limit", ".entry").type("Space Enter  u Enter").waits()
    state = match.state()
    assert (state["result"], state["carriers"]["blue"]["hp"]) == (None, 98)


def test_an_undo_that_waited_offline_spares_what_another_referee_entered_meanwhile(
    match, visit, server, cable
):
    shoot(match, 1)
    cable.plug_into(server)
    referee = Referee.at(visit, match, at=cable, expected=["net::ERR_"])
    cable.pull_out()
    referee.sees("Offline").type("u").sees("1 entry not sent yet")
    shoot(match, 2)
    cable.plug_into(server)
    referee.sees("Nothing was undone", ".waiting")
    assert match.state()["carriers"]["blue"]["hp"] == 97


def test_a_substitute_is_struck_out_during_a_pause_and_the_entries_after_it_stay_amendable(match, visit):
    match.declare({"type": "fire_missile", "unit": "red-1"})
    match.declare({"type": "substitute", "unit": "blue-14", "dice": [4]})
    shoot(match, 2)
    match.rule(pause=True)
    referee = Referee.at(visit, match).type("a 2 Delete").sees("1 entry after it would be kept", ".entry")
    referee.type("Enter").sees("90/99", ".side-score.blue")

    match.rule(pause=False)
    referee.sees("Which", ".entry h2").type("a 1 Backspace 2 Enter Enter").sees("89/99", ".side-score.blue")
