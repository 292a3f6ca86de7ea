"""What type of gear an id stands for. A unit's second pistol is `pistol-2`, and is still a `pistol`."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from domain.model.setup.gear import Ability, Weapon
from domain.model.state import Match


def gear_types(match: Match) -> Callable[[str], str]:
    catalogue = match.setup.catalogue
    listed: list[Weapon | Ability] = [*catalogue.weapons, *catalogue.abilities]
    for profile in (*match.setup.units, *(unit.profile for unit in match.game.units.values())):
        listed += [*profile.weapons, *profile.abilities]
    sheets = {sheet.id: sheet for sheet in listed}

    @cache
    def type_of(gear: str) -> str:
        stem, _, number = gear.rpartition("-")
        first = sheets.get(type_of(stem)) if stem and number.isdigit() else None
        # One that was renumbered as it was handed over has no sheet. An organiser's own `gun-2` has its own.
        is_a_copy = first is not None and (gear not in sheets or replace(sheets[gear], id=first.id) == first)
        return first.id if first and is_a_copy else gear

    return type_of
