"""/verify, the file that it saves, and the check that a player's page makes by itself."""

import json

import pytest
from playwright.sync_api import expect

from domain.record.keys import fingerprint
from tests.support.checker import joint_match
from tests.support.forgery import first, opened, rehashed
from tests.support.porting import FOREIGN_KEY, as_file, zipped
from tests.support.sheets import DUEL


@pytest.fixture(scope="module")
def played(server):
    return joint_match(server, private=True, title="The <b>final</b>")


def give(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.locator(".drop button").click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_a_private_matchs_viewer_leads_to_its_verdict_and_a_dropped_file_is_sent_only_when_asked(
    visit, played
):
    token = played.match.tokens["referee"]
    page = visit(played.match.path, token, secure=True)
    assert token not in page.get_by_role("main").get_by_role("link", name="Verify").get_attribute("href")
    page.get_by_role("main").get_by_role("link", name="Verify").click()
    verdict = page.locator(".verdict")
    expect(verdict).to_contain_text("That the rules were followed is the server's word")
    expect(verdict).to_contain_text("No fault found in what was checked")
    expect(page.locator(".report summary")).to_contain_text("The <b>final</b>")
    expect(page.locator(".report .warning")).to_contain_text("The record says that Blue had not answered")
    expect(page.locator(".report .proved")).to_contain_text("The server that sent you this page signed")

    page.get_by_text("Keys that you know").click()
    page.get_by_label("Key of 蓮").fill(fingerprint(played.ren.key))
    rens_first = next(event for event in opened(played.record.splitlines()) if event["by"] == "ren")
    expect(verdict).to_contain_text(f"This record fails at event {rens_first['seq']}")
    page.get_by_label("Key of 蓮").fill(f"{fingerprint(played.ren.key)}, {played.lost.key.upper()}")
    expect(page.locator(".report .proved")).to_contain_text("Everything in the name of 蓮")

    page.locator(".given button").click()
    uploads = []
    page.on("request", lambda request: request.method == "POST" and uploads.append(request.url))
    events = opened(played.record.splitlines()[:-1])
    ended = first(events, "match_ended")
    ended["data"]["winner"] = "blue"
    give(page, "edited.jsonl", as_file(rehashed(events)))
    expect(verdict).to_contain_text("the server's signature, rules")
    assert uploads == []
    page.get_by_role("button", name="Send the file").click()
    expect(verdict).to_contain_text("The server's audit found a fault")
    expect(page.locator(".audit")).to_contain_text(f"Event {ended['seq']} is not what the rules give")


def test_plain_http_says_that_it_cant_check_and_saves_a_file_that_can(visit, played, tmp_path):
    served = visit("/verify", language="ja")
    expect(served.get_by_role("main")).to_contain_text("ここでは何も検証できません")
    give(served, "final.jsonl", played.record)
    served.get_by_role("button", name="ファイルを送信").click()
    expect(served.locator(".audit")).to_contain_text("問題は見つかりませんでした")
    expect(served.locator(".verdict")).to_have_count(0)
    with served.expect_download() as download:
        served.get_by_role("link", name="検証ページを保存").click()
    download.value.save_as(tmp_path / "verify.html")

    page = visit((tmp_path / "verify.html").as_uri(), offline=True, phone=True)
    give(page, "receipts.json", json.dumps(played.aoi.receipts, indent=2).encode("utf-16"))
    expect(page.get_by_role("main")).to_contain_text("対応する記録を追加してください")
    give(
        page, "final.zip", zipped({"final/match.jsonl": played.record, "__MACOSX/final/._match.jsonl": b"\0"})
    )
    expect(page.locator(".proved")).to_contain_text(f"{len(played.aoi.receipts)}件の受領証と一致")
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("main")).to_contain_text("can't audit the rules")
    expect(page.locator(".proved")).to_contain_text("a share from each captain")

    events = opened(played.record.splitlines()[:-1])
    rolled = first(events, "dice_rolled")
    rolled["data"]["faces"][0] = rolled["data"]["faces"][0] % 6 + 1
    page.get_by_role("button", name="Remove final.zip").click()
    give(page, "forged.jsonl", as_file(rehashed(events), FOREIGN_KEY))
    expect(page.locator(".verdict")).to_contain_text(f"A die in event {rolled['seq']} shows")
    give(page, "photo.jpg", b"\xff\xd8\xff\xe0\0")
    expect(page.locator(".given")).to_contain_text("It is neither a zip, nor text")


def test_a_players_page_checks_the_record_at_the_result_and_says_loudly_if_it_was_rewritten(visit, server):
    match = server.create(DUEL)
    page = visit(f"{match.path}/play", match.tokens["aoi"], secure=True)
    page.get_by_role("button", name="Concede").click()
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    expect(page.locator(".own-check")).to_have_text("The record agrees with this device")
    expect(page.get_by_role("dialog")).to_have_count(0)

    events = opened(match.get("export", format="jsonl").content.splitlines()[:-1])
    events[0]["data"]["setup"]["turn_limit"] = 2
    page.route("**/export?*", lambda route: route.fulfill(body=as_file(rehashed(events), FOREIGN_KEY)))
    page.reload()
    expect(page.get_by_role("dialog")).to_contain_text("The server signed a receipt for another history")
    page.unroute("**/export?*")
    page.get_by_role("link", name="Verify the record").click()
    expect(page.locator(".report .proved")).to_contain_text("The record agrees with your 1 receipt")
