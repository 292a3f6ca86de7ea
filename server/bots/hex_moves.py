"""Moving on hexes: to the range that suits a unit's weapon, and behind the enemy if it can get there."""

from collections.abc import Iterator

from domain.geometry.hexes import NEIGHBOURS, hex_distance, neighbour
from domain.geometry.plane import offset
from domain.model.declarations import Move
from domain.model.setup.gear import Trait
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Point
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots.outlook import Outlook


def hex_moves(outlook: Outlook, unit: Unit) -> Iterator[Move]:
    if unit.id in outlook.play.phase.moved or unit.is_down or not outlook.enemies:
        return
    quarry = min(outlook.enemies, key=lambda enemy: outlook.distance(unit, enemy))
    weapon = outlook.weapon_against(unit, quarry, unit.level) or outlook.play.house.unarmed
    wanted, mark = max(1, outlook.best_range(weapon) // STEP), position(quarry)
    # The side that moves first can't know where the enemy will end, so it keeps out of their reach.
    moves_first = outlook.game.first is outlook.side
    prowlers = [(position(e), steps_allowed(outlook.play, e)) for e in outlook.enemies if moves_first]

    def merit(at: Point, steps: int) -> float:
        gap = hex_distance(at, mark)
        behind = not moves_first and gap <= wanted and outlook.board.is_behind(quarry, at)
        outflanked = sum(max(0, move + 1 - hex_distance(at, post)) for post, move in prowlers)
        # Every third hex moved costs a point of both attack and evasion.
        return 2 * behind - outflanked - abs(gap - wanted) - steps // 3 * 0.8 + outlook.random.random()

    allowed = steps_allowed(outlook.play, unit)
    can_boost = unit.has(Trait.BOOSTER) and not unit.booster_spent
    paths = _paths(outlook, unit, steps_allowed(outlook.play, unit, boost=can_boost))
    end = max(paths, key=lambda at: merit(at, len(paths[at])))
    facing = (_facing(end, mark) - weapon.mount) % 360
    if paths[end] or facing != unit.facing:
        yield Move(unit.id, paths[end], facing, boost=len(paths[end]) > allowed)


def _paths(outlook: Outlook, unit: Unit, steps: int) -> dict[Point, tuple[Point, ...]]:
    """A shortest path over empty hexes to each one in reach, its own included."""
    radius, taken = outlook.play.setup.size.radius, {other.at for other in outlook.game.standing()}
    paths: dict[Point, tuple[Point, ...]] = {position(unit): ()}
    frontier = list(paths)
    for _ in range(steps):
        reached, frontier = frontier, []
        for here in reached:
            for facing in NEIGHBOURS:
                onward = neighbour(here, facing)
                if onward not in paths and onward not in taken and hex_distance((0, 0), onward) <= radius:
                    paths[onward] = (*paths[here], onward)
                    frontier.append(onward)
    return paths


def _facing(at: Point, mark: Point) -> int:
    q, r = offset(at, mark)
    # The dot product of two axial vectors, doubled.
    return max(NEIGHBOURS, key=lambda f: NEIGHBOURS[f][0] * (2 * q + r) + NEIGHBOURS[f][1] * (2 * r + q))
