"""The organiser's pages: signing in, setting a match up, drafts, join links and files."""

import re
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press, printed_links, upload
from tests.support.client import ORGANISER_TOKEN

EXAMPLES = Path(__file__).parents[2] / "examples"
GOLDEN = Path(__file__).parents[1] / "golden"


def sign_in(page, token):
    fill_in(page, {"Organiser's token": token})
    press(page, "Sign in")


def add_unit(page, side, name, *gear):
    press(page.get_by_role("region", name=side), "Add a unit")
    page.keyboard.insert_text(name)
    unit = page.locator(".roster-unit").filter(has=page.get_by_text(name, exact=True))
    for one in gear:
        field(unit, "Weapon or ability").focus()
        page.keyboard.insert_text(one)
        page.keyboard.press("Enter")
    return unit


def test_a_roster_is_typed_in_with_its_faults_and_points_on_show_and_then_started(server, visit):
    page = visit("/organise/matches/new", expected=["401", "422"])
    sign_in(page, "a guess")
    expect(page.get_by_role("alert")).to_contain_text("not this server's organiser token")
    sign_in(page, ORGANISER_TOKEN)
    fill_in(page, {"Title": "</script>", "Scenario": "Doll carrier battle", "Build points": 20})
    expect(page.locator(".roster")).to_contain_text("Red Parlourmaid")
    expect(page.get_by_text("which is permanent")).to_be_visible()
    press(page, "Clear the roster")
    answer(page, "Clear the roster", "Clear the roster")

    for side, name in (("Red", "葵"), ("Blue", "Ren")):
        press(page, f"Add a player to {side}")
        page.keyboard.insert_text(name)
    alice = add_unit(page, "Red", "Alice", "飛行", "煙幕")
    press(alice, "Add it as a manual ability")
    fill_in(alice, {"MP": 10})
    bea = add_unit(page, "Blue", "Bea")
    bea.get_by_text("Starting place and numbers").click()
    fill_in(bea, {"x": 9000, "y": 300})

    review = page.get_by_role("complementary", name="Check")
    expect(review).to_contain_text("2 things need mending")
    expect(review.get_by_role("row", name="葵")).to_contain_text("25 of 20 MP")
    expect(alice.locator(".fault")).to_contain_text("“葵” cost 25 MP")
    expect(bea.locator("fieldset .fault")).to_be_visible()

    press(page, "Start the match")
    press(page, "Start now")
    refusal = page.locator("form > .trouble")
    expect(refusal).to_contain_text("“葵” cost 25 MP")

    fill_in(bea, {"x": 2700})
    expect(refusal).to_be_empty()
    fill_in(page, {"Build points": 25})
    page.reload()
    expect(review).to_contain_text("Nothing is wrong")
    press(page, "Start the match")
    press(page, "Start now")
    expect(page.get_by_role("heading", level=1)).to_have_text("</script>")

    links = printed_links(page)
    path, token = links["Ren"]
    units = server.get(path.replace("/play", "/state"), token).json()["units"]
    assert (list(links), units["bea"]["at"]) == (["Referee", "葵", "Ren"], [2700, 300])
    assert [held["sheet"].get("manual") for held in units["alice"]["abilities"].values()] == [None, True]

    page.emulate_media(media="print")
    expect(page.get_by_role("img", name="The QR code for")).to_have_count(3)
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_draft_from_a_roster_file_is_edited_and_started_by_its_referee_while_a_player_waits(server, visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN, expected=["422"])
    fill_in(page, {"Scenario": "Doll carrier battle", "Board": "Tape measure"})
    roster = (EXAMPLES / "roster.csv").read_text(encoding="utf-8")
    upload(page, "Read a roster file", "roster.csv", roster.replace("pistol", "pistl").encode())
    expect(page.get_by_role("alert")).to_contain_text(re.compile("Line 3:.*pistl"))
    upload(page, "Read a roster file", "roster.csv", roster.encode("cp932"))
    expect(page.locator(".roster")).to_contain_text("ドーラ")
    press(page, "Save as a draft")
    links = printed_links(page)

    player = visit(*links["蓮"], phone=True)
    player.clock.install()
    player.reload()
    expect(player.get_by_text("You are 蓮, and play for Blue.")).to_be_visible()
    referee = visit(*links["Referee"])
    fill_in(referee, {"Title": "Sunday"})
    press(referee, "Save")
    expect(referee.get_by_role("heading", level=1)).to_have_text("Sunday")
    press(referee, "Start the match")
    press(referee, "Start now")
    expect(referee).to_have_url(re.compile("/referee"))
    player.clock.fast_forward("00:10")
    expect(player).to_have_url(re.compile("/play"))

    path, token = links["蓮"]
    overview = server.get(path.replace("drafts", "matches"), token).json()
    assert (overview["match"]["title"], overview["role"]) == ("Sunday", "player")


def test_a_match_comes_from_a_set_up_file_and_is_withdrawn_and_published(server, visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN, language="ja", phone=True)
    upload(page, "設定ファイルを読み込む", "duel.yaml", (EXAMPLES / "hex-duel.yaml").read_bytes())
    expect(field(page, "タイトル")).to_have_value("Wolf against Horn")
    page.get_by_text("解釈が分かれるルール").click()
    fill_in(page, {"部位狙いのクリティカル": "クリティカル表を振る"})
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "試合を開始")
    press(page, "開始する")

    press(page, "非公開にする")
    press(page, "公開する")
    path = f"/matches/{page.url.rpartition('/')[2]}"
    assert server.get(path).status_code == 404
    answer(page, "公開する", "公開する")
    expect(page.get_by_role("button", name="非公開にする")).to_be_visible()
    assert server.get(f"{path}/state").json()["units"]["wolf"]["at"] == [-4, 0]
    options = server.get(f"{path}/events").json()["events"][0]["data"]["setup"]["options"]
    assert (options["aimed_critical"], options["failed_evasion_tie"]) == ("table", "hit")


def test_two_peoples_edits_of_a_draft_are_both_kept_and_it_can_be_discarded(server, visit):
    players = [{"id": "aoi", "side": "red"}, {"id": "ren", "side": "blue"}]
    alice, bea, cleo = (
        {"id": unit, "player": "aoi", "abilities": ["flight"]} for unit in ("alice", "bea", "cleo")
    )
    sheet = {"scenario": "doll-carrier-battle", "point_limit": 10, "players": players, "units": [alice, bea]}
    draft = server.post("/drafts", ORGANISER_TOKEN, sheet).json()
    path = f"/drafts/{draft['id']}"
    page = visit(path, ORGANISER_TOKEN, language="ja", expected=["409"])
    expect(page.locator(".review .faults li")).to_have_text([re.compile("合計30MP")])

    fill_in(page, {"プレイヤー名": "葵", "1人あたりのMP上限": 40})
    theirs = {"title": "Sunday", "dice": "table", "point_limit": 20, "units": [bea, cleo]}
    server.request("PUT", path, draft["tokens"]["referee"], json=sheet | theirs)
    press(page, "保存")
    expect(page.get_by_text("ほかの人がこの下書きを先に保存しました。")).to_be_in_viewport()
    page.reload()
    press(page, "保存")
    expect(page.get_by_text("下書きを保存しました。")).to_be_visible()
    expect(page.get_by_text("ほかの人がこの下書きを先に保存しました。")).to_have_count(0)
    saved = server.get(path, ORGANISER_TOKEN).json()["setup"]
    assert (saved["title"], saved["dice"], saved["point_limit"]) == ("Sunday", "table", 40)
    assert [player.get("name") for player in saved["players"]] == ["葵", None]
    assert [unit["id"] for unit in saved["units"]] == ["bea", "cleo"]
    merge = "async (sheets) => (await import('/static/organising/unsaved.js')).mergedSheet(...sheets)"

    def merged_units(*lists):
        return page.evaluate(merge, [{"units": units} for units in lists])["units"]

    assert merged_units([alice, bea], [bea, alice], [alice, bea]) == [bea, alice]
    assert merged_units([alice], [alice, alice], [alice, bea]) == [alice, alice]
    assert merged_units([alice], [alice, bea], [alice, bea, cleo]) == [alice, bea, cleo]

    # Each adds a Ken with a Scout, and so comes to the same ids.
    kens = [
        {"players": [{"id": "ken", "side": side}], "units": [{"id": "scout", "player": "ken"}]}
        for side in ("red", "blue")
    ]
    both = page.evaluate(merge, [{"players": [], "units": []}, *kens])
    sides = {player["id"]: player["side"] for player in both["players"]}
    assert sorted(sides[unit["player"]] for unit in both["units"]) == ["blue", "red"]
    assert len({unit["id"] for unit in both["units"]}) == 2

    press(page, "破棄")
    press(page.get_by_role("dialog"), "破棄")
    expect(page).to_have_url(re.compile("/organise$"))
    assert server.get(path, ORGANISER_TOKEN).status_code == 404
    assert server.get(path, draft["tokens"]["aoi"]).status_code == 401


def test_a_roster_file_may_name_gear_from_the_set_ups_own_catalogue(visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN)
    setup = "title: Fog\ncatalogue: {abilities: [{id: fog, name: 濃霧, manual: true}]}"
    upload(page, "Read a set-up file", "fog.yaml", setup.encode())
    expect(field(page, "Title")).to_have_value("Fog")
    upload(page, "Read a roster file", "roster.csv", "player,name,gear\nAoi,Alice,濃霧".encode())
    expect(page.locator(".roster-unit").filter(has_text="Alice")).to_contain_text("濃霧")


def test_a_record_is_imported_adopted_and_exported_and_signing_out_leaves_no_token(empty_server, visit):
    page = visit("/organise?tab=files", ORGANISER_TOKEN, at=empty_server)
    fill_in(page, {"Where it came from": "The hall's laptop"})
    upload(page, "Import a file", "day.jsonl", (GOLDEN / "hex-skirmish.jsonl").read_bytes())
    imported = page.get_by_role("status").get_by_role("link")
    expect(page.get_by_role("status").locator(".badge")).to_have_text(["Public", "New"])
    with page.expect_download() as download:
        press(page, "Download")
    with ZipFile(download.value.path()) as archive:
        assert sum(name.endswith(".jsonl") for name in archive.namelist()) == 1

    imported.click()
    expect(page.get_by_text("Imported from “The hall's laptop”")).to_be_visible()
    press(page, "Adopt")
    answer(page, "Adopt", "Adopt")
    path, token = printed_links(page)["Referee"]
    assert empty_server.get(path.removesuffix("/referee"), token).json()["role"] == "referee"

    page.get_by_role("main").get_by_role("link", name="Organise").click()
    press(page, "Sign out")
    press(page.get_by_role("dialog"), "Sign out")
    expect(field(page, "Organiser's token")).to_be_visible()
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert ORGANISER_TOKEN not in kept
    assert token not in kept
