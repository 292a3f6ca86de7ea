"""Portraits, from a player's phone to everybody's screens. Their writes are tried as in `test_writes`."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.careless import EXPECTED
from tests.browser.forms import press, upload
from tests.browser.layout import clipped
from tests.browser.test_writes import careless, counter, writes
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.pictures import photograph, portraits_of, remove_portrait, saved, set_portrait
from tests.support.sheets import DUEL

pytestmark = pytest.mark.slow

__all__ = ["careless"]


def add_and_remove(player, holder, kind):
    page, held = player.page, counter(lambda: portraits_of(holder, "aoi"))
    press(page, "Portraits")
    upload(page, "Add a photo", "notes.jpg", b"no picture")
    expect(page.get_by_role("alert")).to_contain_text("can't read notes.jpg")
    upload(page, "Add a photo", "wolf.jpg", photograph(size=(300, 400)))
    expect(page.locator(".cropper")).to_be_visible()
    assert clipped(page) == []
    player.write(f"PUT /{kind}/*/portraits/*", "Use this photo", stored=held)
    expect(page.locator(".figures img")).to_have_count(1)
    agree = player.button("Remove", "dialog[aria-label^=Remove]")
    player.write(f"DELETE /{kind}/*/portraits/*", "Remove", agree, stored=lambda: -held())
    expect(page.locator(".figures img")).to_have_count(0)


@writes("PUT /drafts/*/portraits/*", "DELETE /drafts/*/portraits/*")
def test_a_player_who_is_waiting_for_the_match(server, visit, careless):
    made = body_of(server.post("/drafts", ORGANISER_TOKEN, DUEL), 201)
    draft = RemoteMatch(server, made["id"], made["tokens"])
    draft.path = f"/drafts/{draft.id}"
    page = visit(draft.path, draft.tokens["aoi"], phone=True, expected=EXPECTED)
    add_and_remove(careless(page, touch=True), draft, "drafts")


@writes("PUT /matches/*/portraits/*", "DELETE /matches/*/portraits/*")
def test_a_player_during_the_match(server, visit, careless):
    match = server.create(DUEL)
    page = visit(f"{match.path}/play", match.tokens["aoi"], phone=True, expected=EXPECTED)
    add_and_remove(careless(page, touch=True), match, "matches")


def test_the_arrow_keys_frame_a_photo_which_is_then_on_the_printed_card(server, visit):
    match, photo = server.create(DUEL), Image.new("RGB", (600, 200), "black")
    photo.paste("white", (0, 0, 200, 200))
    page = visit(f"{match.path}/play", match.tokens["aoi"])
    press(page, "Portraits")
    upload(page, "Add a photo", "wolf.jpg", saved(photo))
    for _ in range(20):
        page.locator(".cropper canvas").press("ArrowRight")
    press(page, "Use this photo")
    expect(page.locator(".figures img")).to_have_count(1)
    portrait = Image.open(io.BytesIO(match.get(f"pictures/{portraits_of(match)['wolf']}").content))
    assert min(portrait.getpixel((96, 96))) > 240

    page.goto(page.url.replace("/play", "/print"))
    page.emulate_media(media="print")
    expect(page.locator("[data-unit=wolf] img")).to_be_visible()


def test_a_portrait_reaches_an_open_scoreboard_and_a_saved_replay_and_leaves_again(server, visit, tmp_path):
    match = server.create(DUEL)
    board = visit(f"{match.path}/scoreboard")
    expect(board.locator(".marker")).to_have_count(2)
    set_portrait(match, "wolf", 1)
    expect(board.locator("[data-id=wolf] image")).to_be_visible()
    expect(board.locator(".line-up.red img")).to_have_js_property("naturalWidth", 192)
    assert clipped(board) == []

    replay = tmp_path / "replay.html"
    replay.write_bytes(match.get("export", format="html").content)
    offline = visit(replay.as_uri(), offline=True)
    expect(offline.locator("[data-unit=wolf] img")).to_have_js_property("naturalWidth", 192)
    expect(offline.locator(".marker image")).to_have_count(1)

    remove_portrait(match, "wolf")
    expect(board.locator(".marker image, .line-up:visible")).to_have_count(0)


def test_the_scoreboard_shows_every_name_whole_at_fourteen_units_a_side(server, visit):
    names = ("Scullery Maid Number Two", "白雪姫のメイド長")
    players = [{"id": f"{side}-{n}", "side": side} for side in ("red", "blue") for n in range(7)]
    units = [
        {
            "id": f"u{n}",
            "player": players[n // 2]["id"],
            "model": "parlourmaid",
            "name": f"{names[n % 2]} {n}",
        }
        for n in range(28)
    ]
    match = server.create(scenario="doll-carrier-battle", players=players, units=units)
    set_portrait(match, "u0", 1)
    shown = visit(f"{match.path}/scoreboard").locator(".line-up .name")
    expect(shown).to_have_count(28)
    cut = """(names) => names.filter(
      (name) => name.scrollWidth > name.clientWidth || name.scrollHeight > 1.25 * name.clientHeight)"""
    assert shown.evaluate_all(cut) == []
