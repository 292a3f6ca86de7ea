import pytest

from domain.audit.verify import verify
from domain.model.refusal import Refusal
from domain.rules.referee.reentry import NoLongerFits
from tests.support.table import DOLLS, Table, blue, red, rule


def shot(unit, face):
    return {"type": "attack", "unit": unit, "weapon": "gun", "target": "b", "dice": [face]}


def enter(table, declaration):
    """The `seq` of the new entry."""
    seq = table.match.seq + 1
    table.declare(declaration["type"], **{k: v for k, v in declaration.items() if k != "type"})
    return seq


@pytest.fixture
def table():
    """All on deck, so that a gun hits on 3 or less for the face rolled."""
    return Table(DOLLS, red("a"), red("c"), blue("b", hp=4), board="tape").skip_to("red", "action")


@rule("ruling.amend")
def test_an_amendment_enters_later_declarations_and_corrections_again_in_one_commit(table):
    typo = enter(table, shot("a", 2))
    table.ruling(corrections=[{"type": "add_player", "player": {"id": "late", "side": "blue"}}])
    enter(table, shot("c", 1))
    table.declare("end_phase")
    assert table["b"].hp == 1

    table.ruling(amend={"seq": typo, "declaration": shot("a", 6)})
    assert (table["b"].hp, table.game.phase.side, "late" in table.game.players) == (3, "blue", True)
    assert [roll.faces for roll in table.rolls] == [(6,), (1,)]
    assert verify([recorded.line for recorded in table.record]).is_consistent


@rule("ruling.amend")
def test_later_entries_that_no_longer_fit_are_all_named_and_can_be_dropped(table):
    first = enter(table, shot("a", 1))
    second = enter(table, shot("c", 1))
    table.declare("end_phase")
    third = enter(table, {"type": "move", "unit": "b"})
    kill = {"type": "adjudicate", "unit": "a", "label": "Kick", "effects": [{"target": "b", "damage": 4}]}

    with pytest.raises(NoLongerFits) as refused:
        table.ruling(amend={"seq": first, "declaration": kill})
    misfits = [(misfit.entry.seq, misfit.refusal.rule) for misfit in refused.value.misfits]
    assert misfits == [(second, "unit.out"), (third, "unit.out")]

    table.ruling(amend={"seq": first, "declaration": kill, "drop": [second, third]})
    assert (table["b"].out, table.game.phase.side) == (True, "blue")


@rule("ruling.amend")
def test_an_entry_that_was_entered_again_can_itself_be_amended_or_struck_out(table):
    first = enter(table, shot("a", 1))
    second = enter(table, shot("c", 1))
    table.ruling(amend={"seq": first, "declaration": shot("a", 2)})
    with pytest.raises(Refusal) as refused:
        table.ruling(amend={"seq": second})
    assert refused.value.cause == "not_an_entry"

    assert table.ruling(amend={"seq": table.match.entry.seq})["b"].hp == 2
    assert table.ruling(amend={"seq": table.match.entry.seq})["b"].hp == 4


@rule("ruling.amend")
def test_an_amendment_does_not_bring_time_forward_or_take_back_a_forfeit():
    table = Table(DOLLS, red("a"), blue("b"), board="tape", time_limit_s=100).skip_to("red", "action")
    typo = enter(table, shot("a", 1))
    table.end_turn().wait(200).declare("end_phase").ruling(amend={"seq": typo, "declaration": shot("a", 2)})
    assert (table.game.turn, table.game.result) == (2, None)

    table.ruling(result={"winner": "blue", "forfeit": True}).ruling(amend={"seq": table.match.entry.seq})
    assert table.game.result.rule == "ruling.forfeit"


@rule("ruling.amend")
def test_server_dice_cannot_be_amended():
    table = Table(DOLLS, red("a"), blue("b"), board="tape", dice="server")
    ready = enter(table, {"type": "ready", "side": "red", "nonce": "a" * 16})
    with pytest.raises(Refusal) as refused:
        table.ruling(amend={"seq": ready})
    assert refused.value.cause == "amend_needs_real_dice"


@pytest.fixture
def armed():
    """`b` can return fire, and `d` can't."""
    defenders = blue("b", weapons=["pistol"]), blue("d")
    return Table(DOLLS, red("a"), red("c"), *defenders, board="tape").skip_to("red", "action")


@rule("ruling.amend")
def test_counter_fire_that_only_an_amendment_makes_possible_is_declined(armed):
    typo = enter(armed, shot("a", 2) | {"target": "d"})
    enter(armed, shot("c", 1) | {"target": "d"})
    armed.ruling(amend={"seq": typo, "declaration": shot("a", 2)})
    assert (armed["b"].hp, armed["d"].hp, armed.game.reaction) == (4, 5, None)
    assert verify([recorded.line for recorded in armed.record]).is_consistent


@rule("ruling.amend")
def test_a_decline_that_an_amendment_leaves_nothing_to_answer_is_left_out(armed):
    typo = enter(armed, shot("a", 2))
    armed.declare("decline").declare("end_phase")
    armed.ruling(amend={"seq": typo, "declaration": shot("a", 2) | {"target": "d"}})
    assert (armed["b"].hp, armed["d"].hp, armed.game.phase.side) == (6, 4, "blue")


@pytest.fixture
def guarded():
    """`b` can substitute for its carrier, which has 99 HP. A missile does its die and 4."""
    guard = blue("b", None, "substitute", hp=3)
    return Table(DOLLS, red("a"), red("c"), guard, blue("d"), board="tape").skip_to("red", "action")


def missile(unit, *faces):
    return {"type": "fire_missile", "unit": unit, "dice": faces}


@rule("ruling.amend")
def test_a_later_missile_keeps_its_face_as_an_amendment_fells_or_revives_the_substitute(guarded):
    typo = enter(guarded, shot("a", 1))
    guarded.declare("fire_missile", unit="c").declare("decline", dice=[4])
    for face, is_out in ((3, True), (1, False)):
        guarded.ruling(amend={"seq": typo, "declaration": shot("a", face)})
        assert (guarded["b"].out, guarded["blue-carrier"].hp, guarded.game.reaction) == (is_out, 91, None)
        typo = next(e.seq for e in guarded.match.entries() if getattr(e.act, "unit", None) == "a")
    assert verify([recorded.line for recorded in guarded.record]).is_consistent


@rule("ruling.amend")
@pytest.mark.parametrize(
    ("instead", "hp"), [(missile("c"), 91), (missile("c", 1), 94), (shot("a", 1), 99), (None, 99)]
)
def test_an_amended_missile_takes_the_decline_that_has_its_face_along(guarded, instead, hp):
    typo = enter(guarded, missile("a"))
    guarded.declare("decline", dice=[4]).declare("end_phase")
    guarded.ruling(amend={"seq": typo, "declaration": instead})
    assert (guarded["blue-carrier"].hp, guarded.game.phase.side) == (hp, "blue")


@rule("ruling.amend")
def test_an_entry_can_be_amended_into_a_missile_that_goes_unanswered(guarded):
    typo = enter(guarded, shot("a", 1))
    guarded.declare("end_phase").ruling(amend={"seq": typo, "declaration": missile("a", 5)})
    assert (guarded["blue-carrier"].hp, guarded["b"].hp, guarded.game.phase.side) == (90, 3, "blue")


@rule("ruling.amend")
def test_the_decline_that_has_a_missiles_face_can_be_dropped_by_itself(guarded):
    typo = enter(guarded, shot("a", 1))
    enter(guarded, missile("c"))
    decline = enter(guarded, {"type": "decline", "dice": [4]})
    guarded.ruling(amend={"seq": typo, "declaration": shot("a", 2), "drop": [decline]})
    assert (guarded["blue-carrier"].hp, guarded.game.reaction.units) == (99, ("b",))


@rule("ruling.amend")
def test_striking_out_a_substitution_keeps_all_that_followed(guarded):
    enter(guarded, missile("a"))
    wrong = enter(guarded, {"type": "substitute", "unit": "b", "dice": [4]})
    enter(guarded, shot("c", 2) | {"target": "d"})
    guarded.declare("end_phase").ruling(amend={"seq": wrong})
    assert [guarded[name].hp for name in ("blue-carrier", "b", "d")] == [91, 3, 4]
    assert guarded.game.phase.side == "blue"
