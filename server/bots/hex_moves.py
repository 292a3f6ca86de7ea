"""Moving on dry hexes: to the range that suits a unit's weapon, and behind the enemy if it can get there."""

from collections.abc import Iterator

from domain.geometry.hexes import hex_distance
from domain.model.declarations import Move
from domain.model.units import Unit
from domain.model.vocabulary import STEP, Point
from domain.rules.board.hexes import HexBoard
from domain.rules.board.questions import position
from domain.rules.turn.moving import steps_allowed
from server.bots.hex_steering import allowances, detours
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
    board, setup = HexBoard(outlook.play), outlook.play.setup
    walk = board.walk(unit, Move(unit.id))
    to_go = detours(walk, mark)

    def merit(at: Point, steps: int) -> float:
        gap, terrain = hex_distance(at, mark), setup.terrain_at(at)
        behind = not moves_first and gap <= wanted and board.is_behind(quarry, at)
        outflanked = sum(max(0, move + 1 - hex_distance(at, post)) for post, move in prowlers)
        has_shot = gap <= wanted and (weapon.indirect or board.screen_between(at, mark) is None)
        # With no shot from there, what counts is the way that is left to go.
        astray = wanted - gap if has_shot else max(1, to_go.get(at, gap) - wanted)
        shelter = -terrain.cover / 2 if terrain and has_shot else 0
        # Every third hex moved costs a point of both attack and evasion.
        return 2 * behind + shelter - outflanked - astray - steps // 3 * 0.8 + outlook.random.random()

    allowed, most = allowances(outlook, unit)
    place, cost, path = max(walk.ways(most), key=lambda way: merit(position(way[0].at), len(way[2])))
    facing = (board.bearing(position(place.at), mark) - weapon.mount) % 360
    if path or facing != unit.facing:
        yield Move(unit.id, path, facing, boost=cost > allowed)
