"""Folds for the course of the match: phases and the result, and the ledger's clock, disputes and rulings."""

from msgspec.structs import asdict, replace

from domain.model.deadlines import DutyTimer
from domain.model.events import match as events
from domain.model.state import Case, Game, Gap, Ledger, Phase, Rewind, RulingNote, StatementNote
from domain.model.vocabulary import PhaseKind
from domain.projection.folds import changes_game, changes_ledger, phase_of, with_phase
from domain.record.lines import Recorded


@changes_game(events.FirstSideChosen)
def _first_side_chosen(game: Game, event: events.FirstSideChosen) -> Game:
    return replace(game, first=event.side)


@changes_game(events.PhaseStarted)
def _phase_started(game: Game, event: events.PhaseStarted) -> Game:
    units = game.units
    if event.kind is PhaseKind.MOVEMENT:
        units = {
            key: replace(unit, moved=0) if unit.moved and unit.side is event.side else unit
            for key, unit in units.items()
        }
    return replace(game, turn=event.turn, phase=Phase(event.number, event.side, event.kind), units=units)


@changes_ledger(events.PhaseStarted)
def _phase_to_be_seen(ledger: Ledger, _: events.PhaseStarted, recorded: Recorded) -> Ledger:
    return replace(ledger, least_seen=recorded.seq)


@changes_game(events.LastTurnEnded)
def _last_turn_ended(game: Game, _: events.LastTurnEnded) -> Game:
    return with_phase(game, closed=True)


@changes_game(events.PlayerFinished)
def _player_finished(game: Game, event: events.PlayerFinished) -> Game:
    return with_phase(game, done=(*phase_of(game).done, event.player))


@changes_game(events.MatchEnded)
def _match_ended(game: Game, event: events.MatchEnded) -> Game:
    return replace(game, result=events.Result(event.winner, event.rule))


@changes_game(events.MatchReopened)
def _match_reopened(game: Game, _: events.MatchReopened) -> Game:
    return replace(game, result=None)


def _with_clock(ledger: Ledger, **changes: object) -> Ledger:
    return replace(ledger, clock=replace(ledger.clock, **changes))


@changes_ledger(events.ClockStarted)
def _clock_started(ledger: Ledger, _: events.ClockStarted, recorded: Recorded) -> Ledger:
    return _with_clock(ledger, running_since=recorded.at)


@changes_ledger(events.ClockStopped)
def _clock_stopped(ledger: Ledger, event: events.ClockStopped, _: Recorded) -> Ledger:
    return _with_clock(ledger, running_since=None, elapsed_ms=event.elapsed_ms)


@changes_ledger(events.ClockSet)
def _clock_set(ledger: Ledger, event: events.ClockSet, _: Recorded) -> Ledger:
    return _with_clock(ledger, offset_ms=event.offset_ms)


@changes_ledger(events.MatchAdopted)
def _match_adopted(ledger: Ledger, _event: events.MatchAdopted, _: Recorded) -> Ledger:
    """The offset was from another machine's clock."""
    return _with_clock(ledger, offset_ms=0)


@changes_ledger(events.GapLeftOut)
def _gap_left_out(ledger: Ledger, event: events.GapLeftOut, recorded: Recorded) -> Ledger:
    clock = ledger.clock
    others = (gap for gap in clock.gaps if gap.before != event.before)
    ledger = _with_clock(ledger, gaps=(*others, Gap(event.before, event.left_out_ms)))
    if event.elapsed_ms is None:
        return ledger
    return _with_clock(ledger, elapsed_ms=event.elapsed_ms, running_since=clock.running_since and recorded.at)


@changes_ledger(events.TimeCalled)
def _time_called(ledger: Ledger, event: events.TimeCalled, _: Recorded) -> Ledger:
    return _with_clock(ledger, last_turn=event.turn)


@changes_ledger(events.TimersSet)
def _timers_set(ledger: Ledger, event: events.TimersSet, recorded: Recorded) -> Ledger:
    timers = (DutyTimer(t.side, t.duty, t.left_ms, recorded.at if t.runs else None) for t in event.timers)
    return replace(ledger, timers=tuple(timers))


@changes_ledger(events.LimitsExtended)
def _limits_extended(ledger: Ledger, event: events.LimitsExtended, _: Recorded) -> Ledger:
    return _with_clock(ledger, turn_limit=event.turn_limit, time_limit_s=event.time_limit_s, last_turn=None)


@changes_ledger(events.LimitsRestored)
def _limits_restored(ledger: Ledger, event: events.LimitsRestored, _: Recorded) -> Ledger:
    return _with_clock(ledger, **asdict(event))


@changes_ledger(events.PlayPaused)
def _play_paused(ledger: Ledger, _event: events.PlayPaused, _: Recorded) -> Ledger:
    return replace(ledger, paused=True)


@changes_ledger(events.PlayContinued)
def _play_continued(ledger: Ledger, _event: events.PlayContinued, _: Recorded) -> Ledger:
    return replace(ledger, paused=False)


@changes_ledger(events.Disputed)
def _disputed(ledger: Ledger, event: events.Disputed, recorded: Recorded) -> Ledger:
    return replace(ledger, disputes=(*ledger.disputes, Case(recorded.seq, recorded.by, event.dispute)))


@changes_ledger(events.StatementMade)
def _statement_made(ledger: Ledger, event: events.StatementMade, recorded: Recorded) -> Ledger:
    note = StatementNote(recorded.seq, recorded.by, event.statement)
    return replace(ledger, statements=(*ledger.statements, note))


@changes_ledger(events.Ruled)
def _ruled(ledger: Ledger, event: events.Ruled, recorded: Recorded) -> Ledger:
    note = RulingNote(recorded.seq, recorded.by, event.ruling.reason)
    return replace(ledger, rulings=(*ledger.rulings, note))


@changes_ledger(events.DisputeSettled)
def _dispute_settled(ledger: Ledger, event: events.DisputeSettled, _: Recorded) -> Ledger:
    return _with_case(ledger, event.dispute, verdict=event.verdict, ruling=ledger.rulings[-1].seq)


@changes_ledger(events.DisputeReopened)
def _dispute_reopened(ledger: Ledger, event: events.DisputeReopened, _: Recorded) -> Ledger:
    return _with_case(ledger, event.dispute, verdict=None, ruling=None)


def _with_case(ledger: Ledger, seq: int, **changes: object) -> Ledger:
    disputes = (replace(case, **changes) if case.seq == seq else case for case in ledger.disputes)
    return replace(ledger, disputes=tuple(disputes))


@changes_ledger(events.RulingTakenBack)
def _ruling_taken_back(ledger: Ledger, event: events.RulingTakenBack, _: Recorded) -> Ledger:
    return _with_note(ledger, event.ruling, taken_back=True)


@changes_ledger(events.RulingRestored)
def _ruling_restored(ledger: Ledger, event: events.RulingRestored, _: Recorded) -> Ledger:
    return _with_note(ledger, event.ruling, taken_back=False)


def _with_note(ledger: Ledger, seq: int, **changes: object) -> Ledger:
    notes = (replace(note, **changes) if note.seq == seq else note for note in ledger.rulings)
    return replace(ledger, rulings=tuple(notes))


@changes_ledger(events.RefereeAppointed)
def _referee_appointed(ledger: Ledger, event: events.RefereeAppointed, recorded: Recorded) -> Ledger:
    new = event.referee
    return replace(
        ledger,
        referees={**ledger.referees, new.id: new},
        appointed={**ledger.appointed, new.id: recorded.seq},
    )


@changes_ledger(events.Rewound)
def _rewound(ledger: Ledger, event: events.Rewound, recorded: Recorded) -> Ledger:
    return replace(ledger, rewinds=(*ledger.rewinds, Rewind(recorded.seq, event.to)), least_seen=recorded.seq)
