import re

import pytest
from playwright.sync_api import expect

from tests.browser.staging import from_sheet, let_bots_play

SHOWN = """() => ({
  carriers: [...document.querySelectorAll(".side-score .figure b")].map((hp) => Number(hp.textContent)),
  units: Object.fromEntries([...document.querySelectorAll(".card")].map((card) => [card.dataset.unit, {
    out: card.classList.contains("out"),
    armor: Object.fromEntries([...card.querySelectorAll("[data-part]")].map((part) =>
      [part.dataset.part, Number(part.querySelector("text").textContent) || 0])),
  }])),
})"""
PLACE = """(id) => {
  const { e, f } = new DOMMatrix(document.querySelector(`.piece[data-id="${id}"]`).style.transform);
  return [e, 0 - f];
}"""
# Timers run in order, so this ends after the cards and the log have caught up with the scrubber.
REST = "() => new Promise((resolve) => setTimeout(resolve, 70))"
SCROLL_TO_THE_START = """async (log) => {
  while (!log.querySelector('[data-seq="1"]')) {
    log.scrollTop = 0;
    await new Promise(requestAnimationFrame);
  }
}"""


@pytest.fixture(scope="module")
def battle(server):
    return let_bots_play(server, server.create(scenario="carrier-battle"))


def slider(page):
    return page.get_by_role("slider")


def view_of(page):
    return [float(number) for number in page.locator(".map").get_attribute("viewBox").split()]


def seqs_of(match, kind):
    return [event["seq"] for event in match.events() if event["type"] == kind]


def test_scrubbing_either_way_shows_the_state_that_the_api_gives(visit, battle):
    page = visit(battle.path)
    head = battle.state()["seq"]
    for seq in (1, 2 * head // 3, head // 3):
        slider(page).fill(str(seq))
        state = battle.state(at=seq)
        page.evaluate(REST)
        assert page.evaluate(SHOWN) == {
            "carriers": [state["carriers"][side]["hp"] for side in ("red", "blue")],
            "units": {
                name: {"out": unit["out"], "armor": {p: v["armor"] for p, v in unit["parts"].items()}}
                for name, unit in state["units"].items()
            },
        }
        assert page.evaluate(PLACE, "red-carrier") == state["carriers"]["red"]["at"]
        expect(page.locator(".commit[aria-current]")).to_have_count(1)

    # Scrolling reaches the start, and the log lets go of the end on the way.
    page.keyboard.press("End")
    page.get_by_label("Every event").check()
    page.locator(".commits").evaluate(SCROLL_TO_THE_START)
    shown = page.locator(".commits [data-seq]").evaluate_all("lines => lines.map((l) => +l.dataset.seq)")
    assert shown == list(range(1, len(shown) + 1))
    assert page.locator(".commit").count() <= 120


def test_keys_step_and_play_and_the_address_keeps_up(visit, server):
    match = from_sheet(server, "hex-duel")
    first_shot, second_shot = seqs_of(match, "attack_made")[:2]
    page = visit(f"{match.path}?seq={first_shot}")
    expect(slider(page)).to_have_value(str(first_shot))

    page.keyboard.press("ArrowRight")
    # The next shot's declaration comes just before it, and this commit ends just before that.
    expect(slider(page)).to_have_value(str(second_shot - 2))
    expect(page.locator(".map .note")).to_have_text("−6")
    page.keyboard.press("Shift+ArrowLeft")
    expect(page).to_have_url(re.compile(rf"\?seq={second_shot - 3}$"))

    page.get_by_label("Speed").select_option("8")
    slider(page).fill(str(seqs_of(match, "unit_moved")[-1]))
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".score")).to_contain_text("Red wins")


def test_opening_a_roll_shows_its_modifiers_and_its_rule(visit, server):
    match = from_sheet(server, "hex-duel", 4)
    roll = visit(match.path).locator(f'.line[data-seq="{seqs_of(match, "dice_rolled")[0]}"]')
    roll.locator("summary").click()
    expect(roll.locator(".die")).to_have_count(2)
    # (8 + 9) / 2, +1 at short range, −1 for moving four hexes. The dice were 2 and 3.
    assert sorted(roll.locator(".arithmetic dd").all_inner_texts()) == sorted(["8", "+1", "−1", "8", "5"])
    expect(roll.locator(".article h4")).to_contain_text("attack.roll")
    expect(roll.locator(".standing").first).to_have_text("Source")


def test_the_board_zooms_and_a_picked_unit_shows_its_card(visit, server):
    page = visit(from_sheet(server, "doll-carriers", 5).path, phone=True, language="ja")
    page.locator('.piece[data-id="dora"] .token').tap()
    expect(page.locator(".inspector .hit-points")).to_contain_text("1/6")

    page.get_by_label("盤面全体を表示").tap()
    whole = view_of(page)[2]
    page.get_by_label("拡大").tap()
    assert view_of(page)[2] < 3600 < whole
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_pinch_zooms_the_board_and_a_drag_then_pans_it_without_picking_anything(visit, battle):
    page = visit(f"{battle.path}?seq=1", phone=True)
    page.get_by_label("Show the whole board").tap()
    box = page.locator(".map").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)

    def touch(*moments):
        """Each moment is how far right of the middle each finger is."""
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, ()], strict=True):
            points = [{"x": x + right, "y": y, "id": finger} for finger, right in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate(REST)
        return view_of(page)

    whole = view_of(page)
    near = touch((-30, 30), (-60, 60), (-90, 90))
    assert near[2] == pytest.approx(whole[2] / 3, rel=0.02)
    panned = touch((0,), (-30,), (-60,))
    assert panned[0] - near[0] == pytest.approx(60 * near[2] / box["width"], rel=0.02)
    expect(page.locator(".inspector .card")).to_have_count(0)
