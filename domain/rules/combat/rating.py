"""Rating combat: one die at or under the weapon's rating hits, and its face is the damage."""

from fractions import Fraction

from domain.model.events.combat import AttackHit, UnitDamaged, UnitHealed, UnitKnockedOut
from domain.model.rolls import Check, Factor, Modifiers, limited, terms, total
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Strike
from domain.model.spot import SpotRoll
from domain.model.units import Target, Unit
from domain.model.vocabulary import PartId
from domain.rules.board.questions import Distance, Mark, id_of
from domain.rules.combat.shot import CombatModel, Odds, Shot, can_hit
from domain.rules.combat.spot import spot_terms


class RatingCombat(CombatModel):
    attack_rule = Rule.RATING_ROLL
    range_rule = Rule.RATING_MODIFIERS
    attack_dice = 1
    has_arcs_and_parts = False
    has_counter_fire = True
    has_evasion = False

    def bands(self, strike: Strike) -> tuple[int, ...]:
        return (self.play.house.melee_reach,) if strike.melee or strike.range_mm is None else strike.range_mm

    def attack_target(self, shot: Shot, mark: Mark, distance: Distance) -> Modifiers:
        """rating.modifiers"""
        house = self.play.house
        beyond_effective = not distance.is_within(self.bands(shot.strike)[0])
        modifiers = terms(
            (Factor.RATING, shot.strike.rating or 0),
            (Factor.LONG_RANGE, house.long_range * beyond_effective),
            *self.hindrances(shot.attacker, mark),
        ) + spot_terms(shot.spots, SpotRoll.ATTACK, id_of(mark))
        return limited(modifiers, least=house.least_rating, most=house.most_rating)

    def odds(self, shot: Shot, target: int, victim: Target) -> Odds:
        return Odds(Fraction(sum(can_hit(shot.strike, Check((face,), target)) for face in range(1, 7)), 6))

    def attack_unit(self, shot: Shot, attack: Check, defender: Unit) -> bool:
        """rating.damage"""
        attacker = shot.attacker.id
        if shot.strike.harmless:
            self.play.emit(AttackHit(attacker, defender.id, Rule.RATING_ROLL))
            return True
        damage = self.reduced(self.damage_to_carrier(shot, attack), defender)
        self.play.emit(AttackHit(attacker, defender.id, Rule.RATING_DAMAGE, total(damage), damage))
        self.harm_unreduced(defender, total(damage), Rule.RATING_DAMAGE, attacker)
        return True

    def damage_to_carrier(self, shot: Shot, attack: Check) -> Modifiers:
        return limited(terms((Factor.FACE, attack.faces[0]), (Factor.BONUS, shot.strike.bonus)), least=0)

    def harm(
        self, unit: Unit, damage: int, rule: Rule, source: str | None, part: PartId | None = None
    ) -> None:
        self.harm_unreduced(unit, total(self.reduced(terms((Factor.BASE, damage)), unit)), rule, source)

    def harm_unreduced(self, unit: Unit, damage: int, rule: Rule, source: str | None) -> None:
        """rating.unit: an AT's HP is lost before its pilot's."""
        absorbed = min(damage, unit.suit_hp)
        hp = max(0, (unit.hp or 0) - (damage - absorbed))
        self.play.emit(UnitDamaged(unit.id, damage, hp, rule, unit.suit_hp - absorbed, source))
        if hp == 0:
            self.play.emit(UnitKnockedOut(unit.id, Rule.RATING_UNIT, source))

    def heal(self, unit: Unit, amount: int) -> None:
        hp = unit.hp or 0
        gained = max(0, min(amount, (unit.profile.hp or 0) - hp))
        self.play.emit(UnitHealed(unit.id, gained, hp=hp + gained))
