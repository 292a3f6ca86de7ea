"""Ending one phase and beginning the next (turn.phase)."""

from domain.model.causes import Cause
from domain.model.deadlines import Duty
from domain.model.declarations import Done, EndPhase
from domain.model.events.match import LastTurnEnded, PlayerFinished
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.vocabulary import PhaseKind
from domain.rules.carrier.launch import launch
from domain.rules.carrier.resupply import complete_resupply, interrupt_resupply
from domain.rules.combat.conditions import end_expired_conditions
from domain.rules.play import Play
from domain.rules.turn.calendar import phase_numbered, phases_a_turn
from domain.rules.turn.deadlines import cut_short, is_for_the_late_side
from domain.rules.turn.permission import leads, require_phase, side_spoken_for
from domain.rules.turn.victory import end_match, result_as_turn_ends


def done(play: Play, declaration: Done) -> None:
    player = play.game.players.get(declaration.player or play.by)
    if player is None:
        raise Refusal(Rule.TURN_PHASE, Cause.PLAYER_NEEDED)
    if not play.speaks_for(player.id):
        raise Refusal(Rule.TURN_ACTION, Cause.NOT_YOUR_PLAYER, player=player.id)
    require_phase(play, player.side)
    if player.id in play.phase.done:
        raise Refusal(Rule.TURN_PHASE, Cause.ALREADY_DONE, player=player.id)
    play.emit(PlayerFinished(player.id))


def close_finished_phase(play: Play) -> None:
    """Asked after each declaration, since a player is no longer waited for once their last unit is out."""
    game, done = play.game, play.phase.done
    if done and game.reaction is None and all(unit.player in done for unit in game.standing(play.phase.side)):
        _close_phase(play)


def end_phase(play: Play, declaration: EndPhase) -> None:
    is_late = is_for_the_late_side(play, declaration.side)
    side = (is_late and declaration.side) or side_spoken_for(play, declaration.side, play.phase.side)
    require_phase(play, side)
    if is_late:
        cut_short(play, side, Duty.PHASE)
    elif not leads(play, side):
        raise Refusal(Rule.TURN_PHASE, Cause.NOT_THE_CAPTAIN, player=play.game.captain(side))
    _close_phase(play)


def _close_phase(play: Play) -> None:
    phase = play.phase
    if play.setup.at_sea and phase.kind is PhaseKind.MOVEMENT:
        launch(play, phase.side)
        interrupt_resupply(play)
    end_expired_conditions(play)
    result = result_as_turn_ends(play) if phase.number % phases_a_turn(play) == 0 else None
    if result is None:
        begin_next_phase(play)
    else:
        play.emit(LastTurnEnded())
        end_match(play, result)


def begin_next_phase(play: Play) -> None:
    started = phase_numbered(play, play.phase.number + 1)
    play.emit(started)
    if started.kind is PhaseKind.MOVEMENT:
        complete_resupply(play, started.side)
