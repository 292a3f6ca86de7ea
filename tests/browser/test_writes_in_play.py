"""The other buttons of the playing page and the table screen that write, tried as in `test_writes`."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED, QUICK, Held
from tests.browser.playing import Hand, declared, staged
from tests.browser.test_writes import DECLARE, DISPUTE, RULE, careless, counter, rulings, writes
from tests.support.event_day import hall_setup
from tests.support.referee import Referee
from tests.support.table import DOLLS, blue, red

pytestmark = pytest.mark.slow

__all__ = ["careless"]

KEPT = "entries are kept here"
CHECK_THE_SIDE = "The undo is waiting, and may change the phase. Check the side: X turns to the other."


def at_the_table(match, visit, careless):
    referee = Referee.at(visit, match, expected=[*EXPECTED, "422"], **QUICK)
    table = careless(referee.page)

    def enter(name, within=".entry", route=DECLARE, key=None, **options):
        stored = rulings(match) if route == RULE else counter(lambda: declared(match))
        button = referee.waits().page.locator(within).get_by_role("button", name=name).first
        table.write(
            route, Held(key, button) if key else button, stored=stored, doubt=KEPT, again=[], **options
        )

    return referee, enter


@writes(DECLARE, DISPUTE)
def test_a_captain_rolls_for_first_disputes_a_refusal_and_ends_phases(server, visit, careless):
    reds = (red(name, (2000, 2000 + 300 * row)) for row, name in enumerate(("mei", "yui", "aya")))
    match = staged(server, DOLLS, *reds, blue("rin", (4000, 2000)), first=None)
    hand = Hand(visit, match, "red-1", phone=True, expected=EXPECTED)
    player = careless(hand.page, touch=True)

    def declare(*steps):
        player.write(
            DECLARE, *steps, again=[hand.button("Send it again")], stored=counter(lambda: declared(match))
        )

    hand.press("Roll for first")
    for face in "61":
        hand.page.locator(".pad").get_by_role("button", name=face).click()
    declare("Record")
    declare(hand.button("I'm done"))
    declare(hand.button("End for all"), "End the phase")
    assert [each["type"] for each in declared(match)] == ["roll_first", "done", "end_phase"]

    hand.pick("Mei", "gun").unfold("Out of reach").aim_at("Rin")
    hand.press("Dispute this refusal").page.get_by_label("What is wrong?").fill("I measured 800.")
    disputes = counter(lambda: match.state()["ledger"]["disputes"])
    # The last order's own notice says much the same.
    player.write(DISPUTE, "Call the referee", stored=disputes, doubt="This may or may not have been stored")


@writes(DECLARE)
def test_a_defender_on_a_phone_sees_a_failure_in_the_prompt(server, visit, careless):
    guard = blue("guard", (3500, 1000), "substitute", level="deck", standing_order="ask")
    picket = guard | {"id": "picket", "at": (3700, 1000)}
    units = red("hawk", (3000, 1000)), red("crow", (3000, 1100)), guard, picket
    match = staged(server, DOLLS, *units, dice="server", players_enter_dice=False)
    for side in ("red", "blue"):
        match.declare({"type": "ready", "side": side, "nonce": "b" * 32})
    match.declare({"type": "end_phase"})
    hand = Hand(visit, match, "blue-1", phone=True, expected=EXPECTED)
    player = careless(hand.page, touch=True)

    prompt = hand.page.get_by_role("alertdialog")
    again = [hand.button("Send it again", "[role=alertdialog]")]
    for unit, *answers in (
        ("hawk", "Let it through"),
        ("crow", "Only Picket declines", "Guard takes the missile"),
    ):
        match.declare({"type": "fire_missile", "unit": unit})
        expect(prompt).to_contain_text(unit.title())
        for answer in answers:
            player.write(DECLARE, hand.button(answer), again=again, stored=counter(lambda: declared(match)))
    types = [each["type"] for each in declared(match)[-4:]]
    assert types == ["decline", "fire_missile", "decline", "substitute"]


@writes(DECLARE)
def test_a_player_whose_enter_is_held_or_pressed_twice_gives_one_order(server, visit, careless):
    reds = (red(name, (3000, 700 + 150 * row)) for row, name in enumerate(("hawk", "crow", "kite")))
    units = *reds, blue("rin", (4500, 2500), standing_order="never")
    match = staged(server, DOLLS, *units, dice="server", players_enter_dice=False)
    for side in ("red", "blue"):
        match.declare({"type": "ready", "side": side, "nonce": "b" * 32})
    match.declare({"type": "end_phase"})
    hand = Hand(visit, match, "referee", phone=True, expected=EXPECTED)
    page, confirm = hand.page, hand.button("Confirm")
    page.locator(".orders").focus()
    expect(confirm).to_be_enabled()
    again, stored = [hand.button("Send it again")], counter(lambda: declared(match))
    careless(page).write(DECLARE, Held("Enter", confirm), again=again, stored=stored)

    def has_ready(name):
        expect(hand.banner).to_contain_text(name)
        expect(confirm).to_be_enabled()

    page.keyboard.press("n")
    has_ready("Crow")
    page.clock.fast_forward(1000)
    page.keyboard.down("Enter")
    has_ready("Kite")  # Each order leaves the next unit's ready to confirm.
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.evaluate("Object.defineProperty(KeyboardEvent.prototype, 'timeStamp', { value: 0 })")
    page.keyboard.press("Enter")
    assert confirm.is_enabled()
    assert [each["unit"] for each in declared(match) if "unit" in each] == ["hawk", "crow"]


@writes(DECLARE)
def test_the_table_on_server_dice_gets_ready_and_takes_a_reaction(server, visit, careless):
    match = server.create(hall_setup(dice="server"))
    referee, enter = at_the_table(match, visit, careless)
    enter("Both sides are ready", parts=2)
    referee.type("e Enter  2 m")
    enter("Record", parts=2)
    types = [each["type"] for each in declared(match)]
    assert types == ["ready", "ready", "end_phase", "fire_missile", "decline"]


@writes(DECLARE, RULE)
def test_the_table_rolls_for_first_waives_a_rule_and_strikes_an_entry_out(server, visit, careless):
    match = server.create(hall_setup(first=None))
    referee, enter = at_the_table(match, visit, careless)
    referee.type("Enter 6 1")
    enter("Record")
    referee.type("e Enter  4 a 4 d 950 Enter 1")
    enter("Waive the rule")
    assert declared(match)[-1]["waive"] == ["rating.modifiers"]

    referee.page.context.set_offline(True)
    referee.sees("Offline").type("5 a 5 d 950 Enter 1 Enter").waits().page.context.set_offline(False)
    referee.sees("rating.modifiers", ".waiting")
    enter("Waive the rule", ".waiting")
    referee.type("a 1 Delete")
    enter("Amend", ".entry .controls", RULE)
    assert match.state()["units"]["blue-5"]["hp"] == 6

    referee.type("e")
    enter("Record", key="Enter")
    enter("Undo last entry", route=RULE, key="u", warns=CHECK_THE_SIDE)
    referee.type("Space  7 a 7 d 950 Enter 1")
    enter("Waive the rule", key="w")

    referee.page.context.set_offline(True)
    referee.sees("Offline").type("e Enter").waits()
    match.rule(pause=True)
    referee.page.context.set_offline(False)
    referee.sees("paused", ".waiting")
    match.rule(pause=False)
    enter("Try again", ".waiting")
    assert declared(match)[-1]["type"] == "end_phase"
