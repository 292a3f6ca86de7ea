"""A connection that hangs or drops is shown for what it is, and costs nothing that was entered."""

import json
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.careless import EXPECTED, IN_DOUBT
from tests.browser.playing import Hand, declared, staged
from tests.support.event_day import hall_setup
from tests.support.referee import Referee
from tests.support.table import DOLLS, blue, red

pytestmark = pytest.mark.slow

API, DECLARATIONS = "**/api/v1/**", "**/declarations*"
# As the first release stored them.
_LEAVE_ITEMS = """([key, items]) => new Promise((done) => {
  indexedDB.open("flattop", 1).onsuccess = ({ target }) => {
    const transaction = target.result.transaction("table", "readwrite");
    transaction.objectStore("table").put(items, key);
    transaction.oncomplete = done;
  };
})"""
_CLOSE_INDEXED_DB = """() => {
  IDBDatabase.prototype.transaction = () => {
    throw new DOMException("The database connection is closing.", "InvalidStateError");
  };
}"""


def at_the_table(server, visit, **options):
    """In Red's action phase."""
    match = server.create(hall_setup())
    match.declare({"type": "end_phase"})
    referee = Referee.at(visit, match, expected=EXPECTED, **options)
    referee.page.on("dialog", lambda warning: warning.accept())
    return referee


def fired(referee):
    return [each["unit"] for each in referee.declared() if each["type"] == "fire_missile"]


def receipts(page, match):
    return json.loads(page.evaluate("(id) => localStorage[`flattop:receipts:${id}`] ?? '[]'", match.id))


@contextmanager
def hanging(page):
    hung = []
    page.route(API, lambda route: hung.append(route))
    yield
    page.unroute(API)
    for route in hung:
        with suppress(Error):  # Its page may have gone.
            route.abort()


def give_up(page):
    """Runs the clock through a write's further attempts."""
    while page.get_by_text(IN_DOUBT).is_hidden():
        page.clock.fast_forward(1000)


def test_the_table_says_that_requests_hang_and_keeps_what_was_typed_ahead(server, visit):
    referee = at_the_table(server, visit, phone=True)
    page, address = referee.page, referee.page.url
    page.clock.install()

    with hanging(page):
        referee.type("2 m 4 Enter  3 m 5 Enter")
        page.clock.fast_forward(2000)
        assert page.locator(".connection").inner_text().startswith("Offline")
        assert "2 entries not sent yet" in referee.waiting.inner_text().lower()
        expect(referee.entry.get_by_text("Offline")).to_be_in_viewport()
        page.reload()
        page.clock.fast_forward(2000)
        referee.sees("as it was last seen").sees("2 entries not sent yet")
    referee.sees("82", ".side-score.blue").sees("Live").waits()

    # The page is left before any request has been seen to hang.
    with hanging(page):
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
        referee.type("4 m 6 Enter  5 m 6 Enter")
        page.goto("about:blank")
    page.clock.resume()
    page.goto(address)
    referee.sees("4 of 14 acted")
    assert fired(referee) == ["red-2", "red-3", "red-4", "red-5"]
    # Each missile is followed by Blue's decline.
    assert len(receipts(page, referee.match)) == 8


def test_the_table_sends_what_the_first_release_left_and_goes_on_when_indexed_db_closes(server, visit):
    referee = at_the_table(server, visit)
    page, match = referee.page, referee.match
    missile = {"type": "fire_missile", "unit": "red-2", "dice": [4]}
    left = [{"id": "a" * 32, "revision": 0, "text": "2: Missile", "draft": {"declaration": missile}}]
    page.evaluate(_LEAVE_ITEMS, [f"outbox:{match.path}", left])
    page.reload()
    referee.sees("91", ".side-score.blue").waits()

    page.evaluate(_CLOSE_INDEXED_DB)
    referee.type("3 m 1 Enter").sees("86", ".side-score.blue").waits()
    page.route(API, lambda route: route.abort())
    referee.type("4 m 1 Enter").sees("1 entry not sent yet")
    page.unroute(API)
    page.reload()
    referee.sees("81", ".side-score.blue")
    assert fired(referee) == ["red-2", "red-3", "red-4"]


def test_the_same_keys_make_the_same_entries_online_and_offline(server, visit):
    done = "".join(f"d {player} Enter " for player in range(1, 8))
    # Blue wins the roll after a tie, and its phase ends when all seven are done. X lasts for one entry.
    keys = f"Enter 2 2 1 6 Enter  {done} 6 a 7 3 q 2 Enter  x 3 i 1 Enter  8 a 9 6 Enter"
    keys += "  e Enter  e Enter  2 m q 1 Enter"
    records = []
    for is_offline in (False, True):
        referee = Referee.at(visit, server.create(hall_setup(first=None)), expected=EXPECTED)
        referee.page.context.set_offline(is_offline)
        referee.sees("Offline" if is_offline else "Live").type(keys).waits()
        referee.page.context.set_offline(False)
        referee.sees("Live")
        expect(referee.waiting).to_be_hidden()
        records.append(referee.declared())
    assert records[0] == records[1]
    assert records[1][8:10] == [
        {"type": "attack", "unit": "blue-6", "weapon": "pistol", "target": "red-7", "dice": [3]},
        {"type": "counter", "unit": "red-7", "dice": [2]},
    ]
    assert records[1][-1] == {"type": "substitute", "unit": "blue-14", "dice": [1]}


def test_keys_that_need_the_server_stop_the_typing_and_a_late_refusal_is_in_sight(server, visit):
    referee = at_the_table(server, visit, phone=True)
    referee.page.context.set_offline(True)
    referee.sees("Offline").type("4 a 4 d 950 Enter 1 w 5").sees("Only the server can say", ".entry")
    referee.sees("Not taken: 5", ".entry").type("Escape u 2").sees("Check the side", ".entry [role=alert]")

    referee.type("Space 4 m 1 Enter").waits().page.locator(".log").scroll_into_view_if_needed()
    referee.page.context.set_offline(False)
    expect(referee.waiting.get_by_role("button", name="Discard it")).to_be_in_viewport(ratio=1)


def test_a_player_is_told_what_failed_and_never_sends_an_order_that_is_not_on_screen(server, visit):
    enemies = (
        blue("rin", (2300, 2000), standing_order="never"),
        blue("yui", (2300, 2200), standing_order="never"),
    )
    match = staged(server, DOLLS, red("mei", (2000, 2000)), *enemies, dice="server", players_enter_dice=False)
    for side in ("red", "blue"):
        match.declare({"type": "ready", "side": side, "nonce": "b" * 32})
    hand = Hand(visit, match, "red-1", phone=True, expected=EXPECTED)
    page = hand.page
    page.clock.install()

    def lose_the_answer(route):
        match.declare(route.request.post_data_json, by="red-1", key=route.request.headers["idempotency-key"])
        route.abort()

    page.route(DECLARATIONS, lose_the_answer)
    hand.press("End movement")
    give_up(page)
    page.unroute(DECLARATIONS)
    page.clock.fast_forward(5000)
    expect(page.get_by_text("stored after all")).to_be_visible()
    assert len(receipts(page, match)) == 1

    page.route("**/previews", lambda route: route.abort())
    hand.pick("Mei", "gun").aim_at("Rin")
    expect(hand.banner).to_contain_text("the server couldn't check that")
    expect(hand.button("Try again")).to_be_in_viewport(ratio=1)
    page.unroute("**/previews")
    hand.press("Try again")

    page.route(DECLARATIONS, lambda route: route.abort())
    hand.press("Confirm")
    give_up(page)
    page.unroute(DECLARATIONS)
    expect(hand.button("Send it again")).to_be_in_viewport(ratio=1)
    hand.aim_at("Yui")
    expect(hand.forecast).to_contain_text("to hit Yui")
    expect(hand.button("Send it again")).to_be_hidden()
    hand.declare()
    assert [each["target"] for each in declared(match) if "target" in each] == ["yui"]

    page.context.set_offline(True)
    expect(hand.banner.get_by_text("Offline")).to_be_in_viewport(ratio=1)
    assert hand.button("Receipts").bounding_box()["y"] < page.locator(".fleets").bounding_box()["y"]


def test_a_stream_that_has_died_unseen_is_replaced_when_it_misses_a_write(server, visit):
    match = staged(server, DOLLS, red("mei", (2000, 2000)), blue("rin", (4000, 2000)))
    hand = Hand(visit, match, "red-1", expected=EXPECTED)
    # The page's first stream stops bringing anything once it is told to, and stays open.
    hand.page.add_init_script("""{
      const { read } = ReadableStreamDefaultReader.prototype;
      const { abort } = AbortController.prototype;
      let breakOff;
      AbortController.prototype.abort = function () { breakOff?.(); abort.call(this); };
      ReadableStreamDefaultReader.prototype.read = async function () {
        const chunk = await read.call(this);
        if (!window.isDead || breakOff) return chunk;
        return new Promise((resolve) => { breakOff = () => resolve({ done: true }); });
      };
    }""")
    hand.page.reload()
    hand.settle()
    hand.page.evaluate("window.isDead = true")
    hand.press("End movement")
    expect(hand.banner).to_contain_text("Your turn to act")
