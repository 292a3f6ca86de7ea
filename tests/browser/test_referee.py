"""The referee's page: disputes, their evidence, and every kind of ruling."""

import re

from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press, token_on_show
from tests.browser.staging import from_sheet
from tests.support.client import ORGANISER_TOKEN

MARKUP = "<img src=x onerror=alert(1)>"

# What was stored before can still be read, and must not hide what couldn't be.
FILL_THE_STORAGE = """() => {
  localStorage.setItem("flattop:issued", "{}");
  Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def open_as_referee(visit, match, **options):
    return visit(f"{match.path}/referee", match.tokens["referee"], **options)


def rule(page, title, entries=None):
    press(page, title)
    answer(page, title, "Record the ruling", entries)


def wreck_check(match):
    return [event["seq"] for event in match.events() if event["type"] == "dice_rolled"][-1]


def test_a_referee_reads_the_evidence_rewinds_and_then_undoes_the_rewind(server, visit):
    match = from_sheet(server, "hex-duel")
    page = open_as_referee(visit, match)
    expect(page.get_by_role("heading", name="No open disputes")).to_be_visible()

    match.dispute(wreck_check(match), "ren", MARKUP)
    case = page.get_by_role("region", name="Case file")
    expect(case.locator("blockquote")).to_have_text(MARKUP)
    expect(case.locator("[aria-current=true]")).to_contain_text("Needs 7 (core 12, damage −5), rolls 4+5")
    expect(case.get_by_role("row", name="Horn torso: armour").get_by_role("cell").nth(1)).to_have_text("2")
    expect(case.locator("details[open]")).to_contain_text("The wreck check")
    expect(case).to_contain_text("Follows the rules")

    fill_in(case, {"Reason": "  "})
    press(case, "Dismiss")
    expect(case.locator("textarea:invalid")).to_be_focused()
    fill_in(case, {"Reason": "Both players saw 3 and 4."})
    press(case, "Uphold and rewind")
    expect(page.get_by_role("heading", name="No open disputes")).to_be_visible()
    expect(page.locator(".disputes")).to_be_focused()
    state = match.state()
    assert (state["result"], state["ledger"]["disputes"][0]["verdict"]) == (None, "upheld")

    press(page, "Rulings")
    press(page, "Undo the rewind")
    answer(page, "Case file", "Undo the rewind", {"Reason": "The photograph shows 4 and 5."})
    assert match.state()["result"]["winner"] == "red"

    press(page, "Luck")
    expect(page.get_by_text("Fair dice").first).to_be_visible()


def test_disputes_are_dismissed_upheld_or_corrected_in_turn_on_a_phone_in_japanese(server, visit):
    match = from_sheet(server, "hex-duel", 4)
    refused = {"type": "attack", "unit": "horn", "weapon": "beam", "target": "wolf"}
    match.post("disputes", {"seq": match.state()["seq"], "reason": "撃てたはず", "refused": refused}, "ren")
    for reason in ("二つ目", "三つ目"):
        match.dispute(wreck_check(match), "ren", reason)
    page = open_as_referee(visit, match, language="ja", phone=True)
    case = page.get_by_role("region", name="裁定資料")

    expect(case).to_contain_text("もう一度試しても、受け付けられません")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for reason, verdict in (("撃てたはず", "却下する"), ("二つ目", "認める")):
        expect(case.locator("blockquote")).to_have_text(reason)
        fill_in(case, {"理由": "確認しました"})
        press(case, verdict)
    expect(case.locator("blockquote")).to_have_text("三つ目")
    fill_in(case, {"または": "装甲値を訂正"})
    press(case, "訂正…")
    answer(page, "装甲値を訂正", "裁定を記録", {"部位": "胴体", "装甲値": 5})

    state = match.state()
    assert [case["verdict"] for case in state["ledger"]["disputes"]] == ["dismissed", "upheld", "upheld"]
    assert state["units"]["horn"]["parts"]["torso"]["armor"] == 5


def test_every_correction_and_every_call_on_the_clock_can_be_made(server, visit):
    match = server.create(
        scenario="doll-carrier-battle",
        dice="table",
        first="red",
        turn_limit=3,
        time_limit_s=3600,
        players=[{"id": "aoi", "side": "red"}, {"id": "ren", "side": "blue"}],
        units=[{"id": "alice", "player": "aoi"}, {"id": "bea", "player": "ren", "weapons": ["torpedo"]}],
    )
    page = open_as_referee(visit, match)

    rule(page, "Correct a unit", {"Unit": "Bea (Blue)", "HP": 2, "Missiles": 0})
    rule(page, "Correct a weapon", {"Broken": "yes"})
    rule(page, "Set a condition", {"Unit": "Bea (Blue)", "Condition": "jammed"})
    rule(page, "Move a unit", {"x": 2700, "y": 300, "Facing": 90, "Level": "surface"})
    rule(page, "Unit overboard", {"Unit": "Bea (Blue)"})
    rule(page, "Correct a carrier", {"Side": "Blue", "HP": 40})
    rule(page, "Extend the match", {"More turns": 2, "More minutes": 10})
    rule(page, "Call time")
    rule(page, "Pause play")
    state = match.state()
    alice, bea, clock = state["units"]["alice"], state["units"]["bea"], state["ledger"]["clock"]
    assert (bea["hp"], bea["missiles"], bea["weapons"]["torpedo"]["broken"]) == (2, 0, True)
    assert (list(bea["conditions"]), bea["level"]) == (["jammed"], "surface")
    assert (alice["at"], alice["facing"], state["carriers"]["blue"]["hp"]) == ([2700, 300], 90, 40)
    assert (clock["turn_limit"], clock["time_limit_s"], clock["last_turn"]) == (5, 4200, 1)
    assert state["ledger"]["paused"]

    rule(page, "Resume play")
    rule(page, "Award or overturn the result", {"Result": "Blue wins", "By forfeit": True})
    state = match.state()
    assert not state["ledger"]["paused"]
    assert state["result"] == {"winner": "blue", "rule": "ruling.forfeit"}


def test_people_and_units_come_and_go_and_each_newcomer_gets_a_link(server, visit):
    match = server.create(scenario="doll-carrier-battle", board="tape", dice="table", first="red")
    page = open_as_referee(visit, match, expected=["422"])
    page.evaluate(FILL_THE_STORAGE)

    rule(page, "Add a player", {"Player's name": "Mio", "Side": "Blue"})
    assert server.get(match.path, token_on_show(page)).json()["member"] == "mio"
    rule(page, "Appoint a referee", {"Referee's name": "森"})
    assert server.get(match.path, token_on_show(page)).json()["role"] == "referee"

    press(page, "Add a unit")
    dialog = page.get_by_role("dialog")
    fill_in(dialog, {"Unit's name": "Cleo", "Weapon or ability": "飛行"})
    press(dialog, "Add")
    press(dialog, "Record the ruling")
    expect(field(dialog, "Player")).to_have_accessible_name(re.compile("at most 2 units"))
    answer(page, "Add a unit", "Record the ruling", {"Player": "Mio (Blue)"})
    assert list(match.state()["units"]["cleo"]["abilities"]) == ["flight"]

    rule(page, "Hand a unit over", {"Unit": "Red Parlourmaid (Red)", "Player": "Mio (Blue)"})
    assert match.state()["units"]["red-parlourmaid"]["side"] == "blue"
    rule(page, "Change a player's side", {"Player": "Mio (Blue)"})
    assert match.state()["units"]["cleo"]["side"] == "red"
    rule(page, "Withdraw a unit", {"Unit": "Cleo (Red)"})
    assert "cleo" not in match.state()["units"]
    rule(page, "Withdraw a player", {"Player": "Mio (Red)"})
    assert "mio" not in match.state()["players"]

    press(page, "Join links")
    press(page.get_by_role("listitem").filter(has_text="Blue player 2").first, "Reissue")
    answer(page, "A new link for Blue player 2", "Reissue")
    assert server.get(match.path, token_on_show(page)).json()["member"] == "blue-2"
    assert match.get("state", "blue-2").status_code == 401

    row = page.get_by_role("listitem").filter(has_text="Blue player 3").first
    press(row, "Revoke")
    answer(page, "Revoke the link of", "Revoke")
    expect(row).to_contain_text("Revoked")
    assert match.get("state", "blue-3").status_code == 401


def test_a_forfeit_that_came_before_the_start_can_be_undone(server, visit):
    match = server.create(scenario="hex-skirmish")
    page = open_as_referee(visit, match)
    unstarted = page.get_by_text("Play starts when both sides are ready")

    rule(page, "Award or overturn the result", {"Result": "Draw", "By forfeit": True})
    expect(unstarted).to_be_hidden()
    assert match.state()["result"] == {"winner": None, "rule": "ruling.forfeit"}

    press(page, "Rulings")
    press(page, "Undo the ruling")
    answer(page, "Case file", "Undo the ruling", {"Reason": "They were at the other table."})
    expect(unstarted).to_be_visible()
    assert match.state()["result"] is None


def test_the_queue_says_when_it_cannot_keep_itself_up_to_date(server, visit):
    match = from_sheet(server, "hex-duel", 1)
    match.dispute(2, "ren", "Too far.")
    page = visit("/disputes", match.tokens["referee"], expected=["ERR_FAILED", "401"])
    expect(page.get_by_text("Too far.")).to_be_visible()
    page.clock.install()
    page.reload()
    expect(page.get_by_text("Too far.")).to_be_visible()

    page.route("**/api/v1/disputes?*", lambda route: route.abort(), times=1)
    page.clock.fast_forward("05")
    expect(page.get_by_role("status")).to_contain_text("can't be reached")
    server.post(f"{match.path}/tokens/referee", ORGANISER_TOKEN)
    page.clock.fast_forward("05")
    expect(page.get_by_role("alert")).to_contain_text("has been replaced")


def test_anybody_can_open_a_case_file_from_the_log_but_only_a_referee_can_rule(server, visit):
    match = from_sheet(server, "hex-duel")
    page = visit(f"{match.path}/referee", match.tokens["aoi"])
    page.locator(f".log [data-seq='{wreck_check(match)}'] summary").click()
    press(page, "Case file")
    expect(page.get_by_role("dialog")).to_contain_text("Wolf fires the cannon at Horn.")
    expect(page.get_by_label("Reason")).to_have_count(0)
