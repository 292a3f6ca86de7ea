"""One attack that has passed every check, and what a combat model must say about it."""

from abc import ABC, abstractmethod
from fractions import Fraction

from msgspec import Struct

from domain.model.declarations import Aim
from domain.model.rolls import Check, Factor, Modifiers, Roll, limited, modified
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Strike, Weapon
from domain.model.spot import SpotModifiers
from domain.model.units import Target, Unit
from domain.model.vocabulary import Condition, PartId, Penalty, Point
from domain.rules.board.choice import board_of
from domain.rules.board.levels import has_half_cover
from domain.rules.board.questions import Distance, Mark
from domain.rules.play import Play


class Shot(Struct, frozen=True):
    """One roll. `marks` are what it is aimed at, and `victims` all that it may hit."""

    attacker: Unit
    strike: Strike
    marks: tuple[Mark, ...]
    victims: tuple[Target, ...]
    at: Point | None = None
    aim: Aim | None = None
    spots: SpotModifiers = ()


class Odds(Struct, frozen=True):
    """A shot's chance against one victim, and the evasion roll that the victim would make."""

    chance: Fraction
    evasion: Roll | None = None


class CombatModel(ABC):
    attack_rule: Rule
    range_rule: Rule
    attack_dice: int
    has_arcs_and_parts: bool
    has_counter_fire: bool
    has_evasion: bool

    def __init__(self, play: Play) -> None:
        self.play = play

    @abstractmethod
    def bands(self, strike: Strike) -> tuple[int, ...]:
        """The upper limit of each of a strike's ranges, in millimetres. Nothing reaches beyond the last."""

    @abstractmethod
    def attack_target(self, shot: Shot, mark: Mark, distance: Distance) -> Modifiers:
        """What the attack roll needs against one mark."""

    @abstractmethod
    def odds(self, shot: Shot, target: int, victim: Target) -> Odds:
        """The exact chance that an attack roll against `target` hits a victim."""

    @abstractmethod
    def attack_unit(self, shot: Shot, attack: Check, defender: Unit) -> bool:
        """Carry a successful attack roll through to one unit, and say whether it hit."""

    @abstractmethod
    def damage_to_carrier(self, shot: Shot, attack: Check) -> Modifiers: ...

    @abstractmethod
    def harm(
        self, unit: Unit, damage: int, rule: Rule, source: str | None, part: PartId | None = None
    ) -> None:
        """Deal damage that no attack roll led to. The unit's defences count."""

    @abstractmethod
    def harm_unreduced(self, unit: Unit, damage: int, rule: Rule, source: str | None) -> None: ...

    @abstractmethod
    def heal(self, unit: Unit, amount: int) -> None: ...

    def hindrances(self, attacker: Unit, mark: Mark) -> list[tuple[Factor, int]]:
        """The modifiers to an attack that both models share."""
        house, board = self.play.house, board_of(self.play)
        covered = isinstance(mark, Unit) and board.is_in_water(mark) and has_half_cover(mark)
        return [
            (Factor.COVER, house.half_cover * covered),
            (Factor.TERRAIN, board.terrain_cover(mark) if isinstance(mark, Unit) else 0),
            (Factor.JAMMED, house.jammed * (Condition.JAMMED in attacker.conditions)),
            (Factor.CORE_DAMAGE, attacker.penalties.get(Penalty.ATTACK, 0)),
        ]

    def reduced(self, damage: Modifiers, unit: Unit) -> Modifiers:
        """rating.damage, ability.effects: what is left after armour, a machine body and Protection."""
        reduction = unit.profile.reduction + sum(ability.reduction for ability in unit.kept_abilities)
        protected = self.play.house.protected * (Condition.PROTECTED in unit.conditions)
        damage = modified(damage, (Factor.REDUCTION, -reduction), (Factor.PROTECTED, protected))
        return limited(damage, least=0)


def can_hit(strike: Strike, attack: Check) -> bool:
    return attack.succeeded and not misfired(strike, attack)


def misfired(strike: Strike, attack: Check) -> bool:
    """resupply.excluded: a weapon that can misfire does so on the worst roll."""
    return isinstance(strike, Weapon) and strike.misfires and attack.is_worst
