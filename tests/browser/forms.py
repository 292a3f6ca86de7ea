"""Filling in forms as a person does: by what they are labelled."""

import re

from playwright.sync_api import expect


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def field(within, label):
    """A label goes on to its hint, or to a select's options."""
    return within.get_by_label(re.compile(f"^{re.escape(label)}")).and_(
        within.locator("input, select, textarea")
    )


def fill_in(within, entries):
    for label, value in entries.items():
        control = field(within, label).first
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(str(value))


def answer(page, title, button, entries=None):
    """Fill in the dialog of this title, and wait until it has been accepted."""
    dialog = page.get_by_role("dialog", name=title)
    fill_in(dialog, entries or {})
    press(dialog, button)
    expect(dialog).to_have_count(0)


def upload(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def token_on_show(page):
    """Reads the join link that a dialog shows, and closes it."""
    dialog = page.get_by_role("dialog", name="Join link")
    link = dialog.locator("code").inner_text()
    press(dialog, "Close")
    return link.partition("#token=")[2]


def printed_links(page):
    """The path and the token on each slip, by the name on it."""
    slips = page.locator(".slips .slip")
    expect(slips.first).to_be_attached()
    names, links = (slips.locator(part).all_text_contents() for part in ("h2", "code"))
    found = (re.fullmatch("http://[^/]+(.*)#token=(.*)", link).groups() for link in links)
    return dict(zip(names, found, strict=True))
