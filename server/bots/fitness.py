"""How fit a unit is to fight on."""

from domain.model.setup.gear import Weapon
from domain.model.units import Unit


def loaded_weapons(unit: Unit) -> list[Weapon]:
    return [held.sheet for held in unit.weapons.values() if held.works and held.rounds != 0]


def health(unit: Unit) -> float:
    """What is left, from 0 to 1, of its HP or of the armour on its worse vital part."""
    if unit.hp is not None:
        return unit.hp / (unit.profile.hp or 1)
    vitals = [(unit.parts[part], sheet) for part, sheet in unit.profile.parts.items() if part.is_vital]
    return min((state.armor / sheet.armor for state, sheet in vitals if sheet.armor), default=1)


def needs_resupply(unit: Unit) -> bool:
    """It is badly hurt, or its main weapon is empty."""
    main = next((held for held in unit.weapons.values() if held.works), None)
    spent = main is not None and main.rounds == 0 and bool(main.sheet.ammo or main.sheet.energy)
    return spent or health(unit) <= 1 / 3
