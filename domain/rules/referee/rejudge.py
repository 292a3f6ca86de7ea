"""Judging victory again after a referee has changed the game or its limits."""

from domain.model.events.match import MatchReopened
from domain.model.rule_ids import Rule
from domain.rules.play import Play
from domain.rules.turn.phases import begin_next_phase
from domain.rules.turn.victory import end_match, result_as_turn_ends, result_at_once

_JUDGED = (Rule.SKIRMISH_VICTORY, Rule.VICTORY_SUNK, Rule.VICTORY_DAMAGE, Rule.VICTORY_KILLS)


def rejudge(play: Play) -> None:
    """A concession or a ruled result stands. One that the rules reached is reached again, or play goes on."""
    standing = play.game.result
    if play.game.phase is None or (standing is not None and standing.rule not in _JUDGED):
        return
    turn_is_over = play.phase.closed
    result = result_at_once(play) or (result_as_turn_ends(play) if turn_is_over else None)
    if result == standing:
        return
    if result is not None:
        end_match(play, result)
        return
    play.emit(MatchReopened())
    if turn_is_over:
        begin_next_phase(play)
