import pytest

from tests.support.table import HEXES, blue, red, setup_sheet

SHOT = {"type": "attack", "unit": "a", "weapon": "gun", "target": "b"}


def fought(server, **fields):
    """Needs 10 and rolls 9; evasion fails; 5 damage hits the torso, and 4 get past its protection."""
    match = server.create(setup_sheet(HEXES, red("a", (0, 0)), blue("b", (2, 0)), **fields))
    match.declare({"type": "end_phase"})
    match.declare({"type": "end_phase"})
    return match, match.declare(SHOT | {"dice": [4, 5, 6, 6, 3, 4]})["events"]


def test_the_case_file_on_a_dispute_has_all_that_a_referee_needs_to_rule(server):
    match, events = fought(server)
    roll = next(event for event in events if event["type"] == "dice_rolled")
    raised = match.dispute(roll["seq"], "blue-1")["events"][0]["seq"]
    case = match.get(f"cases/{raised}", "referee").json()

    assert (case["seq"], case["dispute"]["by"], case["events"]) == (roll["seq"], "blue-1", events)
    assert [case[when]["units"]["b"]["parts"]["torso"]["armor"] for when in ("before", "after")] == [5, 1]
    assert any("Needs 10 (skill 8" in line["text"] for line in case["narration"])
    standings = {rule["id"]: rule["standing"] for rule in case["rules"]}
    assert (standings["attack.roll"], standings["attack.failed-evasion"]) == ("source", "ruling")
    assert [(f["aspect"], f["status"]) for f in case["audit"]] == [
        ("rules", "verified"),
        ("dice", "unchecked"),
        ("authors", "unchecked"),
    ]

    match.rule(dispute=raised, rewind_to=case["rewind_to"])
    assert match.state()["units"] == case["before"]["units"]
    assert all(line["voided"] for line in match.get(f"cases/{raised}").json()["narration"])


@pytest.mark.parametrize(
    ("quoted", "rule"), [({"type": "move", "unit": "b"}, "turn.phase"), ({"type": "concede"}, None)]
)
def test_a_quoted_refusal_is_tried_again_as_the_game_stood(server, quoted, rule):
    match, events = fought(server)
    body = {"seq": events[-1]["seq"], "reason": "Why not?", "refused": quoted}
    raised = match.post("disputes", body, "blue-1").json()["events"][0]["seq"]
    assert match.get(f"cases/{raised}").json()["refused"]["rule"] == rule


def test_every_event_has_a_case_file_and_nothing_else_does(server):
    match, events = fought(server)
    last = events[-1]["seq"]
    assert [match.get(f"cases/{seq}").status_code for seq in range(1, last + 2)] == [200] * last + [404]


def test_the_luck_report_counts_each_sides_dice_and_says_so_in_words(server):
    match, _ = fought(server)
    red_luck, blue_luck = match.get("luck").json()["sides"]

    assert (red_luck["faces"], red_luck["successes"]) == ([0, 0, 1, 2, 1, 0], 1)
    assert (red_luck["expected"], blue_luck["expected"]) == (pytest.approx(33 / 36), pytest.approx(15 / 36))
    assert blue_luck["text"].startswith("Blue passed 0 of 1 checks, where fair dice would pass about 0.4.")
    assert "よくある範囲" in match.get("luck", lang="ja").json()["sides"][1]["text"]


def test_evidence_waits_out_the_spectators_delay(server):
    match, events = fought(server, spectator_delay_s=600)
    assert match.get(f"cases/{events[0]['seq']}").status_code == 404
    assert [side["checks"] for side in match.get("luck").json()["sides"]] == [0, 0]
