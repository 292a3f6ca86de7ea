"""A case from the dispute to the appeal, and the rulings on keys and joint dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press, upload
from tests.support.client import ORGANISER_TOKEN
from tests.support.devices import Device, signed_duel
from tests.support.pictures import held_upright, photograph
from tests.support.sheets import ADVANCE, DUEL, SHOOT

pytestmark = pytest.mark.slow

REFEREES = [{"id": "referee", "name": "Mika"}, {"id": "head", "name": "Sora", "head": True}]


def fingerprint(key):
    digits = f"{int(key, 16) % 10**20:020}"
    return " ".join(digits[start : start + 4] for start in range(0, 20, 4))


def test_a_photographed_dispute_is_answered_ruled_on_appealed_and_printed(server, visit):
    match = server.create(DUEL, referees=REFEREES)
    moved = match.declare(ADVANCE, by="aoi")["events"][0]["seq"]
    ren = visit(f"{match.path}/play", match.tokens["ren"], phone=True, expected=["400"])
    aoi = visit(f"{match.path}/play", match.tokens["aoi"], phone=True)
    mika = visit(f"{match.path}/referee", match.tokens["referee"])

    ren.get_by_label("Every event").check()
    ren.locator(f".log [data-seq='{moved}'] summary").click()
    press(ren, "Dispute")
    upload(ren, "Add photographs", "tape.jpg", held_upright())
    upload(ren, "Add photographs", "IMG_1.heic", b"\0\0\0\x18ftypheic")
    fill_in(ren, {"What is wrong?": "It went too far."})
    press(ren, "Call the referee")
    expect(ren.get_by_role("alert")).to_contain_text("IMG_1.heic: This picture is in the HEIC format")
    press(ren, "Leave out IMG_1.heic")
    answer(ren, "Dispute", "Call the referee")

    expect(aoi.get_by_text("has called the referee")).to_be_visible()
    press(aoi.get_by_role("region", name="Disputes and rulings"), "Answer")
    expect(aoi.get_by_alt_text("Photograph")).to_have_js_property("naturalHeight", 2048)
    upload(aoi, "Add photographs", "mine.jpg", photograph())
    answer(aoi, "Answer", "Send the statement", {"Your statement": "It was three hexes."})

    case = mika.get_by_role("region", name="Case file")
    expect(case.locator("blockquote")).to_have_text(["It went too far.", "It was three hexes."])
    expect(case.get_by_alt_text("Photograph")).to_have_count(2)
    expect(case.locator(".findings").first).to_contain_text("Unsigned")
    fill_in(case, {"Reason": "Move it back."})
    press(case, "Uphold and rewind")

    press(aoi.get_by_role("region", name="Disputes and rulings"), "Appeal")
    answer(aoi, "Appeal", "Send the appeal", {"What is wrong with the ruling?": "Count again."})
    expect(case).to_contain_text("This appeal is for Sora to decide.")
    expect(case.get_by_role("button", name="Dismiss")).to_be_hidden()

    sora = visit("/disputes", match.tokens["head"])
    expect(sora.locator("main li .badge")).to_have_text("Appeal")
    sora.get_by_role("link", name="Open the case").click()
    fill_in(sora, {"Reason": "Three hexes it is."})
    press(sora, "Uphold and undo the ruling")
    expect(aoi.get_by_text("Final ruling on the appeal")).to_be_visible()
    ledger = match.state()["ledger"]
    assert [each["verdict"] for each in ledger["disputes"]] == [None, "upheld"]

    page = visit(f"{match.path}/cases/{ledger['disputes'][1]['seq']}", ORGANISER_TOKEN, expected=["410"])
    said = ["It went too far.", "It was three hexes.", "Move it back.", "Count again.", "Three hexes it is."]
    expect(page.locator("blockquote")).to_have_text(said)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"The case on event {moved}")
    expect(page.locator(".proofs")).to_contain_text(match.get("receipt").json()["signature"])
    press(page.locator(".picture").first, "Remove the picture")
    press(page, "Remove for good")
    expect(page.get_by_text("The organiser has removed this picture.")).to_be_visible()
    expect(page.get_by_alt_text("Photograph")).to_have_count(1)


def test_a_referee_sees_which_device_it_was_accepts_a_key_and_renews_the_dice(server, visit):
    match, aoi, ren, _ = signed_duel(server, referees=REFEREES)
    waiting = aoi.declare({key: value for key, value in SHOOT.items() if key != "dice"})[0]["seq"]
    new_phone = Device(match, "ren")
    new_phone.dispute(waiting, "My phone fell in the harbour.")
    page = visit(f"{match.path}/referee", match.tokens["head"], secure=True)
    case = page.get_by_role("region", name="Case file")
    authorship = case.locator(".findings").first
    expect(authorship.locator(".badge")).to_have_text(["Same device", "Key unconfirmed"])

    press(page, "Renew the joint dice")
    expect(page.get_by_role("dialog")).to_contain_text(f"The declaration at event {waiting} is voided")
    answer(page, "Renew the joint dice", "Record the ruling")

    case.get_by_text("Check against a person's own key").click()
    for key, verdict in ((ren.key, "Author: FAILED"), (aoi.key, "Key confirmed")):
        fill_in(case, {"ID=KEY": f"aoi={key}"})
        press(case, "Check")
        expect(authorship).to_contain_text(verdict)
    expect(case).to_contain_text("Agrees with your receipts")

    press(case, "Accept its key…")
    expect(field(page, "The new key").locator(":checked")).to_contain_text(fingerprint(new_phone.key))
    answer(page, "Accept a key", "Record the ruling")
    press(page, "Appoint a referee")
    answer(page, "Appoint a referee", "Record the ruling", {"Referee's name": "Umi", "Head referee": True})

    ledger = match.state()["ledger"]
    assert (ledger["keys"]["ren"], ledger["abandoned"]) == (new_phone.key, [waiting])
    assert (ledger["disputes"][0]["verdict"], ledger["referees"]["umi"]["head"]) == ("upheld", True)

    # This browser signed that ruling, and so can confirm its key.
    page.goto(page.url.replace("referee", f"cases/{ledger['disputes'][0]['seq']}"))
    expect(page.locator(".proofs .badge")).to_contain_text(["Same device", "Key confirmed"])
