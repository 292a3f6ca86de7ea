"""What one declaration would come to, with nothing recorded and no server die drawn."""

from msgspec import Struct
from msgspec.structs import replace

from domain.advice.catapult import launch_foreseen
from domain.advice.odds import checks_of
from domain.advice.shapes import CheckOdds, MoveForecast, SailForecast
from domain.advice.trial import Trial, admitted
from domain.model.declarations import Declaration, Move, Sail
from domain.model.dice import SealedDice
from domain.model.events.combat import Reaction
from domain.model.events.match import Declared
from domain.model.refusal import DiceNeeded
from domain.model.rolls import Roll
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.model.vocabulary import STEP
from domain.record.lines import Recorded
from domain.rules.board.choice import board_of, sea_of
from domain.rules.carrier.sail import SAILING_ALLOWANCE, commanded_carrier, cost_of_legs
from domain.rules.declare import declare
from domain.rules.play import Play
from domain.rules.turn.clock import as_of, notice_time
from domain.rules.turn.moving import steps_allowed


class Forecast(Struct, frozen=True, kw_only=True):
    """`reaction` is one that play would wait for before any roll. The last three are for real dice only."""

    checks: tuple[CheckOdds, ...]
    move: MoveForecast | None
    sail: SailForecast | None
    launch: Recorded | None
    reaction: Reaction | None
    next_roll: Roll | None = None
    complete: bool = False
    events: tuple[Recorded, ...] = ()


def preview(match: Match, declaration: Declaration, by: str, at: str) -> Forecast:
    """Raises the refusal that `decide` would, but for real dice that are missing."""
    match = as_of(match, at)
    trial = Trial(match, declaration, by)
    forecast = Forecast(
        checks=checks_of(match, trial),
        move=_move(admitted(match, declaration, by), declaration) if isinstance(declaration, Move) else None,
        sail=_sail(admitted(match, declaration, by), declaration) if isinstance(declaration, Sail) else None,
        launch=launch_foreseen(match, declaration, by),
        reaction=trial.game.reaction if trial.first_roll is None else None,
    )
    if match.setup.dice is not DiceKind.TABLE:
        return forecast
    events, next_roll = _with_real_dice(match, declaration, by, at)
    return replace(forecast, next_roll=next_roll, complete=next_roll is None, events=events)


def _with_real_dice(
    match: Match, declaration: Declaration, by: str, at: str
) -> tuple[tuple[Recorded, ...], Roll | None]:
    """The events that the faces entered so far give, and the roll at which they run out."""
    play = Play(match, by, max(at, match.at), SealedDice(None, b""))
    play.emit(Declared(declaration))
    notice_time(play)
    try:
        declare(play, declaration, by)
    except DiceNeeded as needed:
        return tuple(play.events), needed.roll
    return tuple(play.events), None


def _move(play: Play, move: Move) -> MoveForecast:
    unit = play.unit(move.unit)
    route, allowance = board_of(play).route(unit, move), STEP * steps_allowed(play, unit, boost=move.boost)
    return MoveForecast(
        route.to, route.path, route.steps, route.cost, allowance, route.engaged, route.minefields
    )


def _sail(play: Play, sail: Sail) -> SailForecast:
    voyage = sea_of(play).voyage(commanded_carrier(play, sail), sail.legs)
    cost = cost_of_legs(play, sail.legs)
    return SailForecast(voyage.at, voyage.facing, cost, SAILING_ALLOWANCE, voyage.minefields)
