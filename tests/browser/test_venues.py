"""The organiser of a public server lets a venue publish, and stops it."""

import pytest
from playwright.sync_api import expect

from tests.browser.careless import COVERED, EXPECTED
from tests.browser.test_writes import careless, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.publishing import COPIES

pytestmark = pytest.mark.slow

__all__ = ["careless"]

ISSUE, REVOKE = "POST /publishing/tokens/*", "DELETE /publishing/tokens/*"
# No page writes there. tests/server/publishing/ cuts its connection and repeats its requests.
COVERED.add(f"POST {COPIES}")


@writes(ISSUE, REVOKE)
def test_the_token_on_show_works_until_it_is_revoked(server, visit, careless):
    page = visit("/organise?tab=files", ORGANISER_TOKEN, expected=EXPECTED)
    page.get_by_label("The venue's name").fill("harbour")
    organiser = careless(page)

    def has_a_token():
        return "harbour" in server.get("/publishing/tokens", ORGANISER_TOKEN).json()["holders"]

    organiser.write(ISSUE, organiser.button("Issue a token"), stored=has_a_token)
    token = (
        page.get_by_text("flattop publish --server").inner_text().split()[0].removeprefix("FLATTOP_TOKEN=")
    )
    assert server.get(COPIES, token).status_code == 200
    organiser.write(REVOKE, organiser.button("Revoke"), "Revoke", stored=lambda: not has_a_token())
    assert server.get(COPIES, token).status_code == 401
    expect(page.get_by_text(token)).to_be_hidden()
