"""Every match here has a deadline of 100 s."""

import pytest

from domain.advice.options import side_options
from domain.advice.preview import preview
from domain.audit.verify import verify
from domain.model.declarations import Claim, Decline, EndPhase
from domain.model.refusal import Refusal
from domain.model.rulings import Adopt, Resume, Statement
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import SYSTEM, Side
from domain.projection.lineage import Lineage
from domain.record.chain import timestamp
from domain.rules.referee.undo import undo_last
from domain.rules.turn.clock import as_of, left_ms
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from tests.support.joint_table import JointTable
from tests.support.sheets import THICK_ARMOUR
from tests.support.table import DOLLS, HEXES, Table, blue, parsed, red, rule, setup_sheet

END, CLAIM = {"phase_s": 100}, {"phase_s": 100, "remedy": "claim"}
SHOT = {"unit": "a", "weapon": "gun", "target": "b"}
NONCE = "ab" * 16


def at_sea(deadline, **fields):
    """Red's missiles reach Blue's carrier, which `g` and `h` can each substitute for."""
    reds = red("a", (3000, 1000)), red("c", (3000, 1200))
    guards = blue("g", (4000, 1000), "substitute"), blue("h", (4200, 1000), "substitute")
    return Table(DOLLS, *reds, *guards, deadline=deadline, players_enter_dice=True, **fields)


def joint(deadline):
    units = red("a", (0, 0)), blue("b", (2, 0), parts=THICK_ARMOUR)
    sheet = setup_sheet(HEXES, *units, dice="joint", deadline=deadline)
    return JointTable(resolve(parsed(sheet, SetupSheet))).answer().skip_to("red", "action")


def timers(table):
    """The seconds that each has left, and whether it runs."""
    now = timestamp(table.now)
    return {
        f"{t.side} {t.duty}": (left_ms(t, now) / 1000, bool(t.running_since))
        for t in table.match.ledger.timers
    }


def refused(table, kind, by, **fields):
    with pytest.raises(Refusal) as refusal:
        table.declare(kind, by, **fields)
    return refusal.value.cause


def won_by_claim(table, side):
    result = table.game.result
    assert verify([recorded.line for recorded in table.record]).failures == []
    return (result.winner, result.rule, result.is_forfeit) == (side, "deadline.claim", True)


def phase(table):
    return table.game.phase.side, table.game.phase.kind


def offered(table, by):
    return [option.declaration for option in side_options(as_of(table.match, timestamp(table.now)), by)]


def take_back_the_last(table):
    undo = undo_last(Lineage(table.match))
    return table.ruling(rewind_to=undo.rewind_to, keep_roster=undo.keep_roster)


def test_without_a_deadline_nothing_is_recorded_or_offered():
    table = at_sea(None).skip_to("red", "action").wait(10**7)
    assert not [r for r in table.record if b"deadline" in r.line or b"timers" in r.line]
    assert refused(table, "claim", "blue-1") == "no_deadline"
    assert refused(table, "end_phase", "blue-1", side="red") == "not_your_side"
    assert [type(each).__name__ for each in offered(table, "blue-1")] == ["Concede"]


@rule("deadline.missed")
def test_the_other_side_may_end_a_phase_from_the_moment_that_it_is_due():
    table = at_sea(END).wait(99.999)
    assert refused(table, "end_phase", "blue-1", side="red") == "not_overdue"
    assert EndPhase(side=Side.RED) not in offered(table, "blue-1")
    table.wait(0.001)
    assert EndPhase(side=Side.RED) in offered(table, "blue-1")
    assert refused(table, "claim", "blue-1") == "deadline_allows_no_claim"
    assert refused(table, "end_phase", "blue-1") == "wrong_phase"
    table.wait(7).declare("end_phase", "blue-1", side="red")
    [missed] = table.happened("deadline_missed")
    assert (missed.side, missed.duty, missed.overdue_ms) == ("red", "phase", 7000)
    assert (table.game.phase.number, [*timers(table).values()]) == (2, [(100, True)])


@rule("deadline.missed")
def test_a_phase_that_the_other_side_ends_still_launches_the_catapult():
    units = red("a", (1200, 1100), "flight"), blue("b")
    late, prompt = (Table(DOLLS, *units, deadline=END, players_enter_dice=True) for _ in "ab")
    late.wait(100).declare("end_phase", "blue-1", side="red")
    assert late.happened("unit_launched")
    assert late.game == prompt.declare("end_phase", "red-1").game


@rule("deadline.missed")
def test_a_side_that_needs_the_referee_to_roll_can_be_timed_out_only_by_the_referee():
    table = Table(DOLLS, red("a"), blue("b"), deadline=CLAIM).wait(100)
    assert refused(table, "claim", "blue-1") == "deadline_needs_the_referee"
    assert won_by_claim(table.declare("claim", "referee", side="blue"), "blue")


@rule("deadline.claim")
def test_where_the_remedy_is_a_claim_it_is_the_only_one_and_is_a_forfeit():
    table = at_sea(CLAIM).wait(60)
    with pytest.raises(Refusal) as early:
        preview(table.match, Claim(), "blue-1", timestamp(table.now))
    assert early.value.details == {"side": "red", "left_s": 40}
    table.wait(40)
    assert preview(table.match, Claim(), "blue-1", timestamp(table.now)).complete
    assert Claim(side=Side.BLUE) in offered(table, "blue-1")
    assert refused(table, "end_phase", "blue-1", side="red") == "deadline_allows_only_a_claim"
    assert refused(table, "claim", "red-1") == "own_side_awaited"
    assert refused(table, "claim", "red-1", side="blue") == "not_your_side"
    assert refused(table, "claim", "referee") == "side_needed"
    assert won_by_claim(table.declare("claim", "blue-1"), "blue")
    assert timers(table) == {}
    assert won_by_claim(table.correct("set_carrier", side="blue", hp=0), "blue")


@rule("deadline.timer")
def test_nothing_that_a_side_enters_gives_it_time_back():
    table = at_sea(CLAIM).wait(50).declare("standing_order", "red-1", unit="a", order="never")
    table.wait(20).declare("move", "red-1", unit="a", facing=90).wait(20).dispute(1)
    statement = Statement(table.match.ledger.disputes[0].seq, "More time, please.")
    table._keep(table.wait(10).decide(statement, "red-1"))
    # What it does late stands, and leaves it as late as it was.
    table.declare("move", "red-1", unit="c", facing=90)
    assert won_by_claim(table.declare("claim", "blue-1"), "blue")
    assert table["c"].facing == 90


@rule("deadline.missed")
def test_a_late_side_that_ends_its_phase_before_the_claim_arrives_is_safe():
    table = at_sea(CLAIM).skip_to("red", "action").wait(500).declare("end_phase", "red-1")
    assert phase(table)[0] == "blue"
    assert refused(table, "claim", "blue-1") == "own_side_awaited"
    assert refused(table, "claim", "red-1") == "not_overdue"


@rule("deadline.timer")
def test_a_reaction_has_its_own_time_which_is_not_the_movers_and_is_not_renewed_unit_by_unit():
    table = at_sea(END).skip_to("red", "action").wait(30).declare("fire_missile", "red-1", unit="a")
    table.wait(90).declare("decline", "blue-1", unit="g")
    assert timers(table) == {"red phase": (70, False), "blue reaction": (10, True)}
    assert refused(table, "decline", "red-1", side="blue", dice=[6]) == "not_overdue"
    assert Decline(side=Side.BLUE) in offered(table.wait(10), "red-1")
    table.declare("decline", "red-1", side="blue", dice=[1])
    assert table.happened("carrier_damaged")
    told = [
        line.text for line in Narrator(table.match, Language.EN).lines(table.record[-len(table.events) :])
    ]
    assert told[:2] == [
        "Red player 1 ends the wait for Blue's reaction.",
        "Blue is 0:00:00 past the deadline for its reaction.",
    ]
    table.declare("fire_missile", "red-1", unit="c")
    assert timers(table) == {"red phase": (70, False), "blue reaction": (100, True)}


@rule("deadline.missed")
def test_a_late_mover_who_draws_a_reaction_is_late_again_once_it_is_answered():
    table = at_sea(CLAIM).skip_to("red", "action").wait(100).declare("fire_missile", "red-1", unit="a")
    assert refused(table, "claim", "blue-1") == "own_side_awaited"
    assert won_by_claim(table.declare("decline", "blue-1", dice=[6]).declare("claim", "blue-1"), "blue")


@rule("deadline.timer")
def test_a_pause_stops_the_deadline():
    table = at_sea(CLAIM).wait(60).ruling(pause=True).wait(1000)
    assert refused(table, "claim", "blue-1") == "play_is_paused"
    assert refused(table.ruling(pause=False).wait(39), "claim", "blue-1") == "not_overdue"
    assert won_by_claim(table.wait(1).declare("claim", "blue-1"), "blue")


@rule("deadline.claim")
def test_a_side_that_is_never_ready_can_be_claimed_against_but_only_by_one_that_is():
    table = at_sea(END, dice="server").wait(100)
    assert refused(table, "claim", "red-1") == refused(table, "claim", "blue-1") == "own_side_awaited"
    assert won_by_claim(table.declare("ready", "red-1", nonce=NONCE).declare("claim", "red-1"), "red")
    assert timers(take_back_the_last(table)) == {"red ready": (100, True), "blue ready": (100, True)}


@rule("deadline.claim")
def test_a_withheld_share_costs_the_mover_nothing_and_allows_only_the_claim():
    table = joint(END).wait(30).declare("attack", "red-1", **SHOT).wait(5).answer("red").wait(94)
    assert timers(table) == {"red phase": (65, False), "blue share": (1, True)}
    assert refused(table, "claim", "red-1") == "not_overdue"
    assert refused(table.wait(1), "end_phase", "red-1", side="blue") == "awaiting_shares"
    assert won_by_claim(table.declare("claim", "red-1"), "red")
    assert table.happened("roll_abandoned")[0].unanswered == ("blue",)

    take_back_the_last(table).answer()
    assert (table.game.result, phase(table), timers(table)) == (
        None,
        ("red", "action"),
        {"red phase": (100, True)},
    )


@rule("deadline.claim")
def test_with_both_shares_withheld_neither_side_can_claim_until_it_gives_its_own():
    table = joint(END).declare("attack", "red-1", **SHOT).wait(100)
    assert refused(table, "claim", "red-1") == refused(table, "claim", "blue-1") == "own_side_awaited"
    assert won_by_claim(table.answer("blue").declare("claim", "blue-1"), "blue")


@rule("deadline.timer")
def test_a_mover_gains_nothing_by_holding_its_own_share_and_loses_no_more_than_the_remedy_says():
    table = joint(END).wait(100).declare("attack", "red-1", **SHOT).answer("blue").wait(50)
    assert refused(table, "claim", "blue-1") == "not_overdue"
    assert timers(table.answer("red")) == {"red phase": (-50, True)}
    strict = joint(CLAIM).wait(99).declare("attack", "red-1", **SHOT).answer("blue").wait(1)
    assert won_by_claim(strict.declare("claim", "blue-1"), "blue")


@rule("deadline.missed")
def test_a_reaction_that_is_ended_on_joint_dice_is_judged_when_declared_and_not_when_rolled():
    units = red("a", (3000, 1000)), blue("g", (4000, 1000), "substitute")
    table = JointTable(resolve(parsed(setup_sheet(DOLLS, *units, dice="joint", deadline=END), SetupSheet)))
    table.answer().skip_to("red", "action").declare("fire_missile", "red-1", unit="a")
    table.wait(103).declare("decline", "red-1", side="blue").wait(50).answer("blue", "red")
    assert [missed.overdue_ms for missed in table.happened("deadline_missed")] == [3000]
    assert (table.game.reaction, len(table.rolls)) == (None, 1)
    table.verified()


@rule("deadline.timer")
@pytest.mark.parametrize("command", [Resume(), Adopt("elsewhere")])
def test_a_restore_or_an_adoption_starts_every_deadline_afresh(command):
    table = at_sea(CLAIM).wait(5000)
    assert timers(table._keep(table.decide(command, SYSTEM))) == {"red phase": (100, True)}
    sealed = joint(CLAIM).declare("attack", "red-1", **SHOT).answer("red").wait(5000).enter(command, SYSTEM)
    assert timers(sealed) == {"red phase": (100, False), "red ready": (100, True), "blue ready": (100, True)}


@rule("deadline.timer")
def test_a_rewind_leaves_nobody_overdue():
    table = at_sea(CLAIM).wait(99)
    start = table.match.seq
    table.declare("move", "red-1", unit="a", facing=90).wait(5000).ruling(rewind_to=start)
    assert timers(table) == {"red phase": (100, True)}
    take_back_the_last(table.wait(100).declare("claim", "blue-1").wait(5000))
    assert (table.game.result, timers(table)) == (None, {"red phase": (100, True)})


@rule("deadline.missed")
def test_what_a_ruling_enters_again_is_judged_at_its_first_time_however_often():
    table = at_sea(END)
    moved = table.match.seq + 1
    table.declare("move", "red-1", unit="a", facing=90).wait(101).declare("end_phase", "blue-1", side="red")
    for facing in (180, 270):
        # The phase in progress has only just begun, and isn't overdue.
        table.wait(1).ruling(
            amend={"seq": moved, "declaration": {"type": "move", "unit": "a", "facing": facing}}
        )
        assert [missed.overdue_ms for missed in table.happened("deadline_missed")] == [1000]
        assert (table["a"].facing, table.game.phase.number) == (facing, 2)
        moved = next(r.seq for r in table.record[-len(table.events) :] if r.type == "redeclared")
    assert verify([recorded.line for recorded in table.record]).failures == []


@rule("deadline.missed")
def test_an_amendment_cannot_put_in_a_claim_that_would_have_been_early():
    table = at_sea(CLAIM).wait(50)
    moved = table.match.seq + 1
    table.declare("move", "red-1", unit="a", facing=90).wait(5000)
    with pytest.raises(Refusal) as refusal:
        table.ruling(amend={"seq": moved, "declaration": {"type": "claim", "side": "blue"}})
    assert (refusal.value.cause, refusal.value.details["left_s"]) == ("not_overdue", 50)


@rule("deadline.missed")
def test_a_claim_outlasts_a_take_back_but_not_one_that_moves_it_to_another_phase():
    table = at_sea(CLAIM)
    corrected = table.match.seq + 1
    table.correct("set_carrier", side="red", hp=5)
    ended = table.match.seq + 1
    table.declare("end_phase", "red-1")
    claimant = table.game.phase.side.enemy
    table.wait(100).declare("claim", f"{claimant}-1").wait(1).ruling(take_back=corrected)
    assert won_by_claim(table, claimant)
    ended = next(r.seq for r in table.record if r.type == "redeclared" and r.event.replaces == ended)
    with pytest.raises(Refusal) as refusal:
        table.ruling(amend={"seq": ended})
    assert [misfit.refusal.cause for misfit in refusal.value.misfits] == ["no_deadline_running"]


@rule("deadline.missed")
def test_an_ended_reaction_is_entered_again_with_its_missile():
    table = at_sea(END)
    corrected = table.match.seq + 1
    table.correct("set_carrier", side="red", hp=5).skip_to("red", "action")
    table.declare("fire_missile", "red-1", unit="a").wait(100).declare(
        "decline", "red-1", side="blue", dice=[1]
    )
    hp = table["blue-carrier"].hp
    table.ruling(take_back=corrected)
    assert (table["blue-carrier"].hp, len(table.happened("deadline_missed"))) == (hp, 1)
