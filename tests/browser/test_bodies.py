"""A match with bodies and tables of its own, on the pages that show them."""

from playwright.sync_api import expect

from tests.browser.forms import answer, press
from tests.support.sheets import DUEL, END_PHASE

CRITICAL = [
    {"rolls": [2, 3, 4, 5, 6, 7], "outcome": "multiply", "amount": 2},
    {
        "rolls": [8, 9, 10, 11, 12],
        "outcome": "text",
        "text": "<b>It burns.</b>",
        "also": [{"outcome": "stun"}],
    },
]
UNITS = [
    {"id": "wolf", "player": "aoi", "model": "lancer", "at": [0, 0]},
    {"id": "horn", "player": "ren", "model": "adder", "at": [2, 0]},
]


def test_a_body_is_drawn_and_named_and_the_matchs_rulebook_has_its_tables(server, visit):
    match = server.create(DUEL | {"units": UNITS, "tables": {"critical": CRITICAL}})
    shot = {"type": "attack", "unit": "wolf", "weapon": "assault_rifle", "target": "horn"}
    for declaration in (END_PHASE, END_PHASE, shot | {"dice": [4, 4, 6, 6, 6, 6, 4, 4]}):
        match.declare(declaration)

    page = visit(match.path)
    expect(page.locator(".card[data-unit=wolf] [data-part=left_arm] title")).to_have_text("left arm 5/5")
    expect(page.locator(".caption")).to_contain_text("to apply to Horn's neck: “<b>It burns.</b>”")

    expect(page.locator(".card[data-unit=horn]")).to_contain_text("<b>It burns.</b>")

    desk = visit(f"{match.path}/referee", match.tokens["referee"])
    press(desk.locator(".referred"), "Clear a table result")
    answer(desk, "Clear a table result", "Record the ruling")
    expect(desk.locator(".referred")).to_be_hidden()
    assert match.state()["units"]["horn"]["referred"] == []

    page.get_by_role("link", name="Rules", exact=True).click()
    critical = page.locator(".house-table", has=page.get_by_role("heading", name="Critical"))
    expect(critical.locator("tr")).to_have_text(
        [
            "2D6Result",
            "2, 3, 4, 5, 6, 7damage ×2",
            "8, 9, 10, 11, 12for the referee: “<b>It burns.</b>”, stunned",
        ]
    )
    expect(page.get_by_role("heading", name="Hit location (serpent)")).to_be_visible()
    expect(page.get_by_role("heading", name="Hit location (winged machine)")).to_have_count(0)
