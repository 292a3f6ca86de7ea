"""Somebody who double-clicks every button, on a connection that fails in every way."""

import re
from contextlib import nullcontext, suppress
from time import monotonic
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.support.browser import PATIENCE_MS
from tests.support.writes import write_route

COVERED = set()
"""The routes that some test says that it writes to."""
EXPECTED = ["net::ERR_"]
QUICK = {"viewport": {"width": 600, "height": 700}, "reduced_motion": "reduce"}
"""For a visitor whose page has a board or a long roster. It is painted again at each turn of the clock."""
STILL_TRYING = "The server hasn't answered yet"
IN_DOUBT = "may or may not have been stored"
# Playwright's clock can't clear a timer that is older than it, so a request in flight would seem to hang.
_CLEAR_REAL_TIMERS_TOO = """() => {
  const real = clearTimeout.bind(window);
  let fake = () => {};
  const get = () => (id) => (real(id), fake(id));
  Object.defineProperty(window, "clearTimeout", { configurable: true, get, set: (clear) => (fake = clear) });
}"""
_COUNT_CLICKS = """(gap) => {
  window.tapGapMs = gap;
  window.clicks = 0;
  document.addEventListener("click", () => window.clicks++, { capture: true, once: true });
}"""
_TELL_OF_TAP = """() => {
  const tell = ({ x, y }) => console.debug(`tap ${x} ${y}`);
  addEventListener("pointerdown", tell, { capture: true, once: true });
}"""
_SEEM_HIDDEN = '(value) => void Object.defineProperty(document, "hidden", { value, configurable: true })'


def tap_again(page, spot, gap_ms, *, touch=False):
    """Taps as if `gap_ms` after the last tap, however long the test took. Whether the page heeded it."""
    page.evaluate(_COUNT_CLICKS, gap_ms)
    (page.touchscreen.tap if touch else page.mouse.click)(*spot)
    return page.evaluate("() => (delete window.tapGapMs, window.clicks > 0)")


def tap(button, *, touch=False):
    """Returns the spot that was tapped. The page tells of it, as a preview may move a button at any time."""
    button.page.evaluate(_TELL_OF_TAP)
    with button.page.expect_console_message(lambda message: message.text.startswith("tap ")) as told:
        (button.tap if touch else button.click)()
    return tuple(map(float, told.value.text.split()[1:]))


class Held:
    """A step: the key for a `button`, which is kept down so that it repeats."""

    def __init__(self, key, button):
        self.key, self.is_visible = key, button.is_visible


class Careless:
    """`tried` gathers the routes that it has written to. The page's clock is its own to move."""

    def __init__(self, page, server, tried, *, touch=False):
        self.page, self._server, self._tried, self._touch = page, server, tried, touch
        self._route = self._fate = self._spot = self._held = None
        self._keys, self._hung = [], []
        page.evaluate(_CLEAR_REAL_TIMERS_TOO)
        page.clock.install()
        page.route("**/api/v1/**", self._carry)
        self._loads = 0
        page.on("request", self._count_load)

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True).first

    def write(self, route, *steps, stored, doubt=IN_DOUBT, again=None, parts=1, warns=None, leads_to=None):
        """Makes one write, whose request hangs, is dropped, loses its answer and at last gets through.

        `steps` lead to it: a button, the name of one in a dialog, a `Held` key or a function. After each
        failure they are taken again, or those of `again` are, if the page still offers them. `stored()`
        counts the entries that the write adds to, and `doubt` is what the page says while it can't know. A
        button may make a write of several `parts`, of which the first meets the failures. No error may be
        left on the page, but one that it `warns` of by design. A write that loads another page must say which
        address it `leads_to`, as nothing can be read from a page while it goes.
        """
        before, errors, loads = stored(), self._errors(), self._loads
        self._hold_polls(True)
        self.hang_and_drop(route, *steps, doubt=doubt)
        assert stored() == before

        steps, doubt = steps if again is None else again, self.page.get_by_text(doubt).first
        self.lose_the_answer(*steps, until=lambda: doubt.is_visible() and stored() > before)

        self._clear_toasts()
        with self.page.expect_response(self._is_mine) if self._offers(steps) else nullcontext():
            self._send(None, steps)
        if not steps:
            self._until(doubt.is_hidden)
        if leads_to:
            self.page.wait_for_url(re.compile(leads_to))
        self._settle()
        assert self._errors() - errors <= {warns}
        self._tap_again(400)
        self._let_go()
        self._hold_polls(False)
        assert leads_to or self._loads == loads, "the write loaded another page"
        assert (stored(), len(set(self._keys))) == (before + parts, parts)
        self._tried.add(route)

    def hang_and_drop(self, route, *steps, doubt=IN_DOUBT):
        """The first half of `write`. Alone, it is for a write whose lost answer leaves no doubt."""
        self._route, self._keys = route, []
        self._send(self._hang, steps)
        self._until(lambda: self._hung, tick_ms=0)
        self._tap_again(60)
        self.page.clock.fast_forward(2000)
        assert self.page.get_by_text(STILL_TRYING).is_visible()
        self._fate = self._drop
        with suppress(Error):  # The page may have given it up already.
            self._hung.pop().abort()
        self._until(self.page.get_by_text(doubt).first.is_visible)

    def lose_the_answer(self, *steps, until):
        self._send(self._lose_the_answer, steps)
        self._until(until)
        self._tap_again(400)

    def leave_in_doubt(self, route, *steps):
        """The write is stored, but the page is never told. The connection is then mended."""
        self._route, self._keys = route, []
        self.lose_the_answer(*steps, until=self.page.get_by_text(IN_DOUBT).first.is_visible)
        self._route = None

    def wait_for(self, locator):
        self._until(locator.is_visible)

    def meet_every_fault(self, route, kind, begin):
        """For a declaration that the page sends by itself, until it knows that it is stored."""
        fates = [self._lose_the_answer, self._drop, self._hang]

        def fate(carried):
            is_due = fates and carried.request.post_data_json["type"] == kind
            return fates.pop()(carried) if is_due else carried.fallback()

        self._route, self._fate = route, fate
        begin()
        self._until(lambda: self._hung, tick_ms=0)
        self.page.clock.fast_forward(2000)
        assert self.page.get_by_text(STILL_TRYING).is_visible()
        with suppress(Error):
            self._hung.pop().abort()
        self._until(lambda: not fates, tick_ms=1000)
        self._until(self.page.get_by_text(STILL_TRYING).is_hidden)

    def _send(self, fate, steps):
        self._fate = fate
        self._clear_toasts()
        if self._offers(steps[-1:]):
            steps = steps[-1:]
        elif self._keys and not self._offers(steps):
            return
        for step in steps:
            self._let_go()
            if isinstance(step, Held):
                self._spot, self._held = None, step.key
                self.page.clock.fast_forward(500)  # Or it would be the second half of a double press.
                self.page.keyboard.down(step.key)
            else:
                self._spot = step() if callable(step) else tap(self._control(step), touch=self._touch)

    def _hold_polls(self, are_held):
        """The answer to a tournament's poll could take a button away in the middle of a tap."""
        if "/tournaments/" in self.page.url:
            self.page.evaluate(_SEEM_HIDDEN, are_held)

    def _count_load(self, request):
        self._loads += request.is_navigation_request()

    def _clear_toasts(self):
        if self.page.locator(".toasts .notice").count():
            self.page.clock.fast_forward(5000)

    def _let_go(self):
        if self._held:
            self.page.keyboard.up(self._held)
        self._held = None

    def _control(self, step):
        return self.button(step, "dialog") if isinstance(step, str) else step

    def _offers(self, steps):
        """Whether the steps can be taken from the start, or their dialog is still open."""
        ends = [*steps[:1], *steps[-1:]]
        return any(callable(step) or self._control(step).is_visible() for step in ends)

    def _tap_again(self, gap_ms):
        if self._held:
            self.page.keyboard.down(self._held)
        if self._spot:
            assert not tap_again(self.page, self._spot, gap_ms, touch=self._touch)

    def _settle(self):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        expect(self.page.locator("main > :not(p.empty)").first).to_be_attached()
        expect(self.page.get_by_text(STILL_TRYING)).to_be_hidden()

    def _errors(self):
        return set(self.page.locator(".notice.bad:visible:not(.alarms *)").all_inner_texts())

    def _until(self, is_so, tick_ms=3000):
        deadline = monotonic() + PATIENCE_MS / 1000
        while not is_so():
            assert monotonic() < deadline, self.page.locator("body").inner_text()
            self.page.clock.fast_forward(tick_ms)

    def _is_mine(self, message):
        request = getattr(message, "request", message)
        return write_route(request.method, urlsplit(request.url).path) == self._route

    def _carry(self, route):
        if not (self._route and self._is_mine(route)):
            return route.fallback()
        if route.request.url.endswith("?after=0"):  # The page only asks if it was stored. It isn't told.
            return route.abort()
        self._keys.append(route.request.headers["idempotency-key"])
        return self._fate(route) if self._fate else route.fallback()

    def _hang(self, route):
        self._hung.append(route)

    def _drop(self, route):
        route.abort()

    def _lose_the_answer(self, route):
        request = route.request
        address = urlsplit(request.url)._replace(scheme="", netloc="").geturl()
        self._server.http.request(
            request.method, address, headers=request.headers, content=request.post_data_buffer
        )
        route.abort()
