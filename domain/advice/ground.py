"""The ground that a move can reach, a landing can name, or an area can be centred on."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.advice.outline import clipped, disc, outline_of, traced
from domain.advice.shapes import Ground, Hex, Polygon
from domain.geometry.hexes import hex_distance, hexes_within
from domain.geometry.plane import length
from domain.model.declarations import Move, Use
from domain.model.refusal import Refusal
from domain.model.rule_ids import WAIVABLE, Rule
from domain.model.setup.gear import Strike
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.choice import board_of
from domain.rules.board.hexes import HexBoard
from domain.rules.board.questions import position
from domain.rules.board.table import TableBoard
from domain.rules.board.table_route import table_route
from domain.rules.combat.choice import model_of
from domain.rules.combat.reach import line_up
from domain.rules.play import Play
from domain.rules.turn.moving import steps_allowed

_OF_REACH: Final = tuple(WAIVABLE - {Rule.MELEE_ZONE})


def ground_for_move(play: Play, unit: Unit, move: Move) -> Ground:
    board, allowance = board_of(play), STEP * steps_allowed(play, unit, boost=move.boost)
    if isinstance(board, TableBoard):
        return _straight_moves(board, unit, move, allowance)
    ways = HexBoard(play).walk(unit, move).ways(allowance)
    return Ground(hexes=tuple(Hex(position(place.at), path) for place, _, path in ways))


def _straight_moves(board: TableBoard, unit: Unit, move: Move, allowance: int) -> Ground:
    """Traced as if no place were taken and any ground would do. What won't do is then cut out."""
    chart, start = replace(board.chart, figures=()), position(unit)
    comes_down = unit.level is Level.AIR and move.level is not None

    def stop(point: Point) -> Point | None:
        level = chart.ground_at(point, 0).level if comes_down else move.level
        try:
            route = table_route(board.play, chart, unit, replace(move, path=(point,), level=level))
        except Refusal:
            return None
        return route.to.at if route.cost <= allowance else None

    outline, hulls = traced(start, allowance, stop), list(chart.hulls.values())
    stays = unit.level if unit.level in (Level.AIR, Level.UNDERWATER) else None
    end = move.level or stays
    holes = _taken(board.play, unit, (Level.SURFACE, Level.DECK) if end is None else (end,), allowance)
    if end in (None, Level.DECK):
        sunk = [side for side, carrier in board.play.game.carriers.items() if carrier.is_sunk]
        holes += tuple(outline_of(chart.hulls[side]) for side in sunk if move.via or side is not unit.deck)
    if comes_down and end is Level.DECK:
        return Ground(outlines=tuple(filter(None, (clipped(outline, hull) for hull in hulls))), holes=holes)
    if comes_down:
        holes += tuple(outline_of(hull) for hull in hulls if hull.is_within(start, allowance))
    return Ground(outlines=(outline,), holes=holes)


def _taken(
    play: Play, unit: Unit, levels: tuple[Level, ...], reach: int | None = None
) -> tuple[Polygon, ...]:
    spacing = play.house.unit_spacing
    return tuple(
        disc(position(other), spacing)
        for other in play.game.standing()
        if other.id != unit.id and other.level in levels
        if reach is None or length(position(unit), position(other)) <= reach + spacing
    )


def ground_for_landing(play: Play, unit: Unit) -> Ground:
    board, carrier = board_of(play), play.game.carriers[unit.side]
    if isinstance(board, HexBoard):
        chart = board.chart
        hexes = sorted(board.hull(carrier).hexes, key=lambda at: (hex_distance(position(carrier), at), at))
        return Ground(hexes=tuple(Hex(at) for at in hexes if chart.has_room(at, Level.DECK, unit.id)))
    deck = TableBoard(play).hull(carrier)
    return Ground(outlines=(outline_of(deck),), holes=_taken(play, unit, (Level.DECK,)))


def ground_for_area(play: Play, unit: Unit, strike: Strike) -> Ground:
    board, start, reach = board_of(play), position(unit), model_of(play).bands(strike)[-1]
    if isinstance(board, HexBoard):
        near = (at for at in hexes_within(play.setup.size.radius) if hex_distance(start, at) * STEP <= reach)
        return Ground(hexes=tuple(Hex(at) for at in near if _refusal(play, unit, strike, at) is None))

    # With nobody to catch and any place allowed, only the rules of reach are left to draw the outline.
    blank = replace(strike, area=1, placed=False, harmless=True, effects=())
    outline = traced(start, reach, lambda point: None if _refusal(play, unit, blank, point) else point)
    return Ground(outlines=(outline,), holes=tuple(_closed_to_areas(play, unit, strike, reach)))


def _closed_to_areas(play: Play, unit: Unit, strike: Strike, reach: int) -> Iterator[Polygon]:
    """The hulls where nothing is placed, and the surroundings of those whom a melee keeps out of reach."""
    board, radius = TableBoard(play), STEP * strike.area
    if strike.placed:
        yield from (outline_of(hull) for hull in board.chart.hulls.values())
    for other in play.game.standing():
        if board.distance(unit, other).is_within(reach + radius) and _is_shielded(play, unit, strike, other):
            yield disc(position(other), radius)


def _is_shielded(play: Play, unit: Unit, strike: Strike, other: Unit) -> bool:
    """Ask about an area that covers just one unit, with every rule of reach set aside."""
    trial = play.aside()
    trial.take_up(Use(unit.id, ability="", waive=_OF_REACH), play.by)
    refusal = _refusal(trial, unit, replace(strike, area=0, placed=True), position(other))
    return refusal is not None and refusal.rule is Rule.MELEE_ZONE


def _refusal(play: Play, unit: Unit, strike: Strike, at: Point) -> Refusal | None:
    try:
        line_up(play, unit, strike, (), at)
    except Refusal as refusal:
        return refusal
    return None
