"""Moving on hexes: to the range that suits a unit's weapon, and behind the enemy if it can get there."""

from collections.abc import Iterator
from typing import Final

from domain.geometry.hexes import NEIGHBOURS, cheapest_paths, hex_distance
from domain.geometry.plane import offset
from domain.model.declarations import Move
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Point
from domain.rules.board.hexes import HexBoard
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots.outlook import Outlook

_FURTHEST_DETOUR: Final = 200


def hex_moves(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    if unit.id in outlook.play.phase.moved or unit.is_down or not outlook.enemies:
        return
    quarry = min(outlook.enemies, key=lambda enemy: outlook.distance(unit, enemy))
    weapon = outlook.weapon_against(unit, quarry, unit.level) or outlook.play.house.unarmed
    wanted, mark = max(1, outlook.best_range(weapon) // STEP), position(quarry)
    # The side that moves first can't know where the enemy will end, so it keeps out of their reach.
    moves_first = outlook.game.first is outlook.side
    prowlers = [(position(e), steps_allowed(outlook.play, e)) for e in outlook.enemies if moves_first]
    board, setup = HexBoard(outlook.play), outlook.play.setup
    detours = _detours(board, unit, mark)

    def merit(at: Point, steps: int) -> float:
        gap, terrain = hex_distance(at, mark), setup.terrain_at(at)
        behind = not moves_first and gap <= wanted and board.is_behind(quarry, at)
        outflanked = sum(max(0, move + 1 - hex_distance(at, post)) for post, move in prowlers)
        has_shot = gap <= wanted and (weapon.indirect or board.screen_between(at, mark) is None)
        # With no shot from there, what counts is the way that is left to go.
        astray = wanted - gap if has_shot else max(1, detours.get(at, gap) - wanted)
        shelter = -terrain.cover / 2 if terrain and has_shot else 0
        # Every third hex moved costs a point of both attack and evasion.
        return 2 * behind + shelter - outflanked - astray - steps // 3 * 0.8 + outlook.random.random()

    def cost_of(at: Point) -> int | None:
        return None if at in taken else board.cost_to_enter(unit, at)

    taken, allowed = {other.at for other in outlook.game.standing()}, steps_allowed(outlook.play, unit)
    most = steps_allowed(outlook.play, unit, boost=unit.has(Trait.BOOSTER) and not unit.booster_spent)
    ways = (way for way in cheapest_paths(position(unit), cost_of, most) if board.has_room(unit, way[0]))
    end, cost, path = max(ways, key=lambda way: merit(way[0], len(way[2])))
    facing = (_facing(end, mark) - weapon.mount) % 360
    if path or facing != unit.facing:
        yield Move(unit.id, path, facing, boost=cost > allowed)


def _detours(board: HexBoard, unit: Unit, mark: Point) -> dict[Point, int]:
    """The steps from each hex to the mark, where terrain can make them more than the distance."""
    if board.play.setup.terrain is None:
        return {}
    longest = steps_allowed(board.play, unit, boost=True)

    def cost_of(at: Point) -> int | None:
        cost = board.cost_to_enter(unit, at)
        return cost if cost is not None and cost <= longest else None

    return {at: cost for at, cost, _ in cheapest_paths(mark, cost_of, _FURTHEST_DETOUR)}


def _facing(at: Point, mark: Point) -> int:
    q, r = offset(at, mark)
    # The dot product of two axial vectors, doubled.
    return max(NEIGHBOURS, key=lambda f: NEIGHBOURS[f][0] * (2 * q + r) + NEIGHBOURS[f][1] * (2 * r + q))
