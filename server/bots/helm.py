"""Commanding a carrier: where it sails, and where its catapult points."""

from collections.abc import Iterator
from typing import Final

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
    wanted = outlook.play.house.missile.range // 2 if _is_closing(outlook) else _STAND_OFF
    to_go, scale = outlook.length(own.bow, enemy.nearest(own.bow)) - wanted, outlook.play.setup.unit_of_length
    if to_go <= -STEP and not _has_missiles_aboard(outlook):
        yield (Leg(astern=min(-to_go, SAILING_ALLOWANCE // 2) // scale),)
    elif to_go >= STEP:
        off_course, sharpest = _off_course(outlook), 60 if outlook.play.setup.on_hexes else 90
        if abs(off_course) > _NEAR_ENOUGH_AHEAD:
            pivot = max(-sharpest, min(off_course, sharpest))
            yield Leg(pivot=pivot), Leg(ahead=min(to_go, SAILING_ALLOWANCE - STEP) // scale)
            yield (Leg(pivot=pivot),)
        yield (Leg(ahead=min(to_go, SAILING_ALLOWANCE) // scale),)
        yield (Leg(ahead=STEP // scale),)


def _off_course(outlook: Outlook) -> int:
    """The turn that would point the bow at the enemy's carrier."""
    own, enemy = outlook.hull(outlook.side), outlook.hull(outlook.side.enemy)
    return (outlook.board.bearing(own.origin, enemy.origin) - own.facing + 180) % 360 - 180


def catapult_angles(outlook: Outlook) -> Iterator[AimCatapult]:
    """Towards one of the enemy's flanks, if a flyer is waiting and would come out in clear air."""
    if outlook.play.phase.catapult_angle:
        return
    flyers = [unit for unit in outlook.friends if unit.deck is outlook.side and unit.has(Trait.FLIGHT)]
    towards = _off_course(outlook)
    for flank in outlook.random.sample((-30, -15, 15, 30), 4):
        angle = max(-WIDEST_ANGLE, min(towards + flank, WIDEST_ANGLE))
        carrier = outlook.game.carriers[outlook.side]
        launch = sea_of(outlook.play).launch(carrier, flyers, angle, LAUNCH_STEPS * STEP)
        if angle and launch is not None and launch.obstacle is None:
            yield AimCatapult(angle)
