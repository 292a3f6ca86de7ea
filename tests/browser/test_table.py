"""One referee enters a match by tape. A pistol needs 2 against a doll in the water, which has 6 HP."""

import re

import pytest
from playwright.sync_api import expect

from domain.audit.verify import verify
from tests.support.event_day import hall_setup
from tests.support.referee import Referee


def in_red_action(server, setup=None, **fields):
    match = server.create(setup or hall_setup(), **fields)
    match.declare({"type": "end_phase"})
    return match


def add_latecomer(referee):
    page = referee.type("l").page
    page.get_by_role("dialog").get_by_role("textbox").first.fill("澪")
    page.get_by_role("dialog").get_by_role("combobox").select_option("blue")
    page.get_by_role("button", name="Record the ruling").click()
    page.get_by_role("dialog", name="Join link").get_by_role("button", name="Close").click()
    form = page.get_by_role("dialog", name="Add a unit")
    form.get_by_role("textbox").first.fill("おそら")
    form.get_by_role("button", name="Record the ruling").click()
    referee.sees("おそら", ".roster")
    expect(form.get_by_role("textbox").first).to_be_empty()
    form.get_by_role("button", name="Close").click()


@pytest.mark.slow
def test_one_referee_records_a_whole_turn_of_fourteen_players_and_it_verifies(server, visit):
    match = server.create(hall_setup())
    assert [len(match.state()[key]) for key in ("players", "units")] == [14, 28]
    referee = Referee.at(visit, match)

    referee.type("01 v s 1 Enter Enter").type("s d 300 Enter Enter").type("e Enter").sees(
        "Red action", ".score"
    )
    # The typo: the die showed 2. Ten entries follow it.
    referee.type("2 a 3 1 Enter")
    assert referee.count(referee.type, "12 m 4 Enter") == 5
    assert referee.count(referee.type, "14 m q 1 Enter") == 6
    assert referee.count(referee.type, "13 n 2 6 Enter") == 6
    referee.type("3 a 2 2 q 1 Enter").waits()
    referee.type("4 a 4 d 950 Enter 1").sees("rating.modifiers", ".entry [role=alert]")
    assert referee.count(referee.type, "w") == 1
    referee.type("5").sees("Flying tea tray", ".entry").type("s 6 r 6 Enter")
    referee.type("6 m 6 Enter  7 m 5 Enter  8 a 7 3 Enter  9 m 3 Enter").sees("11 of 14 acted")

    referee.type("a").entry.get_by_role("button", name="ひなた: attack るり").click()
    referee.type("Backspace 2 Enter").sees("ひなた hits るり for 2", ".entry")
    expect(referee.entry.get_by_role("row", name="るり HP")).to_have_text(re.compile("5.*4"))
    assert match.state()["units"]["blue-3"]["hp"] == 5
    referee.type("Enter  10 m 1 Enter  11 m 6 Enter  01 a 01 6 Enter").sees("14 of 14 acted")

    referee.type("e Enter").sees("Blue movement", ".score")
    add_latecomer(referee)
    referee.type("e Enter  15 m 5 Enter")
    for number in (1, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 14):
        referee.type(f"{number:02} m {2 if number % 2 else 6} Enter").waits()
    referee.type("2 r Enter  e Enter").sees("Turn 2", ".score")

    state = match.state()
    # A missile hits on 5 or less, for its die and 4.
    assert state["carriers"]["blue"]["hp"] == 99 - (8 + 6 + 9 + 7 + 5)
    assert state["carriers"]["red"]["hp"] == 99 - 9 - 7 * 6
    hurt = {u["id"]: u["hp"] for u in state["units"].values() if u["hp"] < u["profile"]["hp"]}
    assert hurt == {"red-3": 5, "blue-2": 4, "blue-3": 4, "blue-4": 5, "blue-6": 0, "blue-14": 7}
    assert [len(state[key]) for key in ("players", "units")] == [15, 29]
    types = {event["type"] for event in match.events()}
    assert {"rule_waived", "adjudicated", "redeclared", "unit_joined"} <= types
    report = verify(match.get("export").content.splitlines())
    assert report.is_consistent, report.failures


def test_a_missile_takes_four_taps_on_a_phone_in_japanese(server, visit):
    referee = Referee.at(visit, in_red_action(server), phone=True, language="ja")
    assert referee.count(referee.tap, "red-12", "対艦ミサイル", 4, "記録") == 4
    referee.sees("91", ".side-score.blue").sees("直前の入力：12 うめ：対艦ミサイル", ".entry")
    assert referee.page.evaluate("document.documentElement.scrollWidth") == 390


def test_undo_takes_back_an_attack_with_its_reaction_and_then_the_entry_before(server, visit):
    referee = Referee.at(visit, in_red_action(server))
    referee.type("2 m 4 Enter  3 m 5 Enter").sees("82", ".side-score.blue")
    referee.type("u").sees("91", ".side-score.blue").sees("1 of 14 acted")
    referee.type("u").sees("0 of 14 acted").type("u").sees("Red movement", ".score")
    referee.type("u").sees("There is no entry to undo.", ".entry")
    expect(referee.waiting).to_be_hidden()


def test_a_number_means_the_same_unit_all_match_and_a_wrong_one_means_no_other(server, visit):
    match = in_red_action(server)
    match.rule(corrections=[{"type": "withdraw_unit", "unit": "red-2"}])
    referee = Referee.at(visit, match).type("2 m 4 Enter").sees("Red has no unit 2.", ".entry")
    referee.type("Space 5 3 m 4 Enter").waits().sees("The key 3 means nothing here.", ".entry [role=alert]")
    referee.type("Escape 3 m 4 Enter")
    assert [(d["type"], d.get("unit")) for d in referee.declared()[1:]] == [
        ("fire_missile", "red-3"),
        ("decline", None),
    ]


def test_keys_typed_on_after_a_problem_are_shown_and_change_nothing(server, visit):
    referee = Referee.at(visit, in_red_action(server))
    onward = "5 m 3 Backspace 2 Enter"
    for mistyped, problem, mended in (
        ("2 m Enter", "Dice are missing", "Space 4 Enter"),
        ("2 m 1 Enter", "turn.action", "Escape"),
        ("3 m 1 w", "No rule has refused", "Space Enter"),
        ("4 z", "The key Z means nothing here.", "Space m 2 Enter"),
        ("6 a 4 d 950 Enter 1 Enter", "rating.modifiers", "Space w"),
    ):
        referee.type(f"{mistyped} {onward}").waits().sees(problem, ".entry [role=alert]")
        referee.sees("Not taken: 5 M 3 ⌫ 2 Enter", ".entry").type(mended)
    declared = referee.declared()[1:]
    assert [d["unit"] for d in declared if "unit" in d] == ["red-2", "red-3", "red-4", "red-6"]
    assert [d["dice"] for d in declared if "dice" in d] == [[4], [1], [2], [1]]


def test_a_missile_is_amended_as_one_entry_with_its_die_and_any_substitute(server, visit):
    match = in_red_action(server)
    match.declare({"type": "fire_missile", "unit": "red-2"})
    match.declare({"type": "decline", "dice": [4]})
    referee = Referee.at(visit, match).type("a 1 u 3 Backspace 1 Enter Enter").sees("94", ".side-score.blue")
    referee.type("a 1 q 1 1 Enter Enter").sees("99/99", ".side-score.blue")
    units = match.state()["units"]
    assert (units["red-2"]["missiles"], units["red-3"]["missiles"], units["blue-14"]["hp"]) == (1, 0, 7)


def test_an_amendment_from_the_log_shows_what_no_longer_fits_and_drops_it(server, visit):
    match = in_red_action(server)
    tray = {"type": "adjudicate", "unit": "red-5", "label": "Tray", "dice": [1]}
    match.declare(tray | {"effects": [{"target": "blue-6", "damage": "rolled"}]})
    referee = Referee.at(visit, match).type("2 a 6 1 Enter  3 m 1 Enter").sees("94", ".side-score.blue")

    referee.page.locator(".log summary", has_text="Tray").click()
    referee.page.locator(".log").get_by_role("button", name="Amend").click()
    referee.type("Backspace 6 Enter").sees("ひなた: attack うみ with the pistol", ".misfits")
    referee.entry.get_by_role("button", name="Drop 1 entry and amend").click()
    referee.waits().sees("2 of 14 acted")
    state = match.state()
    assert (state["units"]["blue-6"]["out"], state["carriers"]["blue"]["hp"]) == (True, 94)


def test_a_label_is_written_with_an_input_method_whose_enter_is_left_to_it(server, visit):
    referee = Referee.at(visit, in_red_action(server)).type("7 q")
    label = referee.entry.get_by_role("textbox")
    expect(label).to_be_focused()
    referee.page.keyboard.insert_text("<b>紅茶</b>")
    label.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    referee.type("2 Enter  8 d 2 e 2 y 9 d 1 Enter Enter").sees("<b>紅茶</b>2", ".log")
    tripped = {"effects": [{"kind": "trip"}]}
    assert referee.declared()[-1] == {
        "type": "adjudicate",
        "unit": "red-7",
        "label": "<b>紅茶</b>2",
        "effects": [
            {"target": "blue-8", "damage": 2, **tripped},
            {"target": "blue-9", "damage": 1, **tripped},
        ],
    }


def test_opposed_combat_asks_for_its_own_facts_and_for_one_roll_after_another(server, visit):
    match = server.create(scenario="hex-skirmish", board="tape", dice="table")
    referee = Referee.at(visit, match).type("Enter 6 1 Enter  e Enter  e Enter").sees("Red action", ".score")
    referee.type("1 a 1").sees("From the rear", ".entry").sees("2D6", ".asking")
    expect(referee.entry).not_to_contain_text("Hull in the way")
    referee.type("r b 2 z 1 5 6").sees("Ready to record.").type("Enter")
    attack = referee.declared()[-1]
    assert (attack["facts"], attack["aim"]) == ({"rear": True, "band": "medium"}, {"part": "head"})
    assert attack["dice"] == [5, 6]


def test_on_server_dice_a_reaction_that_hangs_on_a_roll_is_asked_for_afterwards(server, visit):
    match = server.create(hall_setup(dice="server"))
    referee = Referee.at(visit, match).type("Enter  e Enter  2 m q Enter  3 a 4 Enter")
    referee.sees("Blue may react", ".entry").type("1 Enter").sees("Which Red unit?", ".entry")
    types = [declaration["type"] for declaration in referee.declared()]
    assert types == ["ready", "ready", "end_phase", "fire_missile", "substitute", "attack", "counter"]


def test_the_rarer_declarations_can_be_made_by_keys_too(server, visit):
    match = server.create(scenario="carrier-battle", board="tape", dice="table", first="red")
    referee = Referee.at(visit, match)
    referee.type("t -30 Enter Enter  01 o Enter  e c 3 Enter").waits()
    referee.type("2 y 2 4 Enter  3 p 1 Enter  5 i 2 Enter  d 5 Enter  k 1 Enter")
    assert referee.declared() == [
        {"type": "aim_catapult", "angle": -30},
        {"type": "auto_land", "unit": "red-petrel", "facts": {"level": "air"}},
        {"type": "end_phase", "facts": {"on_catapult": "red-albatross"}},
        {"type": "hand_over", "unit": "red-walrus", "weapon": "cannon", "to": "red-hermit-crab"},
        {"type": "purge", "unit": "red-albatross", "gear": "autocannon"},
        {"type": "standing_order", "unit": "red-firefly", "order": "always"},
        {"type": "done", "player": "red-5"},
        {"type": "concede", "side": "red"},
    ]
    referee.sees("The match is over", ".entry")


def test_only_a_referee_on_the_tape_board_is_given_the_screen(server, visit):
    match, mapped = server.create(hall_setup()), server.create(scenario="hex-skirmish")
    expect(visit(f"{match.path}/table", match.tokens["red-player-1"]).locator("main")).to_contain_text(
        "for referees"
    )
    expect(
        visit(f"{mapped.path}/table", mapped.tokens["referee"]).get_by_role("link", name="Go to the map")
    ).to_be_visible()


def test_the_print_has_a_page_of_cards_for_each_side_and_one_of_blank_log(server, visit):
    match = server.create(hall_setup())
    hurt, gone = {"type": "set_unit", "unit": "blue-3", "hp": 2}, {"type": "withdraw_unit", "unit": "blue-1"}
    match.rule(corrections=[hurt, gone])
    page = visit(f"{match.path}/print")
    expect(page.locator(".card")).to_have_count(27)
    expect(page.locator('[data-unit="blue-3"] header text')).to_have_text("3")
    expect(page.locator('[data-unit="blue-3"] .hit-points')).to_contain_text("2/6")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3


def test_a_stated_melee_is_shown_and_one_key_clears_it(server, visit):
    match = server.create(hall_setup())
    match.declare({"type": "move", "unit": "red-2", "facts": {"engages": ["blue-3"]}})
    match.declare({"type": "end_phase"})
    referee = Referee.at(visit, match).sees("Melee with 3", ".roster")

    referee.type("2 m").sees("missile.fire", ".entry [role=alert]").sees("Melee is over", ".entry")
    referee.type("x 6 Enter").sees("1 of 14 acted").waits()
    assert match.state()["melees"] == []
    expect(referee.page.locator(".roster")).not_to_contain_text("Melee with")
