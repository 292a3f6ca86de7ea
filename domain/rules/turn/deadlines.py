"""Keeping each side's timers (deadline.timer), and what follows when one runs out (deadline.missed)."""

from collections.abc import Iterator
from typing import Final

from domain.model.causes import Cause
from domain.model.deadlines import Duty, DutyTimer, Remedy, TimeLeft
from domain.model.declarations import Claim
from domain.model.events import match as events
from domain.model.events.combat import ReactionClosed
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.sheet import DiceKind
from domain.model.state import Game, Match
from domain.model.vocabulary import Side
from domain.rules.play import Play
from domain.rules.turn.clock import left_ms, overdue, timers_at
from domain.rules.turn.permission import side_spoken_for
from domain.rules.turn.victory import end_match

_RULE: Final = Rule.DEADLINE_MISSED
# Each of these events starts some timers afresh. No side can bring one about without play moving on.
_RESTARTS: Final = {
    events.PhaseStarted: (Duty.PHASE,),
    ReactionClosed: (Duty.REACTION,),
    events.DiceCommitted: (Duty.READY, Duty.SHARE),
    events.Rewound: tuple(Duty),
    events.MatchResumed: tuple(Duty),
    events.MatchAdopted: tuple(Duty),
}


def keep_deadlines(play: Play) -> None:
    """As a commit closes, there is a timer for each duty, and it runs only while play waits for that."""
    if play.setup.deadline is None:
        return
    restarted = {duty for recorded in play.events for duty in _RESTARTS.get(type(recorded.event), ())}
    now = timers_at(play)
    kept = {(timer.side, timer.duty): timer.left_ms for timer in now if timer.duty not in restarted}
    whole_ms = 1000 * play.setup.deadline.phase_s
    due = [
        TimeLeft(side, duty, kept.get((side, duty), whole_ms), runs)
        for side, duty, runs in _duties(play.match)
    ]
    if due != now:
        play.emit(events.TimersSet(tuple(due)))


def _duties(match: Match) -> Iterator[tuple[Side, Duty, bool]]:
    """Whose each is, and whether its timer runs. A side that holds back its own share uses its own time."""
    game, ledger, awaited = match.game, match.ledger, match.waiting_for
    if game.result is not None:
        return
    can_play = [] if ledger.awaited_sides else awaited
    if game.phase is not None:
        yield game.phase.side, Duty.PHASE, game.phase.side in can_play and game.reaction is None
    if game.reaction is not None:
        yield game.reaction.side, Duty.REACTION, game.reaction.side in can_play
    yield from ((side, Duty.READY, side in awaited) for side in ledger.awaited_sides)
    yield from ((side, Duty.SHARE, side in awaited) for side in ledger.awaited_shares)


def claim(play: Play, declaration: Claim) -> None:
    if play.setup.deadline is None:
        raise Refusal(_RULE, Cause.NO_DEADLINE)
    claimant = side_spoken_for(play, declaration.side)
    allows_claim = play.setup.deadline.remedy is Remedy.CLAIM
    duties = tuple(Duty) if allows_claim else (Duty.READY, Duty.SHARE)
    _establish(play, claimant.enemy, duties, Cause.DEADLINE_ALLOWS_NO_CLAIM)
    end_match(play, events.Result(claimant, Rule.DEADLINE_CLAIM))


def is_for_the_late_side(play: Play, named: Side | None) -> bool:
    """Whether a player's `end_phase` or `decline` names the other side, as only a deadline allows."""
    if play.setup.deadline is None or play.by_referee:
        return False
    return named is play.game.players[play.by].side.enemy


def cut_short(play: Play, late: Side, duty: Duty) -> None:
    """Let the other side end a phase or a reaction, or refuse."""
    if play.setup.deadline and play.setup.deadline.remedy is Remedy.CLAIM:
        raise Refusal(_RULE, Cause.DEADLINE_ALLOWS_ONLY_A_CLAIM)
    _establish(play, late, (duty,), Cause.OTHER_DEADLINE)


def _establish(play: Play, late: Side, duties: tuple[Duty, ...], otherwise: Cause) -> None:
    """Record that a side is overdue with one of these duties, as of when the declaration was first made."""
    if play.setup.dice is DiceKind.TABLE and not (play.by_referee or play.setup.players_enter_dice):
        raise Refusal(_RULE, Cause.DEADLINE_NEEDS_THE_REFEREE)
    made = play.first_made
    timers, at, game = (made.timers, made.at, made.game) if made else (play.ledger.timers, play.at, play.game)
    running = [timer for timer in timers if timer.running_since is not None]
    if any(timer.side is not late for timer in running):
        raise Refusal(_RULE, Cause.OWN_SIDE_AWAITED, side=late.enemy)
    running = [timer for timer in running if _is_still_owed(timer, game, play.game)]
    if not running:
        raise Refusal(_RULE, Cause.NO_DEADLINE_RUNNING, side=late)
    missed = next((timer for timer in overdue(running, at) if timer.duty in duties), None)
    if missed is not None:
        play.emit(events.DeadlineMissed(late, missed.duty, -left_ms(missed, at)))
    elif left := [left_ms(timer, at) for timer in running if timer.duty in duties]:
        raise Refusal(_RULE, Cause.NOT_OVERDUE, side=late, left_s=-(-min(left) // 1000))
    else:
        raise Refusal(_RULE, otherwise)


def _is_still_owed(timer: DutyTimer, then: Game, now: Game) -> bool:
    """A ruling may have changed the game under a declaration that it enters again."""
    if (then.phase and then.phase.number) != (now.phase and now.phase.number):
        return False
    return timer.duty is not Duty.REACTION or (now.reaction is not None and now.reaction.side is timer.side)
