"""The attacks that a unit could make, each weighed by the rules' own odds."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.geometry.hexes import neighbour
from domain.geometry.plane import shifted
from domain.model.declarations import Aim, Attack, Use
from domain.model.refusal import Refusal
from domain.model.rolls import total
from domain.model.setup.gear import Strike, Trait, Weapon
from domain.model.units import Target, Unit
from domain.rules.board.questions import position
from domain.rules.combat.abilities import planned_use
from domain.rules.combat.attack import planned_attack
from domain.rules.combat.firing import attack_target
from domain.rules.combat.shot import Shot
from server.bots.fitness import loaded_weapons, vital_parts
from server.bots.outlook import Outlook

# Worth is counted in points of damage to an enemy unit.
_EFFECT: Final = 2.5
_MINEFIELD: Final = 2.5
_TIMES_FOR_A_FRIEND: Final = -2
_TIMES_FOR_A_MISSILE_BEARER: Final = 1.5
_TIMES_FOR_A_BARE_VITAL: Final = 2


class Option(Struct, frozen=True):
    worth: float
    declaration: Attack | Use


def strikes(outlook: Outlook, unit: Unit) -> Iterator[Option]:
    fired = outlook.play.phase.fired.get(unit.id, ())
    if len(fired) >= unit.profile.attacks:
        return
    afloat = [c for c in outlook.game.carriers.values() if c.side is not unit.side and not c.is_sunk]
    targets: list[Target] = [*outlook.enemies, *afloat]
    ranges = [(outlook.distance(unit, target), target) for target in targets]

    def reached_by(strike: Strike) -> list[Target]:
        reach = outlook.reach(strike)
        return [target for distance, target in ranges if distance <= reach]

    for weapon in (*loaded_weapons(unit), outlook.play.house.unarmed):
        if weapon.id not in fired:
            yield from _with_weapon(outlook, unit, weapon, reached_by(weapon))
    for ability in unit.kept_abilities:
        if (strike := ability.strike) is not None and not fired and ability.sp <= unit.sp:
            for target in reached_by(strike):
                if strike.aims_at_point:
                    use = Use(unit.id, ability.id, at=outlook.board.nearest(position(unit), target))
                else:
                    use = Use(unit.id, ability.id, target=target.id)
                yield from _weighed(outlook, unit, use)


def _with_weapon(outlook: Outlook, unit: Unit, weapon: Weapon, targets: list[Target]) -> Iterator[Option]:
    if weapon.lays_mines and weapon.harmless:
        yield from _mines(outlook, unit, weapon)
        return
    if weapon.aims_at_point:
        for target in targets:
            at = outlook.board.nearest(position(unit), target)
            yield from _weighed(outlook, unit, Attack(unit.id, weapon.id, at=at))
        return

    open_to_fire: list[str] = []
    for target in targets:
        for option in _weighed(outlook, unit, Attack(unit.id, weapon.id, target=target.id)):
            yield option
            open_to_fire.append(target.id)
            yield from _refinements(outlook, unit, weapon, target)
    if weapon.spray and len(open_to_fire) > 1:
        sprayed = tuple(open_to_fire[: outlook.play.house.spray_targets])
        yield from _weighed(outlook, unit, Attack(unit.id, weapon.id, targets=sprayed))


def _refinements(outlook: Outlook, unit: Unit, weapon: Weapon, target: Target) -> Iterator[Option]:
    """Firing twice with Wide View, and aiming at a vital part that has no armour left."""
    if unit.has(Trait.WIDE_VIEW):
        twice = Attack(unit.id, weapon.id, targets=(target.id, target.id), wide_view=True)
        yield from _weighed(outlook, unit, twice)
    if not isinstance(target, Unit) or all(state.armor for state in target.parts.values()):
        return
    for part in vital_parts(outlook.play.setup, target):
        if target.parts[part].armor == 0:
            yield from _weighed(outlook, unit, Attack(unit.id, weapon.id, target=target.id, aim=Aim(part)))


def _mines(outlook: Outlook, unit: Unit, weapon: Weapon) -> Iterator[Option]:
    """One minefield, so close alongside the enemy's carrier that it can't move unharmed."""
    if not outlook.play.setup.at_sea:
        return
    hull, radius = outlook.hull(unit.side.enemy), outlook.play.house.minefield_radius
    if not any(hull.is_within(position(field.at), radius) for field in outlook.game.minefields):
        edge = hull.nearest(position(unit))
        away = outlook.board.bearing(edge, position(unit))
        at = (
            neighbour(edge, away)
            if outlook.play.setup.on_hexes
            else shifted(edge, (radius * 2 // 3, 0), away)
        )
        yield Option(_MINEFIELD, Attack(unit.id, weapon.id, at=at))


def _weighed(outlook: Outlook, unit: Unit, declaration: Attack | Use) -> Iterator[Option]:
    """The declaration with its worth, or nothing if the rules forbid it."""
    trial = outlook.trial_for(unit)
    try:
        if isinstance(declaration, Attack):
            shots = planned_attack(trial, declaration)[1]
        else:
            shots = list(filter(None, [planned_use(trial, declaration)[2]]))
    except Refusal:
        return
    yield Option(sum(_worth(outlook, shot) for shot in shots), declaration)


def _worth(outlook: Outlook, shot: Shot) -> float:
    needed = total(attack_target(outlook.play, shot))
    return sum(
        float(outlook.model.odds(shot, needed, victim).chance) * _worth_of_a_hit(outlook, shot, victim)
        for victim in shot.victims
    )


def _worth_of_a_hit(outlook: Outlook, shot: Shot, victim: Target) -> float:
    worth = outlook.punch(shot.strike)
    if isinstance(victim, Unit):
        worth += _EFFECT * len(shot.strike.effects)
        worth *= _TIMES_FOR_A_MISSILE_BEARER if victim.missiles else 1
        worth *= _TIMES_FOR_A_BARE_VITAL if shot.aim else 1
    elif outlook.model.has_arcs_and_parts:
        worth *= 2 / outlook.play.house.carrier_damage_divisor
    return worth * (_TIMES_FOR_A_FRIEND if victim.side is outlook.side else 1)
