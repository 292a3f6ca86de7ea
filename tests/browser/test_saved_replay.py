from playwright.sync_api import expect

from tests.browser.staging import from_sheet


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
