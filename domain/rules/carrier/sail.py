"""Sailing (carrier.sail)."""

from typing import Final

from domain.model.causes import Cause
from domain.model.declarations import ForSide, Leg, Sail
from domain.model.events.movement import CarrierSailed, UnitPlaced
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Carrier
from domain.model.vocabulary import STEP, PhaseKind, Side
from domain.rules.board.choice import sea_of
from domain.rules.combat.mines import cross_minefields
from domain.rules.play import Play
from domain.rules.turn.permission import require_phase, side_spoken_for

SAILING_ALLOWANCE: Final = 4 * STEP


def afloat(play: Play, side: Side) -> Carrier:
    """victory.sunk: a sunk carrier doesn't sail, launch, land or resupply."""
    carrier = play.game.carriers.get(side)
    if carrier is None:
        raise Refusal(Rule.CARRIER_HULL, Cause.NO_CARRIERS)
    if carrier.is_sunk:
        raise Refusal(Rule.VICTORY_SUNK, Cause.CARRIER_IS_SUNK, side=side)
    return carrier


def commanded_carrier(play: Play, declaration: ForSide) -> Carrier:
    """turn.action: any player of a side commands its carrier."""
    side = side_spoken_for(play, declaration.side, play.phase.side)
    carrier = afloat(play, side)
    require_phase(play, side, PhaseKind.MOVEMENT)
    return carrier


def sail(play: Play, declaration: Sail) -> None:
    carrier = commanded_carrier(play, declaration)
    if play.phase.sailed:
        play.forbid(Rule.CARRIER_SAIL, Cause.ALREADY_SAILED, side=carrier.side)
    cost = cost_of_legs(play, declaration.legs)
    if cost > SAILING_ALLOWANCE:
        play.forbid(Rule.CARRIER_SAIL, Cause.TOO_FAR_TO_SAIL, length=cost, limit=SAILING_ALLOWANCE)
    voyage = sea_of(play).voyage(carrier, declaration.legs)
    play.emit(CarrierSailed(carrier.side, voyage.at, voyage.facing, voyage.passengers))
    clear_the_hull(play, carrier.side)
    cross_minefields(play, carrier.id, voyage.minefields)


def clear_the_hull(play: Play, side: Side) -> None:
    sea = sea_of(play)
    for unit in sorted(sea.run_over(play.game.carriers[side]), key=lambda unit: unit.id):
        play.emit(UnitPlaced(unit.id, sea.overboard(unit), Rule.CARRIER_SAIL))


def cost_of_legs(play: Play, legs: tuple[Leg, ...]) -> int:
    """In millimetres."""
    return sum(_leg_cost(play, leg) for leg in legs)


def _leg_cost(play: Play, leg: Leg) -> int:
    match leg:
        case Leg(int(ahead), None, None):
            return ahead * play.setup.unit_of_length
        case Leg(None, int(astern), None):
            return 2 * astern * play.setup.unit_of_length
        case Leg(None, None, int(degrees)):
            if play.setup.on_hexes and degrees % 60:
                raise Refusal(Rule.HEX_SAIL, Cause.NOT_A_HEX_PIVOT, degrees=degrees)
            return STEP * -(-abs(degrees) // 90)
        case _:
            raise Refusal(Rule.CARRIER_SAIL, Cause.ONE_WAY_A_LEG)
