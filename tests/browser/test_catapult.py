"""Red's deck runs from (400, 800) to (1600, 1200), and its catapult spot is at (1200, 1100)."""

from playwright.sync_api import expect

from tests.browser.layout import is_in_reach
from tests.browser.playing import Hand, staged
from tests.support.table import HEX_SEA, MACHINES, blue, red

SPOT = [1200, 1100]
FAR_OFF = blue("horn", (4000, 2500))


def launches(match):
    return [event["data"]["unit"] for event in match.events() if event["type"] == "unit_launched"]


def test_one_button_takes_a_flyer_to_the_catapult_and_the_page_says_what_will_follow(visit, server):
    units = red("kite", (900, 1000), "flight"), red("ox", (1400, 900)), FAR_OFF
    hand = Hand(visit, staged(server, MACHINES, *units), "red-1", phone=True)
    launch = hand.page.locator(".launch")
    assert is_in_reach(hand.button("To the catapult"))
    hand.press("To the catapult")
    expect(launch).to_contain_text("As the phase ends: Kite")
    expect(launch).to_be_in_viewport(ratio=1)
    assert hand.declare() == {"type": "move", "unit": "kite", "path": [SPOT]}

    expect(hand.banner).to_contain_text("Ox")
    expect(hand.button("To the catapult")).to_be_hidden()
    hand.tap([1200, 1165])
    expect(launch).to_have_text("This move won't lead to a launch.")
    hand.tap([1420, 1100])
    expect(hand.page.locator(".launch.stopped")).to_contain_text("Ox")
    hand.declare("End movement")
    assert launches(hand.match) == ["kite"]


def test_taps_on_the_deck_keep_to_the_unit_that_is_moving(visit, server):
    units = red("kite", (1450, 900), "flight"), red("ox", (1150, 1060)), FAR_OFF
    hand = Hand(visit, staged(server, MACHINES, *units), "red-1", phone=True)
    hand.press("Move", ".menu").tap([700, 900])
    expect(hand.forecast).to_contain_text("deck")
    expect(hand.banner).to_contain_text("Kite")

    # It is about to take off, and its neighbour's marker covers the edge of the spot.
    hand.press("Take off", ".menu").tap([1170, 1075])
    expect(hand.page.locator(".launch")).to_contain_text("As the phase ends: Kite")
    hand.declare()
    hand.declare("End movement")
    assert launches(hand.match) == ["kite"]


def test_on_hexes_a_tap_finds_the_catapult_and_another_sets_a_course(visit, server):
    hand = Hand(visit, staged(server, HEX_SEA, red("kite", (-9, 0), "flight"), blue("horn")), "red-1")
    hand.press("Move", ".menu").tap([-9, 1])
    expect(hand.forecast).to_contain_text("Uses 1 of 4 steps")
    hand.tap([-7, 1])
    expect(hand.page.locator(".launch")).to_contain_text("is in the air at (0, 0)")
    assert hand.declare()["path"][-1] == [-7, 1]

    expect(hand.banner).to_contain_text("carrier")
    hand.tap([-8, 3])
    expect(hand.page.get_by_label("Ahead (hexes)")).to_have_value("3")
    assert hand.declare()["legs"] == [{"pivot": 60}, {"ahead": 3}]


def test_on_hexes_a_missile_is_drawn_to_the_deck_that_it_hits(visit, server):
    match = staged(server, HEX_SEA, red("kite", (0, 0)), blue("horn"), phases=1)
    match.declare({"type": "fire_missile", "unit": "kite", "dice": [3]})
    page = visit(match.path, reduced_motion="reduce")
    page.wait_for_function(
        """() => {
          const [sight, deck] = [".shot .sight", ".hull.blue .deck"].map(
            (part) => document.querySelector(part)?.getBoundingClientRect(),
          );
          return sight && deck && deck.left < sight.x + sight.width / 2 && sight.right < deck.right;
        }"""
    )
