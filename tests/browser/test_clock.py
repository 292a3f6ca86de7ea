from datetime import timedelta

from playwright.sync_api import expect

from tests.support.table import DOLLS, blue, red, setup_sheet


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

    page.clock.set_fixed_time(server.clock() + timedelta(seconds=610))
    expect(clock).to_have_text("Time is up: last turn")
    match.rule(extend_s=3600)
    expect(clock).to_contain_text("Time left0:5")
