"""Typing slips at the results desk, on a numeric keypad."""

from playwright.sync_api import expect

OUTCOMES = {
    ("red", False): "1",
    ("blue", False): "2",
    (None, False): "3",
    ("red", True): "7",
    ("blue", True): "8",
    (None, True): "9",
}


def keys_for(table, winner, kills=(0, 0), carrier_hp=(), *, forfeit=False):
    """A slip's keys, with a line break for Enter. `kills` and `carrier_hp` are each red's and then blue's."""
    figures = ["+" * (count // 10) + str(count % 10) for count in kills] + [f"{hp:02}" for hp in carrier_hp]
    return "".join([str(table), OUTCOMES[winner, forfeit], *([] if forfeit else figures), "\n"])


def row(page, table):
    return page.locator(".results li").nth(table - 1)


def type_slip(page, table, *slip, **options):
    """Takes what `keys_for` does, and doesn't wait for the server. Returns the keys that were pressed.

    `carrier_hp` is needed if the scenario has carriers.
    """
    expect(row(page, table)).to_be_visible()
    tables = page.locator(".results li").count()
    keys = keys_for(str(table).zfill(len(str(tables))), *slip, **options)
    page.locator(".desk-bar input").focus()
    page.keyboard.type(keys)
    return keys


def expect_saved(page, *tables):
    for table in tables:
        expect(row(page, table).locator(".status .good")).to_be_visible()
