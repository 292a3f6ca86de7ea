"""Commanding a carrier: where it sails, and where its catapult points."""

from collections.abc import Iterator
from typing import Final

from domain.board.chart import hull_at
from domain.board.choice import sea_of
from domain.board.geometry import bearing, length
from domain.board.questions import position
from domain.board.rectangle import Rectangle
from domain.carrier.launch import LAUNCH_STEPS, WIDEST_ANGLE
from domain.carrier.missile import MISSILE_RANGE
from domain.carrier.sail import SAILING_ALLOWANCE
from domain.declarations import AimCatapult, Leg, Sail
from domain.refusal import Refusal
from domain.setup.gear import Trait
from domain.vocabulary import STEP, Side
from server.bots.outlook import Outlook

_STAND_OFF: Final = 8 * STEP
_TURNS_STANDING_OFF: Final = 3
_NEAR_ENOUGH_AHEAD: Final = 15


def hull_of(outlook: Outlook, side: Side) -> Rectangle:
    carrier = outlook.game.carriers[side]
    return hull_at(position(carrier), carrier.facing, outlook.play.house)


def voyages(outlook: Outlook) -> Iterator[Sail]:
    """Only those through water with no mines."""
    for legs in _courses(outlook):
        try:
            if not sea_of(outlook.play).voyage(outlook.game.carriers[outlook.side], legs).minefields:
                yield Sail(legs)
        except Refusal:
            continue


def _courses(outlook: Outlook) -> Iterator[tuple[Leg, ...]]:
    """Stand off while the first wave goes in, close to fire what is still aboard, then back away."""
    own, enemy = hull_of(outlook, outlook.side), hull_of(outlook, outlook.side.enemy)
    bow = own.world((own.front, 0))
    armed = any(unit.missiles and unit.deck is outlook.side for unit in outlook.friends)
    closing = armed and outlook.game.turn > _TURNS_STANDING_OFF
    to_go = length(bow, enemy.nearest(bow)) - (MISSILE_RANGE // 2 if closing else _STAND_OFF)
    if to_go <= -STEP and not armed:
        yield (Leg(astern=min(-to_go, SAILING_ALLOWANCE // 2)),)
    elif to_go >= STEP:
        off_course = _turn_towards(own, enemy)
        if abs(off_course) > _NEAR_ENOUGH_AHEAD:
            pivot = max(-90, min(off_course, 90))
            yield Leg(pivot=pivot), Leg(ahead=min(to_go, SAILING_ALLOWANCE - STEP))
            yield (Leg(pivot=pivot),)
        yield (Leg(ahead=min(to_go, SAILING_ALLOWANCE)),)
        yield (Leg(ahead=STEP),)


def _turn_towards(own: Rectangle, enemy: Rectangle) -> int:
    return (bearing(own.origin, enemy.origin) - own.facing + 180) % 360 - 180


def catapult_angles(outlook: Outlook) -> Iterator[AimCatapult]:
    """Towards one of the enemy's flanks, if a flyer is waiting and would come out in clear air."""
    if outlook.play.phase.catapult_angle:
        return
    flyers = [unit for unit in outlook.friends if unit.deck is outlook.side and unit.has(Trait.FLIGHT)]
    towards = _turn_towards(hull_of(outlook, outlook.side), hull_of(outlook, outlook.side.enemy))
    for flank in outlook.random.sample((-30, -15, 15, 30), 4):
        angle = max(-WIDEST_ANGLE, min(towards + flank, WIDEST_ANGLE))
        carrier = outlook.game.carriers[outlook.side]
        launch = sea_of(outlook.play).launch(carrier, flyers, angle, LAUNCH_STEPS * STEP)
        if angle and launch is not None and launch.obstacle is None:
            yield AimCatapult(angle)
