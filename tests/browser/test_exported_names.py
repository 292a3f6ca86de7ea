from playwright.sync_api import expect

from tests.support.porting import skirmish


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
