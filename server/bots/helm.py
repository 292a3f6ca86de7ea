"""Commanding a carrier: where it sails, and where its catapult points."""

from collections.abc import Iterator
from typing import Final

from domain.geometry.plane import bearing, length
from domain.geometry.rectangle import Rectangle
from domain.model.declarations import AimCatapult, Leg, Sail
from domain.model.refusal import Refusal
from domain.model.setup.gear import Trait
from domain.model.vocabulary import STEP
from domain.rules.board.choice import sea_of
from domain.rules.carrier.launch import LAUNCH_STEPS, WIDEST_ANGLE
from domain.rules.carrier.sail import SAILING_ALLOWANCE
from server.bots.outlook import Outlook

_STAND_OFF: Final = 8 * STEP
_TURNS_STANDING_OFF: Final = 3
_NEAR_ENOUGH_AHEAD: Final = 15


def voyages(outlook: Outlook) -> Iterator[Sail]:
    """Mined water is worth crossing only to bring missiles into range."""
    for legs in _courses(outlook):
        try:
            voyage = sea_of(outlook.play).voyage(outlook.game.carriers[outlook.side], legs)
        except Refusal:
            continue
        if not voyage.minefields or _is_closing(outlook):
            yield Sail(legs)


def _has_missiles_aboard(outlook: Outlook) -> bool:
    return any(unit.missiles and unit.deck is outlook.side for unit in outlook.friends)


def _is_closing(outlook: Outlook) -> bool:
    return outlook.game.turn > _TURNS_STANDING_OFF and _has_missiles_aboard(outlook)


def _courses(outlook: Outlook) -> Iterator[tuple[Leg, ...]]:
    """Stand off while the first wave goes in, close to fire what is still aboard, then back away."""
    own, enemy = outlook.hull(outlook.side), outlook.hull(outlook.side.enemy)
    bow = own.world((own.front, 0))
    wanted = outlook.play.house.missile.range // 2 if _is_closing(outlook) else _STAND_OFF
    to_go = length(bow, enemy.nearest(bow)) - wanted
    if to_go <= -STEP and not _has_missiles_aboard(outlook):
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
    towards = _turn_towards(outlook.hull(outlook.side), outlook.hull(outlook.side.enemy))
    for flank in outlook.random.sample((-30, -15, 15, 30), 4):
        angle = max(-WIDEST_ANGLE, min(towards + flank, WIDEST_ANGLE))
        carrier = outlook.game.carriers[outlook.side]
        launch = sea_of(outlook.play).launch(carrier, flyers, angle, LAUNCH_STEPS * STEP)
        if angle and launch is not None and launch.obstacle is None:
            yield AimCatapult(angle)
