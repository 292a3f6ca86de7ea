import asyncio

import pytest
from playwright.sync_api import expect

from server.matches import pieces
from tests.benchmarks.rig.matches import store
from tests.support.client import RemoteMatch
from tests.support.contested import rewound_match

pytestmark = pytest.mark.slow


def test_the_board_of_a_long_match_shows_while_its_history_is_still_coming(visit, server, monkeypatch):
    stored = server.run(store(server.services.db, rewound_match(520)))
    match = RemoteMatch(server, stored.id, stored.tokens)
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "b"}])
    make, may_go_on = pieces._make, asyncio.Event()

    async def only_the_first_at_first(encoding, view, after, through):
        if after:
            await may_go_on.wait()
        return await make(encoding, view, after, through)

    monkeypatch.setattr(pieces, "_make", only_the_first_at_first)
    try:
        page = visit(match.path)
        expect(page.get_by_role("progressbar", name="Loading the history")).to_be_visible()
        # The unit that was withdrawn at the very end has already gone.
        expect(page.locator(".board .marker")).to_have_count(1)
    finally:
        server.run(_set(may_go_on))
    head = match.state()["seq"]
    expect(page.locator(".position")).to_contain_text(f"{head} of {head}")
    expect(page.locator(".board .marker")).to_have_count(1)
    assert page.locator(".chart .skipped").get_attribute("d").count("M") == 520


async def _set(event):
    event.set()
