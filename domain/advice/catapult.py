"""What the catapult would do as the phase ends, and where a move must end to use it."""

from msgspec.structs import replace

from domain.advice.shapes import Ground
from domain.advice.trial import Trial, admitted, tried
from domain.geometry.plane import shifted
from domain.model.declarations import AimCatapult, AutoLand, Declaration, Move, Sail
from domain.model.events.movement import LaunchStopped, UnitLanded, UnitLaunched, UnitMoved
from domain.model.setup.gear import Trait
from domain.model.setup.scenario import BoardKind
from domain.model.state import Match
from domain.model.units import Unit
from domain.model.vocabulary import Point
from domain.record.lines import Recorded
from domain.rules.board.choice import map_of
from domain.rules.carrier.launch import launch
from domain.rules.play import Play


def launch_foreseen(match: Match, declaration: Declaration, by: str) -> Recorded | None:
    """The launch, or its stopping, that a legal declaration leads to. None if it has no bearing on one."""
    if not (_has_a_spot(match) and isinstance(declaration, Move | AutoLand | Sail | AimCatapult)):
        return None
    before, after = _launch(Play(match, by, match.at, None)), _launch(_played(match, declaration, by))
    is_own = isinstance(declaration, Move | AutoLand) and _flyer(after) == declaration.unit
    return after if after and (is_own or before is None or before.event != after.event) else None


def catapult_point(match: Match, unit: Unit, way: Move | AutoLand, ground: Ground, by: str) -> Point | None:
    """A point of this way's ground that makes the unit the one on the catapult."""
    if not (_has_a_spot(match) and unit.has(Trait.FLIGHT)):
        return None
    stopped = None
    for point, path in _ways_to_the_spot(Play(match, by, match.at, None), unit, ground):
        declaration = replace(way, path=path) if isinstance(way, Move) else replace(way, at=point)
        if not isinstance(tried(match, declaration, by), Trial):
            continue
        outcome = _launch(_played(match, declaration, by))
        if outcome and _flyer(outcome) == unit.id:
            if isinstance(outcome.event, UnitLaunched):
                return point
            stopped = stopped or point
    return stopped


def _has_a_spot(match: Match) -> bool:
    """On the tape, who is on the catapult is stated as the phase ends."""
    return match.setup.at_sea and match.setup.board_kind is not BoardKind.TAPE


def _ways_to_the_spot(play: Play, unit: Unit, ground: Ground) -> list[tuple[Point, tuple[Point, ...]]]:
    """On the table, the rim is tried too, as a neighbour or the unit's reach may rule the centre out."""
    centre = map_of(play).catapult_spot(play.game.carriers[unit.side])
    if play.setup.on_hexes:
        return [(centre, each.path or ()) for each in ground.hexes if each.at == centre]
    # Less than the radius, to allow for rounding.
    rim = [shifted(centre, (play.house.catapult_radius - 2, 0), turn) for turn in range(0, 360, 30)]
    return [(point, (point,)) for point in (centre, *rim)]


def _played(match: Match, declaration: Declaration, by: str) -> Play:
    """As if no roll stopped it."""
    play = admitted(match, declaration, by)
    board = map_of(play)
    match declaration:
        case Move(unit=unit_id):
            route = board.route(play.unit(unit_id), declaration)
            play.emit(UnitMoved(unit_id, route.to, route.steps, route.path, declaration.boost))
        case AutoLand(unit=unit_id):
            unit = play.unit(unit_id)
            spot = board.landing_spot(unit, play.game.carriers[unit.side], declaration.at)
            play.emit(UnitLanded(unit_id, spot))
        case _:
            return Trial(match, declaration, by)
    return play


def _launch(play: Play) -> Recorded | None:
    ending = play.aside()
    launch(ending, play.phase.side)
    return next(iter(ending.events), None)


def _flyer(outcome: Recorded | None) -> str | None:
    event = outcome and outcome.event
    return event.unit if isinstance(event, UnitLaunched | LaunchStopped) else None
