"""How much a unit or a side has left, as the score shows it."""

from typing import NamedTuple

from domain.model.state import Match
from domain.model.units import Unit
from domain.model.vocabulary import Side


class Health(NamedTuple):
    left: int
    full: int

    @property
    def share(self) -> float:
        return min(self.left / max(self.full, 1), 1)


def health_of(unit: Unit) -> Health:
    """Its HP or the armour of all its parts, and any suit's HP."""
    profile = unit.profile
    left = sum(part.armor for part in unit.parts.values()) if unit.hp is None else unit.hp
    full = sum(part.armor for part in profile.parts.values()) if profile.hp is None else profile.hp
    return Health(0 if unit.out else left + unit.suit_hp, full + profile.suit_hp)


def strength_of(match: Match, side: Side) -> Health:
    """A side's carrier's HP or, with no carriers, the health of all its units."""
    if match.setup.at_sea:
        return Health(match.game.carriers[side].hp, match.setup.carriers[side].hp)
    return health_of_units(match, side)


def health_of_units(match: Match, side: Side) -> Health:
    units = [health_of(unit) for unit in match.game.units.values() if unit.side is side]
    return Health(sum(unit.left for unit in units), sum(unit.full for unit in units))
