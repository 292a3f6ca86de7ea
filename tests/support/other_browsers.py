"""Firefox and WebKit as Debian packages them. Playwright drives only its own builds, so these use WebDriver.

Debian has no geckodriver, so Firefox takes the same commands from Mozilla's own client, Marionette.
Every address but localhost is fetched through `proxy`, a test's `Cable`. That gives a venue's name
somewhere to lead, and leaves a browser no way off this machine.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from unittest.mock import patch
from urllib.parse import urlsplit

from marionette_driver import errors as gecko
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium

from tests.support.browser import UNHURRIED
from tests.support.client import PATIENCE_S
from tests.support.waiting import eventually

SIZE = {"width": 1280, "height": 900}
COMMAND_TIMEOUT_S = 180
KEYS = {"Enter": webdriver.Keys.ENTER, "Home": webdriver.Keys.HOME}
# The page changed in the middle of a command.
_MISSED = (
    gecko.JavascriptException,
    selenium.JavascriptException,
    gecko.StaleElementException,
    gecko.ElementNotInteractableException,
    gecko.ElementClickInterceptedException,
    selenium.StaleElementReferenceException,
    selenium.ElementNotInteractableException,
    selenium.ElementClickInterceptedException,
)
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
  (each) => each.checkVisibility() && !each.disabled && each.textContent.includes(text),
) ?? null;"""


class Tab:
    """What both drivers can do, under one set of names. `run(script, *arguments)` runs a function's body."""

    def __init__(self, driver, go, run):
        self.driver, self.go, self.run = driver, go, run

    def open(self, address, token=None):
        # Otherwise an address that differs only in its fragment would load nothing.
        self.go("about:blank")
        self.go(f"{address}#token={token}" if token else address)
        self.run(UNHURRIED)
        return self

    def reload(self):
        """It may end on the browser's own error page, which Marionette reports as a failure."""
        with suppress(gecko.UnknownException):
            self.driver.refresh()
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
        yield Tab(
            driver, driver.navigate, lambda body, *args: driver.execute_script(body, args, sandbox=None)
        )
    finally:
        driver.cleanup()


@contextmanager
def _screen():
    """This WebKit has no headless mode. Xvfb prints its display's number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{width}x{height}x24".format(**SIZE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(folder, proxy):
    address = urlsplit(proxy).netloc
    options = webdriver.WebKitGTKOptions()
    options.set_capability(
        "proxy", {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["localhost"]}
    )
    with _screen() as display:
        # Given the driver's path, Selenium never runs its manager, which downloads and sends statistics.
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
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = COMMAND_TIMEOUT_S
            driver.set_window_size(**SIZE)
            driver.set_script_timeout(PATIENCE_S)
            yield Tab(driver, driver.get, driver.execute_script)
