"""What the hall sees of a tournament: a team's phone, the bracket, the projector and paper."""

import re
from time import time

import pytest
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED
from tests.browser.forms import answer, field, fill_in, press
from tests.browser.layout import clipped
from tests.browser.test_desk import RESULTS, numbered, paper_cup, scores, slip, stored
from tests.browser.test_writes import careless, writes
from tests.support.client import body_of

pytestmark = pytest.mark.slow

__all__ = ["careless"]

LONG_NAME = "The Most Honourable Company of Unsinkable 勅使河原 Harbour Pilots"


@pytest.fixture(scope="module")
def largest(server):
    cup = paper_cup(server, [LONG_NAME, *numbered(128)[1:]], system="knockout")
    cup.pair()
    return cup


def sheets(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


@writes(RESULTS)
def test_a_team_reports_and_the_other_disputes_and_then_confirms(server, visit, careless):
    cup = paper_cup(server, ["Gulls", "Terns"])
    [table] = cup.pair(pairings=[{"red": "t1", "blue": "t2"}])
    gulls = visit(cup.path, cup.tokens["t1"], phone=True, expected=EXPECTED)
    expect(gulls.get_by_role("article")).to_contain_text("Round 1 · Table 1You are Red, against Terns.")
    expect(gulls.get_by_role("link", name=re.compile("^(Watch|Play)$"))).to_have_count(0)
    press(gulls, "Report the result")
    fill_in(gulls, {"Gulls won": True, "Red's kills": 3, "Blue's kills": 1, "Red's carrier HP": 100})
    expect(field(gulls, "Red's carrier HP")).to_have_js_property(
        "validationMessage", "Give a number from 0 to 99."
    )
    gulls.reload()
    press(gulls, "Report the result")
    fill_in(gulls, {"Red's carrier HP": 60, "Blue's carrier HP": 0})
    reports = stored(cup, "result_reported")
    careless(gulls, touch=True).write(RESULTS, "Send", stored=reports)
    expect(gulls.get_by_text("It counts once Terns confirms it")).to_be_visible()

    terns = visit(cup.path, cup.tokens["t2"], phone=True, expected=EXPECTED)
    expect(terns.get_by_text("Gulls reports: Gulls won · Kills 3–1 · Carrier HP 60–0")).to_be_visible()
    press(terns, "Dispute")
    fill_in(terns, {"Blue's kills": 2, "Note": "<b>Two</b>"})
    team = careless(terns, touch=True)
    team.write(RESULTS, "Send", stored=reports)
    expect(terns.get_by_role("article")).to_contain_text("<b>Two</b>The reports differ")
    assert scores(cup) == [None]
    team.write(RESULTS, team.button("Confirm their report"), stored=reports)
    expect(terns.get_by_text("Both teams agreed this result.")).to_be_visible()
    expect(terns.get_by_role("region", name="Round 1")).to_contain_text("Reported")
    assert scores(cup) == [slip("red", (3, 1), (60, 0))]

    press(terns, "Dispute")
    answer(terns, "What was the result?", "Send", {"No result": True})
    expect(terns.get_by_text("The result above counts, as provisional")).to_be_visible()
    team.write(RESULTS, team.button("Accept the result"), stored=reports)
    body_of(cup.report(table, None), 201)
    terns.clock.fast_forward(5000)
    expect(terns.get_by_role("article")).to_contain_text("Referee entered this result.")


def test_the_public_page_draws_a_bracket_and_keeps_its_place(server, visit):
    cup = paper_cup(server, numbered(5), system="knockout", points={"win": 2, "draw": 1})
    cup.pair()
    cup.commit("unpairings", {"reason": "Paired too soon"})
    [first] = cup.pair()
    body_of(cup.report(first, None, carrier_hp={"red": 10, "blue": 20}), 201)
    cup.pair()
    cup.commit("timer", {"seconds": 3600})
    page = visit("/api", phone=True)
    page.clock.install(time=time() - 7200)
    page.goto(page.url.replace("/api", cup.path))
    expect(page.get_by_role("timer")).to_contain_text(re.compile("Round 2: time left(1:00:00|59:|58:)"))
    expect(page.get_by_text("2 for a win, 1 for a draw, 0 for a loss and 2 for a bye")).to_be_visible()
    expect(page.get_by_text("Paired too soon")).to_be_visible()

    fill_in(page, {"Show from": "Quarter-finals"})
    ties = page.get_by_role("list", name="Quarter-finals").get_by_role("listitem")
    expect(ties).to_contain_text(["Bye", "Team 5goes on0Draw · through on carrier damage", "Bye", "Bye"])
    tree = page.locator(".knockout .scrolls")
    tree.evaluate("(tree) => { tree.focus(); tree.scrollLeft = 50 }")
    body_of(cup.report(first, "red"), 201)
    page.clock.fast_forward(5000)
    expect(
        page.get_by_text("Team 5 went on to round 2, but the results now give that place to Team 4.")
    ).to_be_visible()
    expect(tree).to_be_focused()
    assert (tree.evaluate("(tree) => tree.scrollLeft"), clipped(page)) == (50, [])

    page.close()
    cup.set_private(True)
    referee = visit(cup.path, cup.tokens["referee"])
    with referee.context.expect_page() as opened:
        referee.get_by_role("link", name="Projector").click()
    expect(opened.value.get_by_text("Semi-finals · 2 results to come")).to_be_visible()


def test_the_projector_pages_through_128_teams_by_itself(visit, largest):
    page = visit("/api", viewport={"width": 1280, "height": 720})
    page.clock.install()
    address = page.url.replace("/api", f"{largest.path}/projector")
    caption, screen = page.get_by_role("heading", level=2), page.locator(".screen")

    def names_on_every_page(query, selector):
        page.goto(address + query)
        press(page, "Hold this page")
        number, count = map(int, caption.inner_text().split()[1].split("/"))
        pages = {}
        for turn in range(count):
            pages[(number - 1 + turn) % count] = screen.locator(selector).all_inner_texts()
            assert screen.evaluate("(screen) => screen.scrollHeight <= screen.clientHeight")
            page.keyboard.press("ArrowRight")
        return [name for place in sorted(pages) for name in pages[place]]

    names = [*numbered(128)[1:], LONG_NAME]
    assert sorted(names_on_every_page("?show=standings", ".bracket-stage:first-child .name")) == sorted(names)
    assert names_on_every_page("", ".fitted b") == names
    held = caption.inner_text()
    press(page, "Hold this page")
    page.clock.fast_forward(12_000)
    expect(caption).not_to_have_text(held)


def test_papers_take_as_few_sheets_as_they_need(server, visit, largest):
    page = visit(f"{largest.path}/print?round=1&what=pairings")
    expect(page.locator("tbody tr").first).to_have_text(re.compile(r"^Team 2\d+RedTeam 127$"))
    expect(page.locator("tbody tr")).to_have_count(128)
    assert (sheets(page, "A4"), sheets(page, "Letter"), clipped(page)) == (1, 1, [])
    fill_in(page, {"Paper": "Result slips"})
    assert (sheets(page, "A4"), sheets(page, "Letter"), clipped(page)) == (6, 6, [])

    cup = paper_cup(server, numbered(25))
    cup.pair()
    page = visit(f"{cup.path}/print?what=slips", language="ja")
    expect(page.locator(".result-slip")).to_have_count(12)
    assert (sheets(page, "A4"), sheets(page, "Letter")) == (1, 1)
    page.goto(page.url.replace("what=slips", "round=2"))
    expect(page.get_by_text("2回戦はまだ組まれていません。")).to_be_visible()


def test_a_team_is_found_by_name_in_a_large_field(visit, largest):
    page = visit(largest.path, phone=True)
    page.get_by_label("Find a team").fill("ｔｅａｍ 128")
    expect(page.get_by_role("region", name="Round 1").get_by_role("listitem")).to_have_text(
        [re.compile("^Table 1")]
    )
    expect(page.get_by_role("region", name="Standings").locator("tbody tr")).to_have_count(1)
