"""A match on joint dice, from its first roll to a stranger's check of its export, all on the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.captains import duel, ready_captains
from tests.browser.forms import answer, fill_in, press, upload
from tests.browser.playing import Hand
from tests.support.pictures import photograph

pytestmark = pytest.mark.slow

REFEREES = [{"id": "referee", "name": "Mika"}, {"id": "head", "name": "Sora", "head": True}]


def fingerprint_on(hand):
    """As its owner would read it aloud."""
    dialog = hand.press("Signed").page.get_by_role("dialog")
    digits = dialog.locator(".key-digits").inner_text()
    press(dialog, "Close")
    return digits


def shoot(aoi):
    expect(aoi.banner).to_contain_text("choose a target")
    aoi.aim_at("Horn").press("Confirm")


def saved(control, folder):
    with control.page.expect_download() as download:
        control.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_an_appeal_and_a_lost_phone_on_joint_dice_are_verified_from_a_saved_page(server, visit, tmp_path):
    match = duel(server, referees=REFEREES)
    aoi, ren = ready_captains(visit, match, phone=True)
    mika = visit(f"{match.path}/referee", match.tokens["referee"], secure=True)
    case = mika.get_by_role("region", name="Case file")
    aoi.declare("End movement")
    ren.declare("End movement")
    shoot(aoi)

    ren.page.locator(".log summary", has_text="Wolf fires the cannon").click()
    press(ren.page, "Dispute")
    upload(ren.page, "Add photographs", "board.jpg", photograph())
    answer(ren.page, "Dispute", "Call the referee", {"What is wrong?": "A hill is in the way."})
    expect(case.get_by_alt_text("Photograph")).to_be_visible()
    expect(case).to_contain_text("Dice match the shares")
    fill_in(case, {"Reason": "Shoot again."})
    press(case, "Uphold and rewind")

    press(aoi.page.get_by_role("region", name="Disputes and rulings"), "Appeal")
    answer(aoi.page, "Appeal", "Send the appeal", {"What is wrong with the ruling?": "There is no hill."})
    expect(case).to_contain_text("This appeal is for Sora to decide.")
    sora = visit(f"{match.path}/referee", match.tokens["head"], secure=True)
    fill_in(sora.get_by_role("region", name="Case file"), {"Reason": "The photograph shows one."})
    press(sora, "Dismiss")
    expect(aoi.page.get_by_text("Final ruling on the appeal: dismissed")).to_be_visible()

    # Ren's phone is lost, and with it his key and his share.
    lost_key = fingerprint_on(ren)
    ren.page.close()
    ren = Hand(visit, match, "ren", secure=True, phone=True)
    new_key = ren.page.locator(".alarms .key-digits").inner_text()
    shoot(aoi)
    expect(aoi.banner).to_contain_text("Waiting for 蓮")
    ren.press("Noted").press("Ask to use this device")
    press(case, "Accept its key…")
    expect(mika.get_by_role("dialog")).to_contain_text(new_key)
    answer(mika, "Accept a key", "Record the ruling")
    aoi.declare("I'm ready")
    ren.declare("I'm ready")
    shoot(aoi)
    expect(ren.page.locator(".caption .die").last).to_be_visible()
    ren.press("Concede").declare("Concede", within="dialog")
    for hand in (aoi, ren):
        expect(hand.page.locator(".own-check")).to_have_text("The record agrees with this device")

    aois_key = fingerprint_on(aoi)
    receipts = saved(aoi.press("Receipts").button("Download", "dialog"), tmp_path)
    stranger = visit(f"{match.path}/cases/{match.state()['ledger']['disputes'][0]['seq']}")
    expect(stranger.locator("blockquote")).to_have_text(
        ["A hill is in the way.", "Shoot again.", "There is no hill.", "The photograph shows one."]
    )
    archive = saved(stranger.get_by_role("button", name="Save the record and its pictures"), tmp_path)
    stranger.get_by_role("navigation").get_by_role("link", name="Verify").click()
    checker = saved(stranger.get_by_role("link", name="Save the checker"), tmp_path)

    page = visit(checker.as_uri(), offline=True)
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files([archive, receipts])
    page.get_by_text("Keys that you know").click()
    fill_in(page, {"Key of 葵": aois_key, "Key of 蓮": new_key})
    expect(page.locator(".verdict")).to_contain_text("in the name of 蓮, but no key that you gave")
    fill_in(page, {"Key of 蓮": f"{lost_key}, {new_key}"})
    expect(page.locator(".verdict")).to_contain_text("No fault found in what was checked")
    for proof in ("a share from each captain", "name of 葵", "name of 蓮", "agrees with your", "1 picture"):
        expect(page.locator(".report .proved")).to_contain_text(proof)
    expect(page.locator(".report .warning")).to_contain_text("Blue had not answered")
