"""Every write is double-clicked, hangs, is dropped and loses its answer, and is still stored just once."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

from server.api.contract import contracts
from server.app import create_app
from tests.browser.careless import COVERED, EXPECTED, QUICK, Careless
from tests.browser.forms import fill_in, press, printed_links, token_on_show, upload
from tests.browser.playing import Hand, declared, staged
from tests.browser.staging import from_sheet
from tests.support.client import ORGANISER_TOKEN
from tests.support.event_day import hall_setup
from tests.support.referee import Referee
from tests.support.table import DOLLS, blue, red
from tests.support.tournaments import RemoteTournament
from tests.support.writes import write_route

GOLDEN = Path(__file__).parents[1] / "golden"
DECLARE, DISPUTE, RULE = (f"POST /matches/*/{kind}" for kind in ("declarations", "disputes", "rulings"))


def writes(*routes):
    """Says which routes a test writes to. `careless` holds it to that."""
    COVERED.update(routes)
    return pytest.mark.parametrize("routes", [set(routes)], ids=[""])


@pytest.fixture
def careless(routes, server):
    tried = set()
    yield lambda page, at=server, **options: Careless(page, at, tried, **options)
    assert tried == routes


def test_every_route_that_writes_is_tried_here(server):
    for file in Path(__file__).parent.glob("test_*.py"):  # Some are tried beside their own feature's tests.
        import_module(f"tests.browser.{file.stem}")
    routes = {write_route(method, path) for method, path, *_ in contracts(create_app(server.services))}
    assert routes - {None} == COVERED


def counter(read):
    return lambda: len(read())


def rulings(match):
    return counter(lambda: match.state()["ledger"]["rulings"])


def listed(server, kind):
    return counter(lambda: server.get(f"/{kind}", ORGANISER_TOKEN).json()[kind])


def is_dead(server, path, token):
    return lambda: server.get(path, token).status_code == 401


def row_button(page, name, button):
    row = page.locator(".entries li").filter(has_text=name).first
    return row.get_by_role("button", name=button, exact=True)


@writes(DECLARE, DISPUTE)
@pytest.mark.slow
def test_a_player_on_a_phone(server, visit, careless):
    units = red("mei", (2000, 2000)), blue("rin", (2300, 2000))
    match = staged(server, DOLLS, *units, dice="server", players_enter_dice=False)
    match.declare({"type": "ready", "side": "blue", "nonce": "b" * 32})
    hand = Hand(visit, match, "red-1", phone=True, expected=EXPECTED)
    player = careless(hand.page, touch=True)

    def declare(*steps):
        again = [hand.button("Send it again")]
        player.write(DECLARE, *steps, again=again, stored=counter(lambda: declared(match)))

    declare(hand.button("I'm ready"))
    declare(hand.button("End movement"))
    hand.pick("Mei", "gun").aim_at("Rin")
    declare(hand.button("Confirm"))
    assert [each["type"] for each in declared(match)] == ["ready", "ready", "end_phase", "attack"]

    hand.page.locator(".log summary").last.click()
    hand.press("Dispute", ".log").page.get_by_label("What is wrong?").fill("Too far.")
    player.write(DISPUTE, "Call the referee", stored=counter(lambda: match.state()["ledger"]["disputes"]))
    declare(hand.button("Concede"), "Concede")


@writes(DECLARE)
@pytest.mark.slow
def test_a_player_with_real_dice_and_a_reaction(server, visit, careless):
    units = red("mei", (2000, 2000)), blue("rin", (2300, 2000), weapons=["pistol"], standing_order="ask")
    match = staged(server, DOLLS, *units, phases=1)
    match.declare({"type": "attack", "unit": "mei", "weapon": "gun", "target": "rin", "dice": [6]})
    hand = Hand(visit, match, "blue-1", expected=EXPECTED)
    hand.page.get_by_role("alertdialog").get_by_role("button").first.click()
    hand.page.locator(".pad").get_by_role("button", name="6").click()
    again, stored = [hand.button("Send it again")], counter(lambda: declared(match))
    careless(hand.page).write(DECLARE, "Record", again=again, stored=stored)
    assert declared(match)[-1]["type"] == "counter"


@writes(DECLARE, RULE)
@pytest.mark.slow
def test_the_referee_at_the_table(server, visit, careless):
    match = server.create(hall_setup())
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "blue-14"}])
    match.declare({"type": "end_phase"})
    referee = Referee.at(visit, match, expected=EXPECTED, **QUICK)
    table = careless(referee.page)

    def enter(route, name, stored):
        button = table.button(name, ".entry .controls")
        table.write(route, button, stored=stored, doubt="entries are kept here", again=[])

    referee.type("7 m 1").waits()
    enter(DECLARE, "Record", counter(lambda: declared(match)))
    referee.type("a 1 Backspace 2 Enter").waits()
    enter(RULE, "Amend", rulings(match))
    enter(RULE, "Undo last entry", rulings(match))
    match.rule(call_time=True)
    referee.sees("Time is called", ".log").type("u").waits()
    enter(RULE, "Undo", rulings(match))


@writes(RULE, "POST /matches/*/tokens/*", "DELETE /matches/*/tokens/*")
@pytest.mark.slow
def test_the_referee_at_their_own_page(server, visit, careless):
    match = from_sheet(server, "hex-duel", 1)
    match.dispute(2, "ren")
    page = visit(f"{match.path}/referee", match.tokens["referee"], expected=EXPECTED, **QUICK)
    referee = careless(page)

    fill_in(page.get_by_role("region", name="Case file"), {"Reason": "Measured again."})
    referee.write(RULE, referee.button("Dismiss"), stored=rulings(match))
    match.dispute(match.get("entries").json()["entries"][0]["seq"], "ren")
    fill_in(page.get_by_role("region", name="Case file"), {"Reason": "Too far."})
    referee.write(RULE, referee.button("Uphold and rewind"), stored=rulings(match))
    match.rule(corrections=[{"type": "set_part", "unit": "horn", "part": "torso", "armor": 1}])
    press(page, "Rulings")
    press(page, "Undo the ruling")
    fill_in(page.get_by_role("dialog"), {"Reason": "The wrong unit."})
    referee.write(RULE, "Undo the ruling", stored=rulings(match))

    press(page, "Join links")
    stored = is_dead(server, match.path, match.tokens["aoi"])
    referee.write("POST /matches/*/tokens/*", row_button(page, "葵", "Reissue"), "Reissue", stored=stored)
    assert server.get(match.path, token_on_show(page)).json()["member"] == "aoi"
    stored = is_dead(server, match.path, match.tokens["ren"])
    referee.write("DELETE /matches/*/tokens/*", row_button(page, "蓮", "Revoke"), "Revoke", stored=stored)


@writes("POST /demo/matches")
@pytest.mark.slow
def test_a_visitor_to_the_demo(empty_server, visit, careless):
    vars(empty_server.services.site)["demo"] = True
    page = visit("/", at=empty_server, expected=EXPECTED)
    press(page, "Play the bot")
    choice = page.get_by_role("button", name="Hex skirmish")
    stored = listed(empty_server, "matches")
    careless(page, empty_server).write("POST /demo/matches", choice, stored=stored, leads_to="/play")


@writes(
    *("POST /matches", "PUT /matches/*/privacy"),
    *("POST /drafts", "PUT /drafts/*", "POST /drafts/*/tokens/*", "POST /drafts/*/start", "DELETE /drafts/*"),
)
@pytest.mark.slow
def test_the_organiser_of_a_match(empty_server, visit, careless):
    server = empty_server
    page = visit("/organise/matches/new", ORGANISER_TOKEN, at=server, expected=[*EXPECTED, "404"])
    organiser, new_match = careless(page, server), page.url
    matches, drafts = listed(server, "matches"), listed(server, "drafts")
    start = organiser.button("Start the match"), "Start now"

    organiser.write("POST /matches", *start, stored=matches, leads_to="/organise/matches/(?!new)")
    path, token = printed_links(page)["Referee"]
    path = path.removesuffix("/referee")
    assert server.get(path, token).json()["role"] == "referee"
    withdraw = organiser.button("Make private")
    organiser.write("PUT /matches/*/privacy", withdraw, stored=lambda: server.get(path).status_code == 404)

    page.goto(new_match)
    organiser.write("POST /drafts", organiser.button("Save as a draft"), stored=drafts, leads_to="/drafts/")
    path, token = printed_links(page)["Referee"]
    reissue = row_button(page, "Referee", "Reissue"), "Reissue"
    organiser.write("POST /drafts/*/tokens/*", *reissue, stored=is_dead(server, path, token))
    token = token_on_show(page)
    press(page, "Set-up")
    fill_in(page, {"Title": "Sunday"})
    organiser.write(
        "PUT /drafts/*", organiser.button("Save"), stored=lambda: server.get(path, token).json()["revision"]
    )
    organiser.write("POST /drafts/*/start", *start, stored=matches, leads_to="/organise/matches/")

    draft = server.post("/drafts", ORGANISER_TOKEN, {"scenario": "hex-skirmish"}).json()
    page.goto(new_match.replace("/organise/matches/new", f"/drafts/{draft['id']}"))
    discard = organiser.button("Discard"), "Discard"
    organiser.write("DELETE /drafts/*", *discard, stored=lambda: -drafts(), leads_to="/organise$")


@writes("POST /imports", "POST /matches/*/adoption", "POST /tournaments/*/adoption")
@pytest.mark.slow
def test_the_organiser_who_imports_and_adopts(server, empty_server, visit, careless):
    page = visit("/organise?tab=files", ORGANISER_TOKEN, at=empty_server, expected=EXPECTED)
    organiser = careless(page, empty_server)
    record = (GOLDEN / "hex-skirmish.jsonl").read_bytes()
    stored = listed(empty_server, "matches")
    organiser.write(
        "POST /imports", lambda: upload(page, "Import a file", "day.jsonl", record), stored=stored
    )

    cup = RemoteTournament(server, "ab")
    empty_server.request("POST", "/imports", ORGANISER_TOKEN, content=cup.get("export", "organiser").content)
    for kind in ("matches", "tournaments"):

        def here(kind=kind):
            return empty_server.get(f"/{kind}").json()[kind][0]

        page.goto(re.sub("/organise.*", f"/organise/{kind}/{here()['id']}", page.url))
        adopt = organiser.button("Adopt"), "Adopt"
        organiser.write(f"POST /{kind}/*/adoption", *adopt, stored=lambda: not here().get("origin"))
        expect(adopt[0]).to_be_hidden()
        if kind == "tournaments":
            press(page, "Join links")
        _, token = printed_links(page)["Referee"]
        assert empty_server.get(f"/{kind}/{here()['id']}", token).json()["role"] == "referee"
