"""Playing a match in the browser: turns, disputes, receipts, and the ways in."""

import json
import re

from playwright.sync_api import expect

from server.cli.main import main
from tests.browser.playing import Hand, declared, staged
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.sheets import THICK_ARMOUR
from tests.support.table import DOLLS, HEXES, blue, red, setup_sheet
from tests.support.tournaments import RemoteTournament

DUELLISTS = red("wolf", (0, 0)), blue("horn", (6, 0), facing=180, parts=THICK_ARMOUR)


def test_two_players_play_while_a_spectator_follows_and_the_referee_rewinds_a_disputed_roll(server, visit):
    match = staged(server, HEXES, *DUELLISTS, dice="server", players_enter_dice=False)
    aoi, ren = Hand(visit, match, "red-1"), Hand(visit, match, "blue-1", phone=True)
    spectator = visit(match.path)
    log = spectator.locator(".log")

    nonces = {hand.declare("I'm ready")["nonce"] for hand in (aoi, ren)}
    assert len(nonces - {"0" * 32}) == 2
    assert declared(match)[0]["commitment"] == match.state()["ledger"]["commitment"]["digest"]

    for hand, name, ground in ((aoi, "Wolf", [2, 0]), (ren, "Horn", [4, 0])):
        assert hand.tap(ground).declare()["path"][-1] == ground
        expect(spectator.locator(".caption")).to_contain_text(f"{name} moves")
        hand.declare("End movement")
    expect(ren.banner).to_contain_text("Waiting for Red")
    before = match.state()

    expect(aoi.banner).to_contain_text("Wolf: choose a target")
    aoi.tap([4, 0])
    # Skill 8, and +1 at short range.
    expect(aoi.forecast).to_contain_text("Needs 9 or less on 2D6")
    aoi.declare()
    roll = next(event for event in match.events(after=before["seq"]) if event["type"] == "dice_rolled")
    expect(log.locator(f"[data-seq='{roll['seq']}']")).to_contain_text("Needs 9")

    ren.page.locator(f".log [data-seq='{roll['seq']}'] summary").click()
    ren.press("Dispute", ".log").page.get_by_label("What is wrong?").fill("Wolf was behind <b>cover</b>.")
    ren.press("Call the referee")
    expect(log).to_contain_text("Wolf was behind <b>cover</b>.")

    case = visit(f"{match.path}/referee", match.tokens["referee"]).get_by_role("region", name="Case file")
    case.get_by_label("Reason").fill("Declare it again.")
    case.get_by_role("button", name="Uphold and rewind").click()
    expect(log.locator(".commit.voided")).to_contain_text("Needs 9")
    after = match.state()
    assert (after["units"], after["phase"]) == (before["units"], before["phase"])
    assert after["ledger"]["disputes"][0]["verdict"] == "upheld"

    aoi.aim_at("Horn").declare()
    expect(log.locator(".commit:not(.voided)", has_text="Needs 9")).to_have_count(1)


def test_a_refusal_can_be_disputed_and_receipts_outlive_a_reload(server, visit, tmp_path):
    match = staged(server, DOLLS, red("mei", (2000, 2000)), blue("rin", (4000, 2000)), phases=1)
    hand = Hand(visit, match, "red-1")

    hand.pick("Mei", "gun").unfold("Out of reach").aim_at("Rin")
    expect(hand.forecast).to_contain_text("rating.modifiers")
    hand.press("Dispute this refusal").page.get_by_label("What is wrong?").fill("I measured 800.")
    hand.press("Call the referee")
    expect(hand.page.locator(".log")).to_contain_text("I measured 800.")
    [case] = match.state()["ledger"]["disputes"]
    assert case["dispute"]["refused"] == {"type": "attack", "unit": "mei", "weapon": "gun", "target": "rin"}

    hand.page.reload()
    hand.declare("End actions")
    with hand.page.expect_download() as download:
        hand.press("Receipts").press("Download 2 receipts")
    record = tmp_path / "match.jsonl"
    record.write_bytes(match.get("export").content)
    assert main(["verify", str(record), "--receipt", str(download.value.path())]) == 0
    kept = [json.loads(line)["seq"] for line in download.value.path().read_text().splitlines()]
    assert kept == [case["seq"], match.state()["seq"]]


def test_a_player_who_may_not_enter_dice_sees_the_odds_and_is_sent_to_the_referee(server, visit):
    match = staged(server, HEXES, *DUELLISTS, phases=2, players_enter_dice=False)
    hand = Hand(visit, match, "red-1").aim_at("Horn")
    expect(hand.banner).to_contain_text("Red player 1")
    expect(hand.page.locator(".map .tag")).to_have_text(re.compile(r"^\d+%$"))
    expect(hand.forecast).to_contain_text(re.compile("% to hit Horn.*the referee enters the dice"))
    expect(hand.banner).to_contain_text("tell the referee")
    expect(hand.button("Confirm")).to_be_disabled()


def test_a_link_to_a_draft_waits_opens_the_match_and_is_not_forgotten_for_a_bad_one(server, visit):
    draft = server.post("/drafts", ORGANISER_TOKEN, setup_sheet(HEXES, *DUELLISTS)).json()
    page = visit(f"/matches/{draft['id']}/play", draft["tokens"]["red-1"], expected=["40[14]"])
    expect(page.get_by_role("status")).to_contain_text("hasn't started yet")
    assert "token" not in page.url

    server.post(f"/drafts/{draft['id']}/start", ORGANISER_TOKEN)
    expect(page.locator(".banner")).to_contain_text("Your turn to move")

    address = page.url
    page.goto(f"{address}#token=replaced")
    expect(page.get_by_role("alert")).to_contain_text("not valid")
    another_tab = page.context.new_page()
    another_tab.goto(address)
    expect(another_tab.locator(".banner")).to_contain_text("Your turn to move")


def test_a_tournament_entrant_plays_with_their_teams_token(server, visit):
    [fixture] = RemoteTournament(server, ["gulls", "terns"]).pair()
    hand = Hand(visit, fixture, fixture.red)
    # As in a tab that was opened in the background, the board never learns its size.
    hand.page.add_init_script("ResizeObserver.prototype.observe = () => {}")
    hand.page.reload()

    assert hand.press("Face 60°").declare() == {"type": "move", "unit": f"{fixture.red}-scout", "facing": 60}


def test_a_match_that_a_slip_has_replaced_asks_nobody_to_get_ready_until_it_counts_again(server, visit):
    cup = RemoteTournament(server, ["gulls", "terns"], dice="server", players_enter_dice=False)
    [fixture] = cup.pair()
    body_of(cup.report(fixture, "red"), 201)
    hand = Hand(visit, fixture, fixture.red)
    expect(hand.banner).to_contain_text("Set aside")
    expect(hand.button("I'm ready")).to_have_count(0)

    struck_out = {"round": 1, "red": fixture.red, "blue": fixture.blue, "slip": None}
    body_of(server.post(f"{cup.path}/results", cup.tokens["referee"], struck_out), 201)
    hand.page.reload()
    assert hand.declare("I'm ready")["type"] == "ready"


def test_two_missiles_that_miss_are_not_captioned_twice(server, visit):
    match = staged(
        server, DOLLS, red("hawk", (3000, 1000), "double_missile"), blue("ant", (2900, 2000)), phases=1
    )
    match.declare({"type": "fire_missile", "unit": "hawk", "count": 2, "dice": [6, 6]})

    expect(visit(match.path).locator(".caption p")).to_have_text(
        "Hawk fires 2 anti-ship missiles at Blue's carrier. The missile misses."
    )


def test_a_visitor_to_the_demo_is_playing_the_bot_after_two_clicks(visit, demo):
    page = visit("/")
    page.get_by_role("button", name="Play the bot").click()
    page.get_by_role("button", name="Hex skirmish").click()

    page.get_by_role("button", name="End movement").click()
    expect(page.locator(".log")).to_contain_text(re.compile(r"Blue [\w ]+ moves"))
