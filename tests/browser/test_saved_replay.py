from unittest.mock import patch

from playwright.sync_api import expect

from domain.model.versions import VERSIONS, Behaviours
from tests.browser.staging import from_sheet
from tests.support.porting import skirmish
from tests.support.sheets import ADVANCE, DUEL


def test_an_exported_replay_runs_from_disk_in_both_languages(visit, server, tmp_path):
    title = "</script><!-- $saved"
    match = from_sheet(server, "doll-carriers", title=title)
    served = visit(match.path, language="ja")
    served.get_by_role("button", name="書き出し").click()
    with served.expect_download() as download:
        served.get_by_role("button", name=".html").click()
    download.value.save_as(tmp_path / "replay.html")

    page = visit((tmp_path / "replay.html").as_uri(), offline=True)
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.locator(".moment")).to_contain_text("赤軍の勝利")
    expect(page.locator(".side-score.blue .figure")).to_have_text("88/99")
    page.keyboard.press("Home")
    expect(page.locator(".side-score.blue .figure")).to_have_text("99/99")

    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", name="Log")).to_be_visible()
    page.locator(".line.roll summary").first.click()
    expect(page.locator(".line[open] .standing").first).to_have_text("Source")


def test_an_export_replays_from_disk_and_players_names_stay_text(visit, server, tmp_path):
    replay = tmp_path / "final.html"
    replay.write_bytes(skirmish(server, red="=1+1", blue="</script>").get("export", format="html").content)

    page = visit(replay.as_uri(), offline=True)
    expect(page.locator(".moment")).to_contain_text("Red wins")
    expect(page.locator(".side-score.red")).to_contain_text("=1+1")
    expect(page.locator(".side-score.blue")).to_contain_text("</script>")
    expect(page.locator(".log")).to_contain_text("=1+1 fires the beam at </script>")
    page.keyboard.press("Home")
    expect(page.locator(".moment")).not_to_contain_text("Red wins")
    expect(page.locator(".partial")).to_be_hidden()


def test_a_delayed_match_and_the_file_saved_from_it_say_that_they_are_partial(visit, server, tmp_path):
    match = server.create(DUEL, spectator_delay_s=300)
    match.declare(ADVANCE)
    served = visit(match.path)
    expect(served.locator(".partial")).to_contain_text("Spectators see play 5 min late")
    served.get_by_role("button", name="Export").click()
    expect(served.get_by_role("dialog")).to_contain_text("will leave out the last 5 min of play")
    with served.expect_download() as download:
        served.get_by_role("button", name=".html").click()
    download.value.save_as(tmp_path / "delayed.html")
    (tmp_path / "early.html").write_bytes(match.get("export", "referee", format="html").content)
    last = match.state("referee")["seq"]
    match.declare({"type": "concede", "side": "blue"})
    expect(served.locator(".partial")).to_be_hidden()

    page = visit((tmp_path / "delayed.html").as_uri(), offline=True)
    expect(page.locator(".partial")).to_contain_text("a spectator's view, 5 min behind play")
    page.goto((tmp_path / "early.html").as_uri() + "?lang=ja")
    expect(page.locator(".partial")).to_contain_text(f"イベント{last}（")
    expect(page.locator(".partial")).not_to_contain_text("遅れ")
    page.keyboard.press("Home")
    expect(page.locator(".to-live")).to_have_text("最後へ")


def test_a_match_under_unknown_rules_opens_and_says_that_they_cant_be_shown(visit, server, tmp_path):
    with patch("domain.rules.decide.NEWEST", 99), patch.dict(VERSIONS, {99: Behaviours()}):
        match = from_sheet(server, "hex-duel")
    (tmp_path / "later.html").write_bytes(match.get("export", format="html").content)
    for address in (match.path, (tmp_path / "later.html").as_uri()):
        page = visit(address, expected=["400"])
        page.locator(".line.roll summary").first.click()
        expect(page.locator(".line[open] .article")).to_contain_text("version 99 of the rules")
        expect(page.get_by_role("alert")).to_have_count(0)
