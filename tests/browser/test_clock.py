from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.laptop import YEAR, Laptop
from tests.support.table import DOLLS, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament


def test_players_and_referees_see_the_clock_and_that_time_is_up(visit, server):
    match = server.create(setup_sheet(DOLLS, red("ash"), blue("foe"), board="tape", time_limit_s=600))
    page = visit(f"{match.path}/referee", match.tokens["referee"], phone=True)
    origin, clock = page.url.removesuffix("/referee"), page.get_by_role("timer")
    for path, by in (("referee", "referee"), ("table", "referee"), ("play", "red-1")):
        page.goto(f"{origin}/{path}#token={match.tokens[by]}")
        expect(clock).to_contain_text("Time left")
        expect(clock).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="End movement").wait_for()
    page.locator(".log").scroll_into_view_if_needed()
    expect(clock).to_be_in_viewport(ratio=1)

    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(seconds=610))
    expect(clock).to_have_text("Time is up: last turn")
    match.rule(extend_s=3600)
    expect(clock).to_contain_text("Time left0:5")


@pytest.mark.slow
def test_a_referee_is_warned_of_a_jump_and_puts_every_table_right_at_once(visit, database_url):
    laptop = Laptop(database_url)
    with laptop.worker() as server:
        cup = RemoteTournament(server, "abcdef", time_limit_s=6000)
        tables = cup.pair()
        page = visit(f"{tables[0].path}/referee", cup.tokens["referee"], at=server, secure=True)
        expect(page.get_by_role("timer")).to_contain_text("Time left1:")
        laptop.set_clock(YEAR)
        expect(page.locator(".clock-warning")).to_contain_text("jumped forward by 365 d")
        page.locator(".clock-warning").get_by_role("button").click()
        expect(page.get_by_role("dialog")).to_contain_text("365 days and 0:00:00 behind the server's clock")
        page.get_by_role("dialog").get_by_role("button", name="Record the ruling").click()
        expect(page.get_by_text("Other tables put right: 2.")).to_be_visible()
        expect(page.locator(".clock-warning")).to_be_hidden()
        expect(page.get_by_role("timer")).to_contain_text("Time left1:")
        for table in tables:
            ledger = server.get(f"{table.path}/state").json()["ledger"]
            assert (ledger["clock"]["offset_ms"], list(ledger["keys"])) == (-1000 * YEAR, ["referee"])
        page.goto("about:blank")
