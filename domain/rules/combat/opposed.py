"""Opposed combat, from the attack's target number to the damage. `armor.py` goes on from there."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Final

from domain.model.declarations import Aim
from domain.model.events.combat import AttackHit, AttackMissed, UnitDamaged, UnitHealed
from domain.model.rolls import Check, Factor, Modifiers, Roll, limited, modified, terms, total
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Strike
from domain.model.setup.units import Pilot, Stats
from domain.model.spot import SpotRoll
from domain.model.units import Target, Unit
from domain.model.vocabulary import STEP, TORSO, Condition, PartId, Penalty, divide
from domain.rules.board.choice import board_of
from domain.rules.board.questions import Distance, Mark, id_of
from domain.rules.combat import armor
from domain.rules.combat.shot import CombatModel, Odds, Shot, can_hit
from domain.rules.combat.spot import is_own_doing, spot_terms
from domain.rules.play import Play
from domain.rules.turn.calendar import has_had_movement

_THROWS: Final = list(product(range(1, 7), repeat=2))
_FROM_REAR: Final = -3
_AIM_AT_WEAPON: Final = -7


def steps_moved(play: Play, unit: Unit) -> int:
    """evade.target: its last move, unless only this turn's counts and it has yet to make that."""
    is_stale = play.setup.options.moved == "this_turn" and not has_had_movement(play, unit.side)
    return 0 if is_stale else unit.moved


def movement_penalty(play: Play, unit: Unit) -> int:
    return min(divide(steps_moved(play, unit), 3), 5)


def _skills(unit: Unit) -> tuple[Stats, Pilot]:
    return unit.profile.stats or Stats(0, 0, 0), unit.profile.pilot or Pilot(0, 0, 0)


class OpposedCombat(CombatModel):
    attack_rule = Rule.ATTACK_ROLL
    range_rule = Rule.ATTACK_TARGET
    attack_dice = 2
    has_arcs_and_parts = True
    has_counter_fire = False
    has_evasion = True

    def bands(self, strike: Strike) -> tuple[int, ...]:
        if strike.melee or strike.range is None:
            return (self.play.house.melee_reach,)
        return tuple([STEP * steps for steps in strike.range])

    def attack_target(self, shot: Shot, mark: Mark, distance: Distance) -> Modifiers:
        """attack.target"""
        attacker, strike, house = shot.attacker, shot.strike, self.play.house
        stats, pilot = _skills(attacker)
        skill = stats.melee + pilot.piloting if strike.melee else stats.shooting + pilot.gunnery
        aim = aim_modifier(self.play, shot, shot.aim, mark) if shot.aim and isinstance(mark, Unit) else 0
        return terms(
            (Factor.SKILL, divide(skill, 2)),
            (Factor.ACCURACY, strike.accuracy),
            (Factor.MOVED, -movement_penalty(self.play, attacker)),
            *([] if strike.melee else self._ranged_modifiers(shot, distance)),
            (Factor.TARGET_BEHIND, house.target_behind * board_of(self.play).is_behind(attacker, mark)),
            (Factor.AIM, aim),
            *self.hindrances(attacker, mark),
        ) + spot_terms(shot.spots, SpotRoll.ATTACK, id_of(mark))

    def _ranged_modifiers(self, shot: Shot, distance: Distance) -> list[tuple[Factor, int]]:
        house, bands = self.play.house, self.bands(shot.strike)
        return [
            (Factor.STATIONARY, house.stationary * (steps_moved(self.play, shot.attacker) == 0)),
            (Factor.SHORT_RANGE, house.short_range * distance.is_within(bands[0])),
            (Factor.LONG_RANGE, house.long_range * (not distance.is_within(bands[1]))),
        ]

    def evasion_target(self, shot: Shot, defender: Unit) -> Modifiers:
        """evade.target"""
        stats, pilot = _skills(defender)
        from_rear = board_of(self.play).is_attacked_from_rear(defender, shot.attacker)
        return terms(
            (Factor.SKILL, divide(stats.evasion + pilot.evasion, 2)),
            (Factor.MOVED, -movement_penalty(self.play, defender)),
            (Factor.FROM_REAR, _FROM_REAR * from_rear),
            (Factor.FALLEN, self.play.house.fallen * (Condition.FALLEN in defender.conditions)),
            (Factor.CORE_DAMAGE, defender.penalties.get(Penalty.EVASION, 0)),
        ) + spot_terms(shot.spots, SpotRoll.EVASION, defender.id)

    def attack_unit(self, shot: Shot, attack: Check, defender: Unit) -> bool:
        play, attacker = self.play, shot.attacker.id
        evasion = play.check(Rule.EVADE_ROLL, 2, defender, self.evasion_target(shot, defender))
        hit, rule = contest(attack, evasion, tie_hits=self._tie_hits)
        if not hit:
            play.emit(AttackMissed(attacker, rule, defender.id))
        elif shot.strike.harmless:
            play.emit(AttackHit(attacker, defender.id, rule))
        else:
            damage = self.reduced(damage_amount(shot.strike, attack, evasion), defender)
            play.emit(AttackHit(attacker, defender.id, rule, total(damage), damage))
            left = self._past_the_suit(defender, total(damage), Rule.DAMAGE_AMOUNT, attacker)
            if left is not None:
                armor.take_hit(play, defender, left, attacker, shot.aim)
        return hit

    def _past_the_suit(self, unit: Unit, damage: int, rule: Rule, source: str | None) -> int | None:
        """damage.amount: an AT's HP goes first. What is left reaches a part, unless the AT took it all."""
        absorbed = min(damage, unit.suit_hp)
        if not absorbed:
            return damage
        self.play.emit(UnitDamaged(unit.id, absorbed, None, rule, unit.suit_hp - absorbed, source))
        return damage - absorbed or None

    @property
    def _tie_hits(self) -> bool:
        return self.play.setup.options.failed_evasion_tie == "hit"

    def damage_to_carrier(self, shot: Shot, attack: Check) -> Modifiers:
        """carrier.defence"""
        house, damage = self.play.house, damage_amount(shot.strike, attack, None)
        dealt = max(house.least_carrier_damage, divide(total(damage), house.carrier_damage_divisor))
        return modified(damage, (Factor.HULL, dealt - total(damage)))

    def odds(self, shot: Shot, target: int, victim: Target) -> Odds:
        if not isinstance(victim, Unit):
            return Odds(Fraction(len(_successes(shot.strike, target)), len(_THROWS)))
        modifiers = self.evasion_target(shot, victim)
        evasion = Roll(Rule.EVADE_ROLL, 2, victim.side, victim.id, total(modifiers), modifiers)
        return Odds(_chance(shot.strike, target, total(modifiers), self._tie_hits), evasion)

    def harm(
        self, unit: Unit, damage: int, rule: Rule, source: str | None, part: PartId | None = None
    ) -> None:
        reduced = total(self.reduced(terms((Factor.BASE, damage)), unit))
        if (left := self._past_the_suit(unit, reduced, rule, source)) is None:
            return
        if part is None:
            armor.take_hit(self.play, unit, left, source, None)
        else:
            armor.damage_part(self.play, armor.Blow(unit.id, armor.or_torso(unit, part), left, source))

    def harm_unreduced(self, unit: Unit, damage: int, rule: Rule, source: str | None) -> None:
        if (left := self._past_the_suit(unit, damage, rule, source)) is not None:
            armor.pierce(self.play, armor.Blow(unit.id, TORSO, left, source), 0, rule)

    def heal(self, unit: Unit, amount: int) -> None:
        """ability.aid: the part that has lost the most armour, and is not wrecked, is mended."""
        lost = {
            p: unit.profile.parts[p].armor - state.armor
            for p, state in unit.parts.items()
            if not state.wrecked
        }
        part = max(lost, key=lost.__getitem__, default=TORSO)
        gained = max(0, min(amount, lost.get(part, 0)))
        self.play.emit(UnitHealed(unit.id, gained, part=part, armor=unit.parts[part].armor + gained))


def aim_modifier(play: Play, shot: Shot, aim: Aim, defender: Unit) -> int:
    """aim.part, aim.halved"""
    modifier = play.setup.part_of(defender.profile, armor.aimed_part(defender, aim)).aim
    if aim.weapon is not None:
        by_weight = _AIM_AT_WEAPON + divide(defender.weapons[aim.weapon].sheet.weight, 2)
        modifier += by_weight if play.setup.options.weapon_aim == "uncapped" else min(0, by_weight)
    is_halved = movement_penalty(play, defender) or is_own_doing(shot.spots, defender.id)
    return divide(modifier, 2) if is_halved else modifier


def contest(attack: Check, evasion: Check, *, tie_hits: bool) -> tuple[bool, Rule]:
    """Whether a successful attack roll hits, and the rule that says so."""
    if evasion.is_double_one:
        return False, Rule.EVADE_ROLL
    if attack.is_double_one:
        return True, Rule.ATTACK_CONTEST
    if not evasion.succeeded:
        return tie_hits or attack.margin > 0, Rule.ATTACK_FAILED_EVASION
    return attack.margin > evasion.margin, Rule.ATTACK_CONTEST


def damage_amount(strike: Strike, attack: Check, evasion: Check | None) -> Modifiers:
    """damage.amount: only an attacker's 1-1 can hit with the lower margin, and that counts 0."""
    power = strike.power or 0
    evaded_by = evasion.margin if evasion is not None and evasion.succeeded else 0
    return limited(
        terms((Factor.POWER, power), (Factor.MARGIN, max(0, attack.margin - evaded_by))), most=2 * power
    )


def _successes(strike: Strike, target: int) -> list[Check]:
    return [check for faces in _THROWS if can_hit(strike, check := Check(faces, target))]


@lru_cache(maxsize=4096)
def _chance(strike: Strike, attack_target: int, evasion_target: int, tie_hits: bool) -> Fraction:
    """The share of the 1,296 pairs of rolls that hit."""
    pairs = product(_successes(strike, attack_target), [Check(faces, evasion_target) for faces in _THROWS])
    hits = sum(contest(attack, evasion, tie_hits=tie_hits)[0] for attack, evasion in pairs)
    return Fraction(hits, len(_THROWS) ** 2)
