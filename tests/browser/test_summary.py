import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.staging import from_sheet
from tests.support.pictures import saved, send_portrait
from tests.support.table import DOLLS, blue, red, setup_sheet

FINISH_THE_BEAT = "() => document.querySelector('.reel').getAnimations({ subtree: true })[0].finish()"


@pytest.fixture(scope="module")
def battle(server):
    match = from_sheet(server, "doll-carriers", title="A & <b>")
    assert send_portrait(match, "alice", saved(Image.new("RGB", (200, 200), "lime"))).is_success
    return match


def test_a_moment_is_a_link_and_the_highlights_play_each_and_end_on_the_summary(visit, battle):
    moments = battle.get("summary").json()["moments"]
    page = visit(f"{battle.path}?show=summary")
    page.locator(".moments a").first.click()
    expect(page.get_by_role("slider")).to_have_value(str(moments[0]["seq"]))
    page.get_by_role("button", name="Summary").click()

    page.get_by_role("button", name="Highlights").click()
    for moment in moments:
        if moment["target"]:
            expect(page.get_by_role("slider")).to_have_value(str(moment["start"]))
            page.evaluate(FINISH_THE_BEAT)
        expect(page.locator(".reel")).to_contain_text(moment["text"])
        page.keyboard.press("ArrowRight")
    expect(page.locator(".summary h2")).to_contain_text("Red wins")

    page.get_by_role("button", name="Highlights").click()
    expect(page.locator(".reel")).to_be_visible()
    page.keyboard.press("Home")
    expect(page.locator(".reel")).to_have_count(0)


def test_no_units_name_lies_under_a_shots_damage(visit, server):
    units = red("a", (3000, 1000)), blue("b", (3300, 1000)), blue("c", (3300, 1200))
    match = server.create(setup_sheet(DOLLS, *units))
    match.declare({"type": "end_phase"})
    page = visit(match.path)
    expect(page.locator("[data-id=c] .label")).to_be_visible()
    match.declare({"type": "attack", "unit": "a", "weapon": "gun", "target": "b", "dice": [1]})
    expect(page.locator("[data-id=c] .label")).to_be_hidden()
    expect(page.locator("[data-id=b] .label")).to_be_visible()


def test_a_replay_with_its_result_hidden_holds_only_what_has_been_watched(visit, battle):
    page = visit(f"{battle.path}?seq=1&spoilers=off")
    expect(page.get_by_role("link", name="Show the result")).to_be_visible()
    page.get_by_role("button", name="Watch it").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Home")
    expect(page.get_by_role("button", name="To the end")).to_have_count(0)
    page.get_by_role("button", name="As far as you have watched").click()
    reached = page.get_by_role("slider").input_value()
    expect(page).to_have_url(re.compile(f"seq={reached}&spoilers=off"))
    page.reload()
    expect(page.get_by_role("slider")).to_have_attribute("max", reached)
    assert 1 < int(reached) < battle.state()["seq"]
    assert "wins" not in page.content()
    expect(page.locator(".mark")).to_have_count(0)

    page.get_by_role("link", name="Show the result").click()
    expect(page.locator(".summary h2")).to_contain_text("Red wins")


def test_a_saved_replay_has_the_summary_and_saves_a_picture_on_a_phone(visit, battle, tmp_path):
    (tmp_path / "replay.html").write_bytes(battle.get("export", format="html").content)
    page = visit((tmp_path / "replay.html").as_uri() + "?lang=ja&show=summary", offline=True, phone=True)
    expect(page.locator(".summary h2")).to_contain_text("赤軍の勝利")
    page.get_by_role("button", name="共有").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="画像として保存").click()
    with Image.open(download.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(2**24)}
        assert (picture.format, picture.width) == ("PNG", 2048)
    # The two sides' colours, which only the style sheets give.
    assert colours >= {(0xFF, 0x85, 0x73), (0x72, 0xB6, 0xF7)}
    assert any(green > 240 and red + blue < 20 for red, green, blue in colours), "the portrait is missing"
