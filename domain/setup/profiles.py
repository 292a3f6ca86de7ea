"""From a roster's entry to a unit's numbers: its model, its gear and its scale."""

from collections.abc import Sequence
from typing import Final, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.gear import Ability, Strike, Trait, Weapon, unused_id
from domain.model.setup.scenario import CombatKind
from domain.model.setup.sheet import Setup
from domain.model.setup.units import LARGEST_SCALE, CatalogueEntry, Design, Profile, UnitSheet
from domain.model.vocabulary import STOCK_PARTS, TORSO, Level
from domain.setup.design_checks import check_design
from domain.setup.table_checks import require_bodies

SCALES: Final = (LARGEST_SCALE, 27, 14, 10)
_USUAL_SCALE: Final = 27
_LARGEST_SCALE_BONUS: Final = 2

T = TypeVar("T")


def _first_given(*values: T | None, default: T) -> T:
    return next((value for value in values if value is not None), default)


def profile_of(setup: Setup, sheet: UnitSheet, field: str, faults: SetupFaults) -> Profile:
    """The unit's numbers. Its place is still the one that was written, if any."""
    model = _model_of(setup, sheet, f"{field}.model", faults) or Design(id=sheet.id)
    check_design(setup, sheet, sheet.body or model.body, field, faults)
    weapons, abilities = _gear_of(setup, model, sheet, field, faults)
    scale = _first_given(sheet.scale, model.scale, default=_USUAL_SCALE)
    if scale not in SCALES and not sheet.scale_approved:
        faults.add(f"{field}.scale", SetupCause.UNAPPROVED_SCALE, Rule.ROSTER_SCALE, scale=scale)
    doubled = any(Trait.DOUBLE_MISSILE in ability.traits for ability in abilities)
    armed = setup.at_sea and (setup.behaviours.summons_have_missiles or not sheet.summon)
    profile = Profile(
        id=sheet.id,
        name=sheet.name,
        player=sheet.player,
        model=sheet.model,
        scale=scale,
        summon=sheet.summon,
        at=sheet.at,
        facing=sheet.facing or 0,
        level=sheet.level or Level.SURFACE,
        standing_order=sheet.standing_order,
        move=_first_given(sheet.move, model.move, default=setup.house.unit_move),
        sp=_first_given(sheet.sp, model.sp, default=setup.house.unit_sp),
        missiles=setup.house.missile.issued + doubled if armed else 0,  # missile.issue, missile.double
        attacks=1,
        weapons=weapons,
        abilities=abilities,
        suit_hp=sum(ability.suit_hp for ability in abilities),
        reduction=_first_given(sheet.reduction, model.reduction, default=0),
    )
    bonus = _LARGEST_SCALE_BONUS * (scale == LARGEST_SCALE)  # roster.scale
    if setup.combat is CombatKind.OPPOSED:
        profile = _with_body(setup, profile, model, sheet, field, faults)
        return _as_machine(profile, model, sheet, bonus, field, faults)
    return replace(profile, hp=_first_given(sheet.hp, model.hp, default=setup.house.unit_hp) + bonus)


def _model_of(setup: Setup, sheet: UnitSheet, field: str, faults: SetupFaults) -> Design | None:
    if sheet.model is None:
        return None
    return _look_up(setup.catalogue.models, sheet.model, field, SetupCause.UNKNOWN_MODEL, faults)


def _with_body(
    setup: Setup, profile: Profile, model: Design, sheet: UnitSheet, field: str, faults: SetupFaults
) -> Profile:
    """body.parts"""
    body = next((body for body in setup.catalogue.bodies if body.id == (sheet.body or model.body)), None)
    if body is not None:
        require_bodies(setup, f"{field}.{'body' if sheet.body else 'model'}", Rule.BODY_PARTS, faults)
    held = [weapon.id for weapon in profile.weapons]
    for key, design in (("model", model), ("carried_on", sheet)):
        for weapon in design.carried_on:
            if weapon not in held:
                faults.add_unknown(f"{field}.{key}", SetupCause.WEAPON_NOT_CARRIED, weapon, held)
    parts = model.carried_on | sheet.carried_on
    weapons = tuple(replace(weapon, part=parts.get(weapon.id, weapon.part)) for weapon in profile.weapons)
    return replace(profile, body=body, weapons=weapons)


def _as_machine(
    profile: Profile, model: Design, sheet: UnitSheet, bonus: int, field: str, faults: SetupFaults
) -> Profile:
    stats, pilot = sheet.stats or model.stats, sheet.pilot or model.pilot
    given_parts = (model.parts or {}) | (sheet.parts or {})
    # A unit that names another body than its model's keeps only the parts that the two share.
    body_parts = STOCK_PARTS if profile.body is None else profile.body.part_ids
    parts = {part: numbers for part, numbers in given_parts.items() if part in body_parts}
    for key, given in (("stats", stats), ("pilot", pilot), ("parts.torso", given_parts.get(TORSO))):
        if given is None:
            faults.add(f"{field}.{key}", SetupCause.NEEDED_FOR_OPPOSED, id=sheet.id, key=key)
    if TORSO in parts:
        parts[TORSO] = replace(parts[TORSO], armor=min(parts[TORSO].armor + bonus, 999))
    return replace(
        profile, attacks=sheet.attacks or model.attacks or 1, stats=stats, pilot=pilot, parts=parts
    )


def _gear_of(
    setup: Setup, model: Design, sheet: UnitSheet, field: str, faults: SetupFaults
) -> tuple[tuple[Weapon, ...], tuple[Ability, ...]]:
    abilities: dict[str, Ability] = {}
    weapons: dict[str, Weapon] = {}
    for where, listed in _listed(model.abilities, sheet.abilities, field, "abilities"):
        ability = _look_up(setup.catalogue.abilities, listed, where, SetupCause.UNKNOWN_ABILITY, faults)
        if ability is not None:
            check_ability(setup, ability, where, faults)
            abilities[ability.id] = ability
    for where, carried in _listed(model.weapons, sheet.weapons, field, "weapons"):
        weapon = _look_up(setup.catalogue.weapons, carried, where, SetupCause.UNKNOWN_WEAPON, faults)
        if weapon is not None:
            check_weapon(setup, weapon, where, faults)
            held_as = unused_id(weapon.id, {*weapons, *abilities, setup.house.unarmed.id})
            weapons[held_as] = replace(weapon, id=held_as)
    return tuple(weapons.values()), tuple(abilities.values())


def _listed(of_model: Sequence[T], of_unit: Sequence[T], field: str, key: str) -> list[tuple[str, T]]:
    own = [(f"{field}.{key}[{index}]", entry) for index, entry in enumerate(of_unit)]
    return [*((f"{field}.model", entry) for entry in of_model), *own]


def _look_up(
    entries: Sequence[CatalogueEntry],
    wanted: str | CatalogueEntry,
    field: str,
    cause: SetupCause,
    faults: SetupFaults,
) -> CatalogueEntry | None:
    if isinstance(wanted, Struct):
        return wanted
    by_id = {entry.id: entry for entry in entries}
    if wanted not in by_id:
        faults.add_unknown(field, cause, wanted, by_id)
    return by_id.get(wanted)


def check_weapon(setup: Setup, weapon: Weapon, field: str, faults: SetupFaults) -> None:
    if weapon.ammo is not None and weapon.energy is not None:
        faults.add(field, SetupCause.AMMO_AND_ENERGY, Rule.FIRE_AMMUNITION, id=weapon.id)
    _check_strike(setup, weapon, weapon.id, field, faults)


def check_ability(setup: Setup, ability: Ability, field: str, faults: SetupFaults) -> None:
    if ability.strike is not None and ability.aid:
        faults.add(field, SetupCause.STRIKE_AND_AID, Rule.ABILITY_USE, id=ability.id)
    if ability.gear and ability.suit_hp:
        faults.add(field, SetupCause.SUIT_AS_GEAR, Rule.GEAR_PURGE, id=ability.id)
    if ability.strike is not None:
        _check_strike(setup, ability.strike, ability.id, field, faults)


def _check_strike(setup: Setup, strike: Strike, name: str, field: str, faults: SetupFaults) -> None:
    """A strike needs the numbers of the combat model that it is to be used in."""
    if setup.combat is CombatKind.OPPOSED:
        cause, number, reach = SetupCause.NEEDED_FOR_OPPOSED, "power", "range"
        lacks_number = strike.power is None and not strike.harmless
        ranges: tuple[int, ...] | None = strike.range
    else:
        cause, number, reach = SetupCause.NEEDED_FOR_RATING, "rating", "range_mm"
        lacks_number = strike.rating is None and strike.needs_roll
        ranges = strike.range_mm
    if lacks_number:
        faults.add(field, cause, id=name, key=number)
    if ranges is None and not strike.melee:
        faults.add(field, cause, id=name, key=reach)
    if ranges is not None and list(ranges) != sorted(ranges):
        faults.add(field, SetupCause.RANGES_OUT_OF_ORDER, id=name)
