import pytest

from tests.support.client import body_of
from tests.support.sheets import ADVANCE, DUEL


def with_referees(server, *referees):
    match = server.create(DUEL, referees=[{"id": each, "head": each.startswith("head")} for each in referees])
    match.declare(ADVANCE, by="aoi")
    return match


def first_seq(answer):
    return answer["events"][0]["seq"]


def appeal(match, ruling):
    return match.post("disputes", {"seq": ruling, "reason": "Look again.", "appeal": True}, "ren")


def test_either_side_is_heard_while_a_dispute_is_open_and_up_to_a_limit(server):
    match = with_referees(server, "referee")
    raised = first_seq(match.dispute(4, "ren"))

    def state(by, dispute=raised):
        return match.post("statements", {"dispute": dispute, "text": f"As {by} saw it."}, by)

    assert [state("aoi").status_code for _ in range(6)] == [201] * 5 + [422]
    assert state("ren").status_code == 201
    assert body_of(state("ren", dispute=4), 422)["cause"] == "no_such_dispute"
    match.rule(dispute=raised, rewind_to=3)
    assert body_of(state("ren"), 422)["cause"] == "already_settled"
    assert [note["by"] for note in match.state()["ledger"]["statements"]] == ["aoi"] * 5 + ["ren"]


@pytest.mark.parametrize(
    ("referees", "deciders"),
    [
        (["first"], ["first"]),
        (["first", "second", "third"], ["second", "third"]),
        (["first", "second", "head"], ["head"]),
        (["head", "second"], ["second"]),
        (["head", "second", "head-2"], ["head-2"]),
        (["head"], ["head"]),
    ],
)
def test_who_decides_an_appeal_against_the_first_referees_ruling(server, referees, deciders):
    match = with_referees(server, *referees)
    ruled = first_seq(match.rule(referees[0], pause=True))
    raised = first_seq(body_of(appeal(match, ruled), 201))

    assert body_of(match.get(f"cases/{raised}"), 200)["deciders"] == deciders
    decision = {"reason": "It stands.", "dispute": raised}
    for barred in set(referees) - set(deciders):
        assert body_of(match.post("rulings", decision, barred), 422)["cause"] == "appeal_not_yours"
    assert match.post("rulings", decision, deciders[0]).status_code == 201


def test_an_appeal_is_final_and_nobody_gets_round_the_head_referee(server):
    match = with_referees(server, "first", "head")
    assert body_of(appeal(match, 4), 422)["cause"] == "not_a_ruling"
    ruled = first_seq(match.rule("first", result={"winner": "red"}))
    raised = first_seq(body_of(appeal(match, ruled), 201))
    crony = {"reason": "x", "appoint": {"id": "crony", "head": True}}
    assert body_of(match.post("rulings", crony, "first"), 422)["cause"] == "head_appoints_head"

    decided = first_seq(match.rule("head", dispute=raised, take_back=ruled))

    assert match.state()["result"] is None
    assert body_of(appeal(match, decided), 422)["cause"] == "appeal_is_final"
    undoing = {"reason": "x", "take_back": decided}
    for way_back in (undoing, {"reason": "x", "rewind_to": raised - 1}):
        assert body_of(match.post("rulings", way_back, "first"), 422)["cause"] == "appeal_not_yours"
    assert body_of(appeal(match, ruled), 422)["cause"] == "already_appealed"


def test_the_author_of_a_ruling_cannot_appoint_the_referee_who_hears_its_appeal(server):
    match = with_referees(server, "first", "second")
    raised = first_seq(body_of(appeal(match, first_seq(match.rule("first", pause=True))), 201))
    match.rule("first", appoint={"id": "friend", "head": True})
    assert body_of(match.get(f"cases/{raised}"), 200)["deciders"] == ["second"]
