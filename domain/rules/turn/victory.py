"""Who has won, and by which rule."""

from domain.model.declarations import Concede
from domain.model.events.match import MatchEnded, Result
from domain.model.rule_ids import Rule
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.rules.play import Play
from domain.rules.turn.permission import side_spoken_for


def concede(play: Play, declaration: Concede) -> None:
    end_match(play, Result(side_spoken_for(play, declaration.side).enemy, Rule.TURN_LIMIT))


def end_match(play: Play, result: Result) -> None:
    play.emit(MatchEnded(result.winner, result.rule))


def result_at_once(play: Play) -> Result | None:
    """skirmish.victory: without carriers, a side with no unit left has lost."""
    if play.setup.at_sea:
        return None
    left = [side for side in Side if play.game.standing(side)]
    return None if len(left) == len(Side) else Result(left[0] if left else None, Rule.SKIRMISH_VICTORY)


def result_as_turn_ends(play: Play) -> Result | None:
    game = play.game
    if not play.setup.at_sea:
        return Result(leader(play.match), Rule.SKIRMISH_VICTORY) if _at_the_limit(play) else None

    red, blue = game.carriers[Side.RED], game.carriers[Side.BLUE]
    if red.is_sunk != blue.is_sunk:
        return Result(Side.BLUE if red.is_sunk else Side.RED, Rule.VICTORY_SUNK)
    if not (red.is_sunk or _at_the_limit(play)):
        return None
    return Result(leader(play.match), Rule.VICTORY_KILLS if red.hp == blue.hp else Rule.VICTORY_DAMAGE)


def leader(match: Match) -> Side | None:
    """Who would win if play stopped here. Carriers start with the same HP, so more left is less damage."""
    carriers, kills = match.game.carriers, match.kills
    red, blue = ((carriers[side].hp if carriers else 0, kills[side]) for side in (Side.RED, Side.BLUE))
    return None if red == blue else Side.RED if red > blue else Side.BLUE


def _at_the_limit(play: Play) -> bool:
    """turn.limit"""
    clock = play.ledger.clock
    return any(last is not None and play.game.turn >= last for last in (clock.turn_limit, clock.last_turn))
