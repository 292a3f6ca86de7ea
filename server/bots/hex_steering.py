"""Getting a unit across hexes: the way that is left to go, and the moves that make most of it."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.geometry.hexes import cheapest_paths, hex_distance
from domain.model.declarations import Move
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Level, Place, Point
from domain.rules.board.hex_route import Walk
from domain.rules.board.hexes import HexBoard
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots.outlook import Outlook

_FURTHEST_DETOUR: Final = 200 * STEP
_STEPS_TO_AVOID_MINES: Final = 3


def allowances(outlook: Outlook, unit: Unit) -> tuple[int, int]:
    """In millimetres: without a booster, and with one if it has one left."""
    boost = unit.has(Trait.BOOSTER) and not unit.booster_spent
    return STEP * steps_allowed(outlook.play, unit), STEP * steps_allowed(outlook.play, unit, boost=boost)


def detours(walk: Walk, mark: Point) -> dict[Point, int]:
    """The steps from each hex to the mark, where terrain can make them more than the distance."""
    if walk.play.setup.terrain is None:
        return {}
    longest = STEP * steps_allowed(walk.play, walk.unit, boost=True)

    def cost_of(here: Point, at: Point) -> int | None:
        cost = walk.cost_of_step(here, at)
        return cost if cost is not None and cost <= longest else None

    return {at: cost // STEP for at, cost, _ in cheapest_paths(mark, cost_of, _FURTHEST_DETOUR)}


def towards_hex(
    outlook: Outlook, unit: Unit, mark: Point, within: int, level: Level | None
) -> Iterator[Move]:
    """To within so many millimetres of the mark, or as near as it can get, and facing it."""
    board, (allowed, most) = HexBoard(outlook.play), allowances(outlook, unit)
    walk = board.walk(unit, Move(unit.id, level=level))
    to_go, wanted = detours(walk, mark), within // STEP

    def demerit(way: tuple[Place, int, tuple[Point, ...]]) -> float:
        at, cost, path = position(way[0].at), way[1], way[2]
        gap = hex_distance(at, mark)
        astray = 0 if gap <= wanted else max(1, to_go.get(at, gap) - wanted)
        mined = _STEPS_TO_AVOID_MINES * walk.minefields(path)
        return astray + mined + (cost > allowed) / 2 + outlook.random.random() / 2

    if (best := min(walk.ways(most), key=demerit, default=None)) is not None:
        place, cost, path = best
        if place != unit.place:
            yield replace(
                walk.move, path=path, facing=board.bearing(position(place.at), mark), boost=cost > allowed
            )


def onto_hex(outlook: Outlook, unit: Unit, move: Move, at: Point) -> Iterator[Move]:
    """The move with its path filled in, if it can get there without a booster."""
    walk = HexBoard(outlook.play).walk(unit, move)
    for place, _, path in walk.ways(allowances(outlook, unit)[0]):
        if place.at == at:
            yield replace(move, path=path)
