"""The routes behind the table screen. Blue 14 can substitute, and every pistol can return fire."""

import pytest

from tests.support.event_day import hall_setup

MISSILE = {"type": "fire_missile", "unit": "red-1"}
SHOT = {"type": "attack", "unit": "red-2", "weapon": "pistol", "target": "blue-2"}
DECLINE = {"type": "decline", "side": "blue"}


@pytest.fixture
def match(server):
    match = server.create(hall_setup())
    match.declare({"type": "end_phase"})
    return match


@pytest.fixture
def on_server_dice(server):
    match = server.create(hall_setup(dice="server"))
    for side in ("red", "blue"):
        match.declare({"type": "ready", "side": side, "nonce": "0" * 32})
    match.declare({"type": "end_phase"})
    return match


def exchange(match, declaration, *answers, **params):
    return match.post("exchanges/previews", {"declaration": declaration, "answers": answers}, **params).json()


def ruling(match, **fields):
    return match.post("rulings/previews", {"reason": "A typo.", **fields}).json()


def seq_of(commit):
    return commit["events"][0]["seq"]


def test_a_missiles_die_goes_with_the_answer_and_nobody_answering_is_a_decline(match):
    asked = exchange(match, MISSILE)
    assert (asked["reaction"]["units"], asked["next_roll"]["rule"]) == (["blue-14"], "missile.roll")
    assert exchange(match, MISSILE | {"dice": [4]})["declarations"] == [MISSILE, DECLINE | {"dice": [4]}]


@pytest.mark.parametrize("answers", [[], [{"type": "substitute", "unit": "blue-14"}]])
def test_a_missiles_odds_are_given_once_however_it_is_answered(match, answers):
    assert [check["roll"]["rule"] for check in exchange(match, MISSILE, *answers)["checks"]] == [
        "missile.roll"
    ]


def test_one_row_of_faces_is_shared_between_an_attack_and_its_counter_fire(match):
    counter = {"type": "counter", "unit": "blue-2"}
    assert exchange(match, SHOT | {"dice": [2]}, counter)["next_roll"]["unit"] == "blue-2"
    laid_out = exchange(match, SHOT | {"dice": [2, 5]}, counter)
    assert laid_out["declarations"] == [SHOT | {"dice": [2]}, counter | {"dice": [5]}]
    assert exchange(match, SHOT | {"dice": [2, 5]})["refusal"]["details"] == {"entered": 2, "used": 1}


def test_a_refused_exchange_still_says_which_facts_it_asks_for_and_whether_a_waiver_helps(match):
    too_far = exchange(match, SHOT | {"facts": {"distance": 901}})
    assert (too_far["legal"], too_far["waivable"], "distance" in too_far["facts"]) == (False, True, True)
    assert "waivable" not in exchange(match, SHOT | {"dice": [1]}, {"type": "counter", "unit": "blue-3"})


def test_an_entry_being_amended_is_previewed_alone_as_the_game_stood_before_it(match):
    seq = seq_of(match.declare(MISSILE))
    match.declare(DECLINE | {"dice": [4]})
    assert exchange(match, MISSILE, amending=seq)["declarations"] == [MISSILE]
    rolled = exchange(match, MISSILE | {"dice": [2]}, amending=seq)
    assert rolled["declarations"] == [MISSILE, DECLINE | {"dice": [2]}]
    assert exchange(match, MISSILE, amending=seq + 1)["status"] == 404


def test_a_ruling_is_previewed_with_its_misfits_or_its_outcome_and_nothing_is_stored(match):
    tray = {"type": "adjudicate", "unit": "red-5", "label": "Tray"}
    typo, later = seq_of(match.declare(tray)), seq_of(match.declare(SHOT | {"dice": [1]}))
    record = match.events()
    amend = {"seq": typo, "declaration": tray | {"effects": [{"target": "blue-2", "damage": 6}]}}
    assert [misfit["seq"] for misfit in ruling(match, amend=amend)["refusal"]["misfits"]] == [later]
    assert ruling(match, amend=amend | {"drop": [later]})["state"]["units"]["blue-2"]["out"]
    assert match.events() == record


def test_no_preview_draws_a_server_die_or_reveals_the_seed(on_server_dice):
    ended = ruling(on_server_dice, result={"winner": "red"})
    assert [event["type"] for event in ended["events"]] == ["ruled", "match_ended"]
    assert ended["state"]["ledger"]["commitment"]["seed"] is None
    fired = exchange(on_server_dice, MISSILE)
    assert (fired["declarations"], "events" in fired) == ([MISSILE, DECLINE], False)


@pytest.mark.parametrize("route", ["rulings/previews", "exchanges/previews"])
def test_a_player_may_not_preview_as_a_referee(match, route):
    assert match.post(route, {}, by="red-player-1").status_code == 403


def test_undo_goes_back_over_a_whole_ruling_and_over_an_attack_with_its_answer(match):
    fired = seq_of(match.declare(MISSILE))
    match.declare(DECLINE | {"dice": [4]})
    hurt = [{"type": "set_unit", "unit": unit, "hp": 1} for unit in ("red-1", "red-2")]
    match.rule(corrections=hurt[:1])
    match.rule(corrections=hurt)

    def undo():
        match.rule(rewind_to=match.get("entries").json()["undo_to"])
        entries = match.get("entries").json()["entries"]
        return [(entry.get("declaration") or entry["correction"])["type"] for entry in entries]

    assert undo() == ["set_unit", "decline", "fire_missile", "end_phase"]
    assert undo() == ["decline", "fire_missile", "end_phase"]
    assert match.get("entries").json()["undo_to"] == fired - 1
    assert undo() == ["end_phase"]


def test_an_entry_that_was_amended_during_a_pause_can_be_amended_again(match):
    typo = seq_of(match.declare(SHOT | {"dice": [1]}))
    match.rule(pause=True)
    match.rule(amend={"seq": typo, "declaration": SHOT | {"dice": [2]}})
    again = match.get("entries").json()["entries"][0]["seq"]
    assert exchange(match, SHOT | {"dice": [3]}, amending=again)["legal"]
    match.rule(pause=False)
    assert exchange(match, SHOT | {"dice": [3]}, amending=again)["legal"]


def test_a_preview_names_what_would_go_and_the_list_of_rulings_marks_it_voided(match):
    fired = seq_of(match.declare(MISSILE))
    hurt = seq_of(match.rule(corrections=[{"type": "set_unit", "unit": "red-2", "hp": 1}]))
    late = seq_of(match.rule(corrections=[{"type": "add_player", "player": {"id": "mio", "side": "red"}}]))
    undo = match.get(f"cases/{fired}").json()["undo"]
    assert undo == {"rewind_to": fired - 1, "keep_roster": True}

    assert ruling(match, rewind_to=fired - 1)["voids"] == [hurt, late]
    preview = ruling(match, **undo)
    assert ([entry["seq"] for entry in preview["removed"]], preview["voids"]) == ([fired, hurt + 1], [hurt])
    rewind = seq_of(match.rule(**undo))
    listed = [(each["seq"], each["voided"], each["undo"]) for each in match.get("rulings").json()["rulings"]]
    assert listed == [
        (rewind, False, {"take_back": rewind}),
        (late, False, {"take_back": late}),
        (hurt, True, None),
    ]
    assert [entry["seq"] for entry in ruling(match, take_back=rewind)["added"]] == [fired, hurt + 1]


def test_a_dispute_whose_ruling_is_taken_back_returns_to_the_queue(server, match):
    match.dispute(2, "blue-player-1")
    dispute = match.state()["seq"]

    def queue():
        return [case["seq"] for case in server.get("/disputes", match.tokens["referee"]).json()["disputes"]]

    dismissal = seq_of(match.rule(dispute=dispute))
    assert queue() == []
    match.rule(take_back=dismissal)
    assert queue() == [dispute]
