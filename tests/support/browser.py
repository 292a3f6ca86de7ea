"""Real Chromium, watched for console errors, requests to any other host and writes with no key."""

import re
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.writes import write_route

PATIENCE_MS = 30_000
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LOCALES = {"en": "en-GB", "ja": "ja-JP"}
# Chromium trusts loopback as it does HTTPS. Under another name, pages get only what a LAN gives them.
VENUE = "venue.test"
# A test clicks faster than anybody can look. So its taps are far apart, unless it sets `window.tapGapMs`.
UNHURRIED = """Object.defineProperty(PointerEvent.prototype, "timeStamp", {
  get() {
    return (this.type === "pointerdown" ? (window.tapGapMs ?? 60_000) : 0) - performance.timeOrigin;
  },
  configurable: true,
});"""


def find_chromium():
    """The headless shell opens a new profile in under half the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch_chromium(path):
    expect.set_options(timeout=PATIENCE_MS)
    flags = [
        f"--host-resolver-rules=MAP {VENUE} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-gpu",
    ]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        yield browser


class Visitor:
    """`expected` are patterns for the console errors that a test provokes, such as "422" for a refusal.

    A `secure` visitor comes by localhost, and so has WebCrypto, as over HTTPS.
    `blog` is the origin of another site, which they may visit too.
    """

    def __init__(
        self, browser, url, *, language="en", phone=False, secure=False, expected=(), blog=None, **options
    ):
        self.origin = f"http://{'localhost' if secure else VENUE}:{urlsplit(url).port}"
        self._origins = [f"{origin}/" for origin in (self.origin, blog) if origin]
        self._expected = expected
        self._complaints = []
        self._context = browser.new_context(
            locale=LOCALES[language], **(PHONE if phone else DESKTOP) | options
        )
        self._context.set_default_timeout(PATIENCE_MS)
        self._context.add_init_script(UNHURRIED)
        self._context.on("console", self._check_message)
        self._context.on("request", self._check_request)
        self._context.on(
            "weberror", lambda thrown: self._complaints.append(thrown.error.stack or str(thrown.error))
        )

    def open(self, path, token=None):
        """`path` is on the server, unless it is a whole address."""
        page = self._context.new_page()
        address = path if urlsplit(path).scheme else self.origin + path
        page.goto(f"{address}#token={token}" if token else address)
        return page

    def leave(self):
        """Returns what went wrong during the visit."""
        complaints = list(self._complaints)
        self._context.close()
        return complaints

    def _check_message(self, message):
        said = f"{message.text} ({message.location['url']})"
        if message.type == "error" and not any(
            re.search(pattern, message.text) for pattern in self._expected
        ):
            self._complaints.append(said)

    def _check_request(self, request):
        is_saved_page = request.url.startswith("file:") and request.is_navigation_request()
        if not (is_saved_page or request.url.startswith((*self._origins, "data:", "blob:"))):
            self._complaints.append(f"a request went to {request.url}")
        elif (
            write_route(request.method, urlsplit(request.url).path)
            and "idempotency-key" not in request.headers
        ):
            self._complaints.append(f"a write to {request.url} didn't go by Api.write")
