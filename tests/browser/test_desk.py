"""The results desk, from the keyboard, on a phone, and when things go wrong."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED, QUICK, Held
from tests.browser.desk import expect_saved, row, type_slip
from tests.browser.forms import answer, fill_in, press
from tests.browser.test_writes import careless, writes
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

__all__ = ["careless"]

RESULTS, TIMER = "POST /tournaments/*/results", "POST /tournaments/*/timer"
KEPT = "is kept on this device"
COUNT_KEYS = """() => {
  window.keys = 0;
  addEventListener("keydown", ({ code }) => (keys += code.startsWith("Numpad")), { capture: true });
}"""


def paper_cup(server, names, **sheet):
    """Its teams have no rosters, and its carriers start with 99 HP."""
    cup = RemoteTournament(server, sheet={"setup": {"scenario": "doll-carrier-battle"}} | sheet)
    for number, name in enumerate(names, start=1):
        cup.commit("teams", {"id": f"t{number}", "name": name})
    return cup


def numbered(count):
    return [f"Team {number}" for number in range(1, count + 1)]


def slip(winner, kills=(0, 0), carrier_hp=None, *, forfeit=False):
    def by_side(figures):
        return figures and dict(zip(("red", "blue"), figures, strict=True))

    return {"winner": winner, "forfeit": forfeit, "kills": by_side(kills), "carrier_hp": by_side(carrier_hp)}


def scores(cup, number=1):
    return [pairing["score"] for pairing in cup.read("pairings")["rounds"][number - 1]["pairings"]]


def stored(cup, kind):
    return lambda: sum(event["type"] == kind for event in cup.read("events")["events"])


def test_a_slip_takes_ten_keys_and_nothing_typed_is_lost(server, visit):
    cup = paper_cup(server, numbered(24))
    tables = cup.pair()
    body_of(cup.report(tables[4], "red", by=tables[4].red), 201)
    body_of(cup.report(tables[4], "blue", by=tables[4].blue, kills={"red": 1, "blue": 2}), 201)
    page = visit(cup.path, cup.tokens["referee"], expected=[*EXPECTED, "409"])
    page.get_by_role("link", name="Results desk").click()
    expect(page.get_by_label("Table number")).to_be_focused()
    expect(page.get_by_text("12 of 12 outstanding")).to_be_visible()

    page.evaluate(COUNT_KEYS)
    for key in [*(f"Numpad{digit}" for digit in "111326418"), "NumpadEnter"]:
        page.keyboard.press(f"Shift+{key}" if key[-1].isdigit() else key)  # Playwright has Num Lock off.
    expect_saved(page, 11)
    assert (page.evaluate("keys"), scores(cup)[10]) == (10, slip("red", (3, 2), (64, 18)))

    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "０２２", "selectionStart": 3, "selectionEnd": 3})
    ime.send("Input.insertText", {"text": "０２２０＋２。０７"})
    page.keyboard.type("\n5*")
    expect_saved(page, 2, 5)
    expect(row(page, 2)).to_contain_text("The figures point to another result")
    assert (scores(cup)[1], scores(cup)[4]) == (slip("blue", (0, 12), (99, 7)), slip("blue", (1, 2)))

    page.route("**/results?*", lambda route: route.abort())
    type_slip(page, 3, None, forfeit=True)
    type_slip(page, 4, "red", (1, 0), (50, 40))
    page.keyboard.type("611")
    expect(row(page, 3)).to_contain_text(KEPT)
    page.reload()
    expect(page.get_by_label("Table 6: Red's kills")).to_have_value("1")
    body_of(cup.report(tables[3], "blue"), 201)
    page.unroute("**/results?*")
    expect(row(page, 4)).to_contain_text("Somebody else entered this table meanwhile")
    expect_saved(page, 3)
    assert scores(cup)[2:4] == [slip(None, forfeit=True), slip("blue")]
    press(row(page, 4), "Save mine")
    page.keyboard.type("3-\n")
    expect(row(page, 3)).to_contain_text("Outstanding")
    expect(page.get_by_text("8 of 12 outstanding")).to_be_visible()
    assert scores(cup)[2:4] == [None, slip("red", (1, 0), (50, 40))]

    cup.commit("unpairings", {"reason": "Wrong sides", "despite_play": True})
    cup.pair(pairings=[{"red": table.blue, "blue": table.red} for table in tables])
    expect(page.get_by_text("These slips were not saved")).to_be_visible()
    expect(row(page, 6)).to_contain_text("Blue's kills 1")
    press(row(page, 11), "Use it")
    press(row(page, 11), "Save")
    expect_saved(page, 11)
    assert scores(cup)[10] == slip("blue", (2, 3), (18, 64))


def test_a_recorded_result_is_read_only_and_an_earlier_round_can_be_corrected(server, visit):
    cup = RemoteTournament(server, "abcd")
    recorded, begun = cup.pair()
    recorded.win(recorded.red)
    begun.close_in()
    page = visit(f"{cup.path}/desk", cup.tokens["referee"], expected=["409"])
    expect(row(page, 2)).to_contain_text("This table's match has play")
    expect(page.get_by_label("Table 1: Result")).to_be_disabled()
    assert recorded.path in row(page, 1).get_by_role("link").get_attribute("href")
    type_slip(page, 2, "red", (1, 0))
    expect(page.get_by_text("Every result is in")).to_be_visible()

    begun.concede(begun.red)
    cup.pair()
    expect(page.get_by_text("2 of 2 outstanding")).to_be_visible()
    press(page, "Round 1")
    expect(page.get_by_text("This is round 1. The hall is on round 2.")).to_be_visible()
    expect(row(page, 2)).to_contain_text("The recorded match ended otherwise")
    page.keyboard.type("2-\n")
    expect(row(page, 2)).to_contain_text("Recorded")
    assert cup.points()[begun.blue] == 3

    page.goto(f"{page.url.split('?')[0]}#token={ORGANISER_TOKEN}")
    expect(page.get_by_text("The results desk is a referee's")).to_be_visible()


@writes(RESULTS, TIMER)
def test_a_referee_on_a_phone_enters_slips_and_runs_the_timer(server, visit, careless):
    cup = paper_cup(server, numbered(4))
    typed, reported = cup.pair()
    body_of(cup.report(reported, "blue", by=reported.red), 201)
    page = visit(f"{cup.path}/desk", cup.tokens["referee"], phone=True, expected=[*EXPECTED, "409"])
    expect(row(page, 1)).to_be_visible()
    referee = careless(page, touch=True)
    timers, results = stored(cup, "timer_set"), stored(cup, "result_reported")

    referee.write(TIMER, referee.button("Set the timer"), "Start", stored=timers)
    expect(page.get_by_role("timer")).to_contain_text("Round 1: time left")
    referee.write(TIMER, referee.button("Pause"), stored=timers)
    expect(page.get_by_role("timer")).to_contain_text("Round 1: paused")
    referee.write(TIMER, referee.button("Resume"), stored=timers)
    referee.write(TIMER, referee.button("Clear the timer"), "Clear", stored=timers)
    expect(page.get_by_role("timer")).to_be_hidden()

    page.get_by_label("Table number").press("1")
    fill_in(page.get_by_role("dialog"), {"Draw": True, "Red's kills": "１２", "Blue's kills": 12})
    fill_in(page.get_by_role("dialog"), {"Red's carrier HP": 5, "Blue's carrier HP": 5})
    referee.write(RESULTS, "Save", stored=results, doubt=KEPT, again=())
    referee.write(RESULTS, referee.button("Accept"), stored=results, doubt=KEPT, again=())
    assert scores(cup) == [slip(None, (12, 12), (5, 5)), slip("blue")]

    press(row(page, 1), "Slip")
    fill_in(page.get_by_role("dialog"), {"No result": True})
    press(page, "Close")
    referee.write(RESULTS, referee.button("Save"), stored=results, doubt=KEPT, again=())
    expect(page.get_by_text("1 of 2 outstanding")).to_be_visible()

    press(row(page, 1), "Slip")
    fill_in(page.get_by_role("dialog"), {"Both forfeit": True})
    body_of(cup.report(typed, "red"), 201)
    answer(page, "Table 1", "Save")
    expect(referee.button("Save mine")).to_be_visible()
    referee.write(RESULTS, referee.button("Save mine"), stored=results, doubt=KEPT, again=())
    assert scores(cup)[0] == slip(None, forfeit=True)


@writes(RESULTS)
def test_a_narrow_window_takes_a_slip_from_the_keyboard_and_stores_it_once(server, visit, careless):
    cup = paper_cup(server, numbered(4))
    cup.pair()
    page = visit(f"{cup.path}/desk", cup.tokens["referee"], expected=[*EXPECTED, "409"], **QUICK)
    expect(page.get_by_label("Table number")).to_be_focused()
    referee = careless(page)
    page.keyboard.type("21326408")
    enter = Held("Enter", referee.button("Save"))
    referee.write(RESULTS, enter, stored=stored(cup, "result_reported"), doubt=KEPT, again=())
    assert scores(cup) == [None, slip("red", (3, 2), (64, 8))]
