"""The playing page, as a player handles it."""

import re

from playwright.sync_api import expect

from tests.support.table import setup_sheet

LAPTOP = {"width": 1024, "height": 720}
_ON_SCREEN = """async ([at, id]) => {
  const { geometryOf } = await import("/static/match/map/geometry.js");
  const { events } = await (await fetch(`/api/v1/matches/${id}/events?limit=1`)).json();
  const map = document.querySelector("svg.map");
  const view = new DOMPoint(...geometryOf(events[0].data.setup).toView(at));
  const [{ x, y }, box] = [view.matrixTransform(map.getScreenCTM()), map.getBoundingClientRect()];
  return { x: x - box.x, y: y - box.y };
}"""


def staged(server, scenario, *units, phases=0, **fields):
    """Real dice that players may enter, red first, and so many phases already over."""
    match = server.create(setup_sheet(scenario, *units, **{"players_enter_dice": True} | fields))
    for _ in range(phases):
        match.declare({"type": "end_phase"})
    return match


def declared(match):
    """Every declaration in the record, in order."""
    return [event["data"] for event in match.events() if event["type"] == "declared"]


class Hand:
    """One player's page. Whatever declares something returns once the page shows it."""

    def __init__(self, visit, match, by, **options):
        self.match = match
        screen = {} if options.get("phone") else {"viewport": LAPTOP}
        self.page = visit(
            f"{match.path}/play", match.tokens[by], reduced_motion="reduce", **screen, **options
        )
        self.banner = self.page.locator(".banner")
        self.forecast = self.page.locator(".forecast")
        self.settle()

    def settle(self):
        self.page.wait_for_selector(".controls[aria-busy=false]")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def press(self, name, within="body"):
        self.button(name, within).click()
        return self

    def pick(self, name, deed=None):
        self.press(name, ".roster")
        self.settle()
        return self.press(deed, ".menu") if deed else self

    def aim_at(self, *names):
        for name in names:
            self.press(name, ".editor")
        return self

    def unfold(self, summary):
        fold = self.page.locator("details", has=self.page.locator("summary", has_text=summary)).last
        if fold.get_attribute("open") is None:
            fold.locator("summary").click()
        return self

    def aside(self, group, name):
        self.unfold("Other orders").page.get_by_role("group", name=group).get_by_text(name).click()
        return self

    def tap(self, at):
        expect(self.page.locator(".overlay .shape, .map .tag").first).to_be_attached()
        self.page.locator("svg.map").click(position=self.page.evaluate(_ON_SCREEN, [at, self.match.id]))
        return self

    def declare(self, name="Confirm", dice=(), within="body"):
        """Presses a button, enters any dice, and returns the declaration that was recorded."""
        with self.page.expect_response(re.compile("/declarations")) as sent:
            self.press(name, within)
            for face in dice:
                self.page.locator(".pad").get_by_role("button", name=str(face)).click()
            if dice:
                self.press("Record")
        assert sent.value.status == 201, sent.value.text()
        self.settle()
        return sent.value.json()["events"][0]["data"]
