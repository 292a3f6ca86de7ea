"""Leaving a gap out of the time played."""

from domain.model.rulings import SetClock
from tests.domain.rules.referee.test_rulings import at_sea, refusal_of
from tests.support.table import rule

YEAR = 365 * 86_400
ALL = 1000 * YEAR


def jumped(**setup):
    """40 of 100 seconds were played, and then a year passed before the next declaration."""
    table = at_sea(time_limit_s=100, **setup)
    table.wait(40).declare("end_phase").wait(YEAR)
    return table, table.match.seq + 1


@rule("ruling.set-clock")
def test_a_match_that_a_jump_ended_goes_on_with_the_time_that_it_had():
    table, gap = jumped()
    assert table.end_turn().game.result is not None

    table.ruling(set_clock=SetClock(ALL, ALL, gap))
    assert (table.game.result, table.game.turn, table.match.ledger.clock.offset_ms) == (None, 2, ALL)
    assert table.wait(59).end_turn().game.result is None
    assert table.wait(1).end_turn().game.result is not None


@rule("ruling.set-clock")
def test_a_gap_is_given_back_once_and_can_be_counted_again():
    table, gap = jumped(deadline={"phase_s": 50})
    table.ruling()

    def after(leave_out_ms):
        ledger = table.ruling(set_clock=SetClock(None, leave_out_ms, gap)).match.ledger
        return ledger.clock.elapsed_ms, ledger.timers[0].left_ms

    assert after(2 * ALL) == after(ALL) == (40_000, 50_000)
    assert after(ALL - 5000) == (45_000, 45_000)
    assert after(0) == (40_000 + ALL, 50_000 - ALL)


@rule("ruling.set-clock")
def test_only_what_ran_through_the_gap_gets_it_back():
    table, gap = jumped(deadline={"phase_s": 50})
    table.declare("end_phase").wait(10).ruling(pause=True).wait(20)
    table.ruling(set_clock=SetClock(None, 20_000)).ruling(set_clock=SetClock(None, ALL, gap))
    assert (table.match.ledger.clock.elapsed_ms, table.match.ledger.timers[0].left_ms) == (50_000, 40_000)


@rule("ruling.set-clock")
def test_a_referees_own_call_of_time_stands():
    table, gap = jumped()
    table.declare("end_phase").ruling(call_time=True).ruling(set_clock=SetClock(None, ALL, gap))
    assert table.match.ledger.clock.last_turn == 1


@rule("ruling.set-clock")
def test_no_rewind_or_take_back_brings_the_jump_back():
    table, gap = jumped()
    mending = table.declare("end_phase").match.seq + 1
    pause = table.ruling(set_clock=SetClock(ALL, ALL, gap)).match.seq + 1
    clock = table.ruling(pause=True).ruling(take_back=pause).ruling(rewind_to=gap - 1).match.ledger.clock
    assert (clock.last_turn, clock.elapsed_ms, clock.offset_ms) == (None, 40_000, ALL)
    assert refusal_of(table.ruling, take_back=mending) == ("ruling.take-back", "nothing_to_take_back")
    for seq in (1, gap + 1, 9999):
        assert refusal_of(table.ruling, set_clock=SetClock(0, 1, seq)) == ("ruling.set-clock", "no_gap_there")
