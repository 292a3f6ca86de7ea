"""Ending one phase and beginning the next (turn.phase)."""

from domain.carrier.launch import launch
from domain.carrier.resupply import complete_resupply, interrupt_resupply
from domain.causes import Cause
from domain.combat.conditions import end_expired_conditions
from domain.declarations import Done, EndPhase
from domain.events.match import LastTurnEnded, PlayerFinished
from domain.play import Play
from domain.refusal import Refusal
from domain.rules import Rule
from domain.turn.calendar import phase_numbered, phases_a_turn
from domain.turn.permission import leads, require_phase, side_spoken_for
from domain.turn.victory import end_match, result_as_turn_ends
from domain.vocabulary import PhaseKind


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
    side = side_spoken_for(play, declaration.side, play.phase.side)
    require_phase(play, side)
    if not leads(play, side):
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
