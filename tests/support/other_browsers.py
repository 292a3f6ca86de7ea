"""Firefox and WebKit as Debian packages them. Playwright drives only its own builds, so these use WebDriver.

Debian has no geckodriver, so Firefox takes the same commands from Mozilla's own client, Marionette.
Every address but localhost is fetched through `proxy`, a test's `Cable`. That gives a venue's name
somewhere to lead, and leaves a browser no way off this machine.
"""

import os
import select
import shutil
import subprocess
import warnings
from contextlib import ExitStack, contextmanager, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

import psutil
from marionette_driver import errors as gecko
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium
from selenium.webdriver.remote.client_config import ClientConfig
from urllib3.exceptions import ReadTimeoutError

from tests.support.browser import UNHURRIED
from tests.support.client import PATIENCE_S
from tests.support.waiting import eventually

SIZE = {"width": 1280, "height": 900}
# Longer than a script may take, so that a stuck script is told from a silent driver.
COMMAND_TIMEOUT_S = PATIENCE_S + 30
KEYS = {"Enter": webdriver.Keys.ENTER, "Home": webdriver.Keys.HOME}
# The page changed in the middle of a command.
_MISSED = (
    gecko.JavascriptException,
    selenium.JavascriptException,
    selenium.NoSuchFrameException,
    gecko.StaleElementException,
    gecko.ElementNotInteractableException,
    gecko.ElementClickInterceptedException,
    selenium.StaleElementReferenceException,
    selenium.ElementNotInteractableException,
    selenium.ElementClickInterceptedException,
)
_HAS_LOADED = "return !document.isLeft && document.readyState === 'complete'"
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.checkVisibility() && !each.disabled && each.textContent.includes(text),
) ?? null;"""


class Tab:
    """What both drivers can do, under one set of names. `run(script, *arguments)` runs a function's body.

    `launch()` is a context that gives a browser's `go`, `refresh` and `run`.
    """

    def __init__(self, launch):
        self._launch, self._running = launch, ExitStack()
        self._start()

    def _start(self):
        self.go, self._refresh, self.run = self._running.enter_context(self._launch())

    def close(self):
        self._running.close()

    def attempt(self, steps):
        """If WebKit's driver leaves a command unanswered, a new browser takes the steps once more."""
        try:
            steps()
        except ReadTimeoutError as silence:
            warnings.warn(f"WebKit was started again, as its driver was silent: {silence.url}", stacklevel=2)
            self.close()
            self._start()
            steps()

    def open(self, address, token=None):
        # Otherwise an address that differs only in its fragment would load nothing.
        self.go("about:blank")
        self.go(f"{address}#token={token}" if token else address)
        self.run(UNHURRIED)
        return self

    def reload(self):
        """It may end on the browser's own error page, which Marionette reports as a failure."""
        with suppress(gecko.UnknownException):
            self._refresh()
        return self

    def find(self, text, where="main"):
        """The first visible, enabled element that holds `text`, or None."""
        return self.run(_FIND, where, text)

    def sees(self, text, where="main"):
        return self.waits(lambda: self.find(text, where), f"no {where} showed {text!r}")

    def press(self, text, where="button", *, until):
        """A driver's click is lost in silence if the page shifts under it, so it presses `until()`."""

        def has_worked():
            if not (is_done := until()) and (element := self.find(text, where)):
                element.click()
            return is_done

        return self.waits(has_worked, f"pressing {text!r} did nothing")

    def type(self, keys):
        """Words are keys: a named one such as Enter, or a run of characters."""
        self.run("return document.activeElement").send_keys("".join(KEYS.get(k, k) for k in keys.split()))
        return self

    def waits(self, is_done, failure):
        try:
            eventually(is_done, despite=_MISSED)
        except AssertionError:
            raise AssertionError(f"{failure}:\n{self.run('return document.body.innerText')}") from None
        return self


@contextmanager
def firefox(folder, proxy):
    address = urlsplit(proxy)
    prefs = {
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        # It answers a request for persistent storage itself, with no panel over the page.
        "dom.storageManager.prompt.testing": True,
        "dom.storageManager.prompt.testing.allow": True,
    }
    for scheme in ("http", "ssl"):
        prefs |= {f"network.proxy.{scheme}": address.hostname, f"network.proxy.{scheme}_port": address.port}
    # Marionette's profile turns off background traffic, but remote settings obey it only with this variable.
    with patch.dict(os.environ, HOME=str(folder), MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        driver = Marionette(
            bin=shutil.which("firefox-esr"),
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=prefs,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            socket_timeout=COMMAND_TIMEOUT_S,
        )
    try:
        driver.start_session()
        driver.set_window_rect(**SIZE)
        driver.timeout.script = PATIENCE_S
        driver.timeout.page_load = PATIENCE_S
        yield (
            driver.navigate,
            driver.refresh,
            lambda body, *args: driver.execute_script(body, args, sandbox=None),
        )
    finally:
        driver.cleanup()


@contextmanager
def _screen():
    """This WebKit has no headless mode. Xvfb prints its display's number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{width}x{height}x24".format(**SIZE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            assert select.select([xvfb.stdout], [], [], PATIENCE_S)[0], "Xvfb didn't start"
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def _webkit_driver(folder, display):
    """Gives its URL. It is killed with its browser, because a silent driver wouldn't answer `quit` either."""
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"),
        log_output=str(folder / "webkit.log"),
        env=os.environ
        | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "HOME": str(folder),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        },
    )
    service.start()
    driver = psutil.Process(service.process.pid)
    try:
        yield service.service_url
    finally:
        for process in [*driver.children(recursive=True), driver]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        service.process.wait()
        service.stop()


@contextmanager
def webkit(folder, proxy):
    address = urlsplit(proxy).netloc
    options = webdriver.WebKitGTKOptions()
    options.set_capability(
        "proxy", {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["localhost"]}
    )
    # The driver can miss the end of a load and wait for ever, so `loading` asks the page instead.
    options.page_load_strategy = "none"
    with _screen() as display, _webkit_driver(folder, display) as url:
        config = ClientConfig(url, timeout=COMMAND_TIMEOUT_S)
        driver = webdriver.Remote(url, options=options, client_config=config)
        driver.set_window_size(**SIZE)
        driver.set_script_timeout(PATIENCE_S)
        run = driver.execute_script

        def loading(navigate):
            def load(*address):
                eventually(lambda: run("return document.isLeft = true"), despite=_MISSED)
                navigate(*address)
                eventually(lambda: run(_HAS_LOADED), despite=_MISSED)

            return load

        yield loading(driver.get), loading(driver.refresh), run
