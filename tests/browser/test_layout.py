"""Every page, with long names, on a phone and on a small laptop."""

import re

import pytest
from playwright.sync_api import expect

from server.web.routes import WEB
from tests.browser.layout import clipped, is_in_reach
from tests.browser.staging import let_bots_play
from tests.support.client import ORGANISER_TOKEN
from tests.support.table import MACHINES, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament, team

pytestmark = pytest.mark.slow

SCREENS = {"phone": {"width": 390, "height": 844}, "laptop": {"width": 1280, "height": 720}}
TITLE = "The Autumn Harbour Invitational 秋季港湾招待大会, second semi-final"
NAMES = ["Maximiliana Featherstonehaugh", "勅使河原 三郎左衛門", "Bartholomew_the_Unsinkable_1942"]
PLAYING = ".controls[aria-busy=false]"


def crowded(**fields):
    units = [
        side(f"{side.__name__}-unit-{number}", None, "flight", name=f"{name} Mk {number}")
        for side in (red, blue)
        for number, name in enumerate(NAMES * 2)
    ]
    sheet = setup_sheet(MACHINES, *units, title=TITLE, time_limit_s=3600, players_enter_dice=True, **fields)
    sheet["players"] = [
        player | {"name": name} for player, name in zip(sheet["players"], NAMES * 2, strict=True)
    ]
    return sheet


@pytest.fixture(scope="module")
def pages(server):
    """Each is an address, a token, and what shows that the page is whole."""
    match, tape = server.create(crowded()), server.create(crowded(board="tape"))
    raised = match.dispute(1, "red-1")["events"][0]["seq"]
    stock = server.create(scenario=MACHINES, time_limit_s=3600)
    let_bots_play(server, stock, 3)
    draft = server.post("/drafts", ORGANISER_TOKEN, crowded()).json()
    cup = RemoteTournament(server, title=TITLE)
    for number, name in enumerate(NAMES):
        cup.commit("teams", team(f"team-{number}", name=name))
    cup.pair()
    return [
        ("/?q=invitational", None, ".showcase .score, .listing"),
        (f"/player?name={NAMES[0]}", None, ".listing"),
        ("/api", None, ".operation"),
        ("/rules", None, "article"),
        ("/disputes", match.tokens["referee"], "main li"),
        (f"/drafts/{draft['id']}", ORGANISER_TOKEN, "main form"),
        (match.path, match.tokens["referee"], ".card"),
        (f"{match.path}?show=summary", None, ".moments"),
        (tape.path, None, ".card"),
        (f"{match.path}/play", match.tokens["red-1"], PLAYING),
        (f"{tape.path}/play", tape.tokens["referee"], PLAYING),
        (f"{stock.path}/play", stock.tokens["referee"], PLAYING),
        (f"{match.path}/referee", match.tokens["referee"], ".log"),
        (f"{match.path}/cases/{raised}", match.tokens["referee"], ".proofs"),
        (f"{match.path}/embed", None, ".transport"),
        (f"{match.path}/rules", None, "article"),
        (f"{match.path}/scoreboard", None, ".score"),
        (f"{tape.path}/table", tape.tokens["referee"], ".desk"),
        (f"{tape.path}/print", tape.tokens["referee"], "main table"),
        ("/organise", ORGANISER_TOKEN, "main li"),
        ("/organise/matches/new", ORGANISER_TOKEN, "main form"),
        (f"/organise{match.path}", ORGANISER_TOKEN, "main li"),
        ("/organise/tournaments/new", ORGANISER_TOKEN, "main form"),
        (f"/organise{cup.path}", ORGANISER_TOKEN, "main .tabs"),
        ("/tournaments", None, "main li"),
        (f"/verify?match={match.id}", None, ".audit .findings"),
        (cup.path, cup.tokens["team-0"], "main table"),
        (f"{cup.path}/desk", cup.tokens["referee"], ".results li"),
        (f"{cup.path}/print?what=pairings", None, "main table"),
        (f"{cup.path}/print?what=slips", None, ".result-slip"),
        (f"{cup.path}/projector", None, ".line"),
    ]


def test_no_page_is_left_out(pages):
    routes = {
        re.sub(r"\{.*?\}", "ID", r.path) for r in WEB.routes if "show_page" in str(r.route_handlers[0].fn)
    }
    assert {
        re.sub(r"[-0-9a-f]{36}|(?<=/cases/).+", "ID", path.split("?")[0]) for path, _, _ in pages
    } == routes


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_text_is_cut_short_and_no_control_is_off_the_screen(visit, pages, language):
    page = visit("/api", language=language, reduced_motion="reduce", has_touch=True)
    origin, faults = page.url.removesuffix("/api"), []
    # Other pages only grow longer with their text, so one language will do for them.
    for path, token, whole in (each for each in pages if language == "en" or each[0].startswith("/matches")):
        page.goto(origin + path + (f"#token={token}" if token else ""))
        expect(page.locator(whole).first).to_be_attached()
        for screen, size in SCREENS.items():
            page.set_viewport_size(size)
            faults += [f"{path} on a {screen}: {fault}" for fault in clipped(page)]
    assert faults == []


def test_a_long_title_pushes_no_control_under_the_foot_of_a_laptops_window(visit, server):
    match = server.create(crowded(spectator_delay_s=60))
    page = visit(f"{match.path}/play", match.tokens["red-1"], viewport=SCREENS["laptop"])
    expect(page.locator(PLAYING)).to_be_attached()
    assert is_in_reach(page.get_by_role("button", name="I'm done"))
    viewer = visit(match.path, viewport=SCREENS["laptop"])
    expect(viewer.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
