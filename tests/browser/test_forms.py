"""A form keeps what was typed into it, and changes nothing unasked."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.forms import answer, field, fill_in, press, printed_links, upload
from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import DUEL
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

DISCARD = "Discard what you typed?"


def read_roster(page, *rows, header="player,name"):
    upload(page, "Read a roster file", "roster.csv", "\n".join([header, *rows]).encode())


def is_heeded(control, key, **how):
    """Sends a key as an input method does. Whether the page left the browser to act on it."""
    send = """(control, init) =>
      control.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, cancelable: true, ...init }))"""
    return control.evaluate(send, {"key": key, **how})


def test_a_new_match_takes_from_files_only_what_they_state(server, visit):
    page = visit("/organise/matches/new", ORGANISER_TOKEN)
    review = page.get_by_role("complementary", name="Check")
    fill_in(page, {"Title": "\u200b"})
    assert "invisible" in field(page, "Title").evaluate("(input) => input.validationMessage")
    fill_in(page, {"Title": "Mine", "Private": True, "Referee's name": "Mori", "Table's width": 4000})
    fill_in(page, {"Board": "Tape measure"})
    fill_in(page, {"Board": "On screen"})

    read_roster(page, "Aoi,Alice", "Ren,Cleo")
    expect(review.locator(".faults li")).to_have_text([re.compile("“(Alice|Cleo)” needs a model")] * 2)
    template = page.get_by_role("link", name=".csv").last.get_attribute("href")
    upload(page, "Read a roster file", "roster.csv", server.http.get(template).content)
    expect(review).to_contain_text("Nothing is wrong")

    upload(page, "Read a set-up file", "open.yaml", b"private: no\nplayers: []")
    expect(page.get_by_text("The file turns Private off")).to_be_visible()
    expect(page.get_by_text("doesn't list them: Aoi, Ren, Alice, Bea, Cleo")).to_be_visible()
    press(page, "Undo")
    upload(page, "Read a set-up file", "short.yaml", b"turn_limit: 9")
    expect(field(page, "Turn limit")).to_have_value("9")

    alice = page.locator(".roster-unit").first
    alice.locator("summary").first.click()
    box, chips = field(alice, "Weapon or ability"), alice.locator(".chip:not(.built-in)")
    box.fill("機雷")
    assert not any(is_heeded(box, "Enter", **how) for how in ({"keyCode": 229}, {"isComposing": True}))
    press(page, "Add a player to Blue")
    page.keyboard.insert_text("葵")
    expect(chips).to_have_count(1)
    box.press("Enter")
    expect(chips).to_contain_text(["mine", "Double Missile"])

    page.reload()
    press(page, "Save as a draft")
    setup = server.get(printed_links(page)["Mori"][0], ORGANISER_TOKEN).json()["setup"]
    assert (setup["title"], setup["private"], setup["turn_limit"]) == ("Mine", True, 9)
    assert setup["board"]["width"] == 4000
    assert [player["id"] for player in setup["players"]] == ["aoi", "ren", "player-77ecd8"]


def test_a_roster_read_again_keeps_every_link_but_those_that_are_listed_first(server, visit):
    people = {"player-ab12": "葵", "yuuki": "ゆうき", "yuuki-2": "ユウキ", "ren": "Ren"}
    players = [{"id": one, "name": name, "side": "red"} for one, name in people.items()]
    draft = server.post("/drafts", ORGANISER_TOKEN, {"scenario": "doll-carrier-battle", "players": players})
    path, tokens = f"/drafts/{draft.json()['id']}", draft.json()["tokens"]

    def seats():
        return [server.get(path, tokens[one]).json().get("player", {}).get("name") for one in people]

    page = visit(path, ORGANISER_TOKEN)
    read_roster(page, "ユウキ,A", "レン,B", "葵,C", "ゆうき,D")
    expect(page.get_by_text("Saving will end the join links of: Ren")).to_be_visible()
    press(page, "Save")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(["Ren"])
    answer(page, "End 1 join link?", "Cancel")
    assert seats() == ["葵", "ゆうき", "ユウキ", "Ren"]
    press(page, "Save")
    answer(page, "End 1 join link?", "Save and end them")
    expect(page.get_by_text("The draft is saved.")).to_be_visible()
    assert seats() == ["葵", "ゆうき", "ユウキ", None]


def test_a_new_tournament_and_a_typed_team_outlast_enter_esc_and_a_reload(server, visit):
    page = visit("/organise/tournaments/new", ORGANISER_TOKEN)
    fill_in(page, {"Title": "Pier Cup", "Private": True, "Referee's name": "Mori"})
    field(page, "Title").press("Enter")
    upload(page, "Read a set-up file", "cup.yaml", b"point_limit: 90")
    expect(field(page, "Build points")).to_have_value("90")
    page.reload()
    press(page, "Create the tournament")

    press(page, "Enter a team")
    team = page.get_by_role("dialog", name="Enter a team")
    press(team, "Add a unit")
    fill_in(team, {"Team's name": "かもめ", "Unit's name": "アリス"})
    page.keyboard.press("Enter")
    assert not is_heeded(field(team, "Team's name"), "Escape", keyCode=229)
    expect(page.get_by_role("dialog")).to_have_count(1)
    for _ in range(3):
        page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name=DISCARD)).to_be_visible()
    page.reload()
    answer(page, "Enter a team", "Enter")

    cup = server.get(page.url.partition("/organise")[2], ORGANISER_TOKEN).json()
    assert (cup["tournament"]["title"], cup["tournament"]["private"]) == ("Pier Cup", True)
    assert (cup["referees"][0]["name"], cup["setup"]["point_limit"]) == ("Mori", 90)
    assert [(team["id"], team["units"][0]["id"]) for team in cup["teams"]] == [("kamome", "arisu")]


def test_the_unit_dialog_asks_before_it_drops_what_was_typed(server, visit):
    match = server.create(DUEL)
    page = visit(f"{match.path}/referee", match.tokens["referee"])
    press(page, "Add a unit")
    dialog = page.get_by_role("dialog", name="Add a unit")
    fill_in(dialog, {"Unit's name": "Late"})
    page.keyboard.press("Escape")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_have_count(1)
    expect(field(dialog, "Unit's name")).to_have_value("Late")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    press(dialog, "Close")
    answer(page, DISCARD, "Discard")
    expect(dialog).to_have_count(0)


def test_teams_from_a_file_are_entered_once_each_through_a_lost_answer_and_a_second_reading(server, visit):
    cup = RemoteTournament(server, scenario="doll-carrier-battle", board={})
    page = visit(f"/organise{cup.path}", ORGANISER_TOKEN, expected=["net::ERR_"])
    page.clock.install()

    def lose_the_second_answer(route):
        request = route.request
        if "ユウキ" not in request.post_data:
            return route.fallback()
        server.http.post(
            f"/api/v1{cup.path}/teams", headers=request.headers, content=request.post_data_buffer
        )
        return route.abort()

    def teams():
        return {team["name"]: (team["id"], len(team["units"])) for team in cup.read("")["teams"]}

    page.route("**/teams", lose_the_second_answer)
    read_roster(page, "ゆうき,A", "ユウキ,B", "Ren,C")
    with page.expect_event("requestfailed"):
        press(page.get_by_role("dialog"), "Enter")
    for _ in range(100):
        page.clock.fast_forward(1000)
        if page.get_by_text("may or may not have been stored").is_visible():
            break
    assert list(teams()) == ["ゆうき", "ユウキ"]
    page.unroute("**/teams")
    page.reload()
    answer(page, "Enter 2 teams", "Enter")
    expect(page.locator(".entries li")).to_have_count(3)

    read_roster(page, "ユウキ,B", "ユウキ,D", "ゆうき,A", "Mio,E")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("New: Mio.*working: ユウキ.*them: ゆうき"))
    answer(page, "Enter 1 team", "Enter")
    assert teams() == {"ゆうき": ("yuuki", 1), "ユウキ": ("yuuki-2", 2), "Ren": ("ren", 1), "Mio": ("mio", 1)}
    press(page, "Join links")
    assert server.get(*printed_links(page)["ユウキ"]).json()["member"] == "yuuki-2"


def test_a_key_that_is_held_or_pressed_twice_does_not_confirm_what_it_asked_for(server, visit):
    match = server.create(DUEL)
    page = visit(f"/organise{match.path}", ORGANISER_TOKEN)
    # However long the test takes, each key comes 100 ms after the last.
    page.evaluate("""() => Object.defineProperty(KeyboardEvent.prototype, "timeStamp", {
      get() { return (this.at ??= window.keyAt = (window.keyAt ?? 0) + 100); },
    })""")
    dialog, keys = page.get_by_role("dialog"), page.keyboard
    for strike, key in ((keys.press, "Space"), (keys.press, "Enter"), (keys.down, "Enter")):
        page.get_by_role("button", name="Revoke").last.focus()
        for _ in range(3):
            strike(key)
        keys.up(key)
        expect(dialog).to_be_visible()
        keys.press("Escape")
        expect(dialog).to_have_count(0)
    assert match.get("", "ren").is_success

    keys.press("Enter")
    page.evaluate("window.keyAt += 1000")
    keys.press("Enter")
    expect(page.get_by_text("Revoked here")).to_be_visible()


def test_a_matchs_page_keeps_up_and_owns_up_to_a_reissue_that_it_cannot_show(server, visit):
    match = server.create(DUEL)
    page = visit("/api", expected=["net::ERR_"])
    page.clock.install()
    page.goto(page.url.replace("/api", f"/organise{match.path}#token={ORGANISER_TOKEN}"))
    fill_in(page, {"Format": "One table (.csv)"})
    match.rule(appoint={"id": "sato", "name": "Sato"})
    match.set_private(True)
    page.clock.fast_forward(5000)
    expect(page.get_by_role("button", name="Publish")).to_be_visible()
    expect(field(page, "Format")).to_have_value("csv")

    page.route("**/join-links", lambda route: route.abort())
    press(page.get_by_role("listitem").filter(has_text="Sato"), "Reissue")
    answer(page, "A new link for Sato", "Reissue")
    expect(page.get_by_role("alert")).to_contain_text("The link of Sato has been replaced")
    page.unroute("**/join-links")
    page.reload()
    assert "Sato" in printed_links(page)
