"""A referee at the table screen, whose key presses and taps are counted."""

from playwright.sync_api import expect


class Referee:
    def __init__(self, page, match):
        self.page, self.match = page, match
        self.inputs = 0
        self.entry = page.locator(".entry")
        self.waiting = page.locator(".waiting")
        expect(self.entry.locator("h2")).not_to_be_empty()

    @classmethod
    def at(cls, visit, match, **options):
        return cls(visit(f"{match.path}/table", match.tokens["referee"], **options), match)

    def type(self, keys):
        """Words are keys: a named one such as Enter, or a run of characters. It doesn't wait for the page."""
        for word in keys.split():
            for key in [word] if word[0].isupper() else word:
                self.page.keyboard.press(key)
                self.inputs += 1
        return self

    def tap(self, *targets):
        """Each is a unit's id, a die's face, or the name of a button in the entry."""
        for target in targets:
            unit = self.page.locator(f'.roster [data-unit="{target}"]')
            button = self.entry.get_by_role("button", name=str(target), exact=True)
            unit.or_(button).tap()
            self.inputs += 1
        return self

    def count(self, inputs, *given):
        before = self.inputs
        inputs(*given)
        return self.inputs - before

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)
        return self

    def waits(self):
        """Until the page has taken every input, and sent what it can."""
        expect(self.entry).to_have_attribute("aria-busy", "false")
        return self

    def declared(self):
        self.waits()
        return [event["data"] for event in self.match.events() if event["type"] == "declared"]
