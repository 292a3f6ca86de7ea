"""The organiser's side of joint dice, signatures and head referees."""

import pytest
from playwright.sync_api import expect

from domain.record.keys import fingerprint
from tests.browser.careless import EXPECTED
from tests.browser.forms import answer, field, fill_in, press, upload
from tests.browser.test_writes import careless, counter, writes
from tests.support.client import ORGANISER_TOKEN
from tests.support.devices import Device
from tests.support.sheets import END_PHASE
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

__all__ = ["careless"]

CANNOT_SIGN = "Nobody could play"


def test_the_forms_offer_them_and_warn_where_pages_could_not_sign(empty_server, visit):
    server = empty_server
    page = visit("/organise/matches/new", ORGANISER_TOKEN, at=server)
    signatures, warning = field(page, "Require signatures"), page.get_by_text(CANNOT_SIGN)
    fill_in(page, {"Dice": "Joint dice"})
    expect(warning).to_be_visible()
    assert (signatures.is_checked(), signatures.is_disabled()) == (True, True)
    fill_in(page, {"Dice": "Server dice"})
    expect(warning).to_be_hidden()
    upload(page, "Read a set-up file", "s.yaml", b"signatures: required\nreferees: [{id: mori, head: yes}]")
    expect(signatures).to_be_checked()
    expect(field(page, "Head referee")).to_be_checked()
    press(page, "Start the match")
    press(page, "Start now")
    expect(page.locator(".join-links")).to_contain_text(CANNOT_SIGN)
    expect(page.locator(".join-links li").first).to_contain_text("Head referee")
    expect(page.locator("main header")).to_contain_text("signatures required")

    # On localhost a page can sign, but at a venue the links lead elsewhere.
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN, at=server, secure=True)
    with page.expect_response("**/join-address") as asked:
        fill_in(page, {"Title": "League", "Dice": "Joint dice", "Head referee": True})
    asked.value.finished()
    expect(page.get_by_text(CANNOT_SIGN)).to_be_hidden()
    vars(server.services.site)["address"] = "http://venue.test:8000"
    page.reload()
    expect(page.get_by_text(CANNOT_SIGN)).to_contain_text("http://venue.test:8000")
    press(page, "Create the tournament")
    expect(page.get_by_text("Swiss · Carrier battle · joint dice")).to_be_visible()
    press(page, "Join links")
    press(page, "Add a referee")
    answer(page, "Add a referee", "Add", {"Referee's name": "Sato", "Head referee": True})
    cup = server.get(page.url.partition("/organise")[2].partition("?")[0]).json()
    assert (cup["setup"]["dice"], [one["head"] for one in cup["referees"]]) == ("joint", [True, True])


@writes("POST /matches/*/keys")
def test_the_organiser_accepts_a_referees_new_key_and_the_tournament_shows_it(server, visit, careless):
    cup = RemoteTournament(server, "ab", signatures="required")
    [match] = cup.pair()
    lost, new, strangers = (Device(match, "referee") for _ in range(3))
    lost.declare(END_PHASE)
    page = visit(f"/organise{match.path}", ORGANISER_TOKEN, expected=EXPECTED)
    expect(page.get_by_role("region", name="Referees' keys")).to_contain_text(fingerprint(lost.key))
    organiser = careless(page)

    for device in (new, strangers):
        device.dispute(2, "This is my new laptop.")
    press(page, "Accept a new key")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("will rest on your word")
    expect(field(dialog, "Fingerprint")).to_have_value("")
    fill_in(dialog, {"Fingerprint": fingerprint(new.key)})
    vouched = counter(lambda: [event for event in match.events() if event["type"] == "key_vouched"])
    organiser.write("POST /matches/*/keys", "Accept the key", stored=vouched)
    new.declare(END_PHASE)
    press(page.locator(".join-links li").first, "Reissue")
    expect(dialog).to_contain_text("marked in the record, with who issued it")

    page.goto(page.url.partition("/organise")[0] + cup.path)
    change = page.get_by_role("region", name="Round 1").locator(".key-changes li").last
    expect(change).to_contain_text("The organiser accepted a new key for Referee")
    expect(change.locator("code")).to_have_text([fingerprint(lost.key), fingerprint(new.key)])
