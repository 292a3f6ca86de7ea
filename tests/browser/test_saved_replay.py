from playwright.sync_api import expect

from tests.browser.staging import from_sheet
from tests.support.porting import skirmish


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
