"""How fit a unit is to fight on."""

from domain.model.setup.gear import Weapon
from domain.model.setup.sheet import Setup
from domain.model.units import Unit
from domain.model.vocabulary import PartId


def loaded_weapons(unit: Unit) -> list[Weapon]:
    return [held.sheet for held in unit.weapons.values() if held.works and held.rounds != 0]


def vital_parts(setup: Setup, unit: Unit) -> list[PartId]:
    return [part for part in unit.parts if setup.part_of(unit.profile, part).is_vital]


def health(setup: Setup, unit: Unit) -> float:
    """What is left, from 0 to 1, of its HP or of the armour on its worst vital part."""
    if unit.hp is not None:
        return unit.hp / (unit.profile.hp or 1)
    vitals = [(unit.parts[part], unit.profile.parts[part]) for part in vital_parts(setup, unit)]
    return min((state.armor / sheet.armor for state, sheet in vitals if sheet.armor), default=1)


def needs_resupply(setup: Setup, unit: Unit) -> bool:
    """It is badly hurt, or its main weapon is empty."""
    main = next((held for held in unit.weapons.values() if held.works), None)
    spent = main is not None and main.rounds == 0 and bool(main.sheet.ammo or main.sheet.energy)
    return spent or health(setup, unit) <= 1 / 3
