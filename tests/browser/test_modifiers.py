"""A referee's modifiers on the spot. A machine needs 10 and evades on 6, and a doll in the water needs 2."""

from playwright.sync_api import expect

from domain.audit.verify import verify
from tests.browser.playing import Hand, staged
from tests.support.referee import Referee
from tests.support.table import DOLLS, GUN, HEXES, blue, red

ALL_AT_ONCE = """(keys) => {
  for (const key of keys) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}"""


def needed(match):
    return [event["data"]["target"] for event in match.events() if event["type"] == "dice_rolled"]


def in_action(server, scenario, *units):
    match = staged(server, scenario, *units, board="tape")
    while match.state()["phase"]["kind"] != "action":
        match.declare({"type": "end_phase"})
    return match


def test_they_are_typed_at_the_table_with_no_connection(server, visit):
    match = in_action(server, HEXES, red("wolf"), blue("horn"))
    referee = Referee.at(visit, match, expected=["net::ERR_"])
    referee.page.context.set_offline(True)

    referee.sees("Offline").type("1 a 1  + 3 Enter Enter Enter  + Backspace")
    referee.page.evaluate(ALL_AT_ONCE, [*"-2Old wood", "Enter", "1"])
    referee.type("- 1 mud Enter 3  4423 Enter").sees("mud −1 (Evasion: own doing)", ".waiting")
    referee.page.context.set_offline(False)

    referee.sees("Old wood −2", ".log")
    assert needed(match) == [8, 5]
    assert referee.declared()[-1]["modifiers"][1] == {
        "name": "mud",
        "value": -1,
        "roll": "evasion",
        "own_doing": True,
    }
    assert verify(match.get("export").content.splitlines()).is_consistent


def test_the_controls_add_one_to_an_attack_and_to_the_fire_that_answers_it(server, visit):
    match = in_action(server, DOLLS, red("mei"), blue("rin", weapons=[GUN | {"counter": True}]))
    hand = Hand(visit, match, "referee")

    hand.pick("Mei", "gun").aim_at("Rin").press("Add a modifier").page.keyboard.type("<b>sun</b>")
    hand.page.get_by_label("Value").select_option("2")
    expect(hand.forecast).to_contain_text("<b>sun</b> +2")
    expect(hand.button("Rin", ".editor")).to_contain_text("83%")
    hand.aim_at("Rin")
    hand.declare(dice=[6])

    hand.button("Add a modifier", ".reaction").click()
    expect(hand.button("Rin returns fire")).to_contain_text("33%")
    hand.declare("Rin returns fire", dice=[6])
    assert needed(match)[-2:] == [5, 2]
    expect(hand.page.locator(".caption")).to_contain_text("Modifier Rin")
