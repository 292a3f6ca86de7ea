"""Events of attacking and being hit. `source` is the unit that did the harm, if any did."""

from enum import StrEnum, auto

from msgspec import Struct

from domain.model.events.base import Event, UnitEvent
from domain.model.facts import Facts
from domain.model.rolls import Modifiers
from domain.model.rule_ids import Rule
from domain.model.setup.gear import EffectKind
from domain.model.setup.tables import Outcome, ResultText
from domain.model.vocabulary import Condition, PartId, Penalty, Point, Side, StandingOrder


class AttackMade(UnitEvent, frozen=True):
    """`ammo` and `energy` are what is left."""

    weapon: str
    rule: Rule
    targets: tuple[str, ...] = ()
    at: Point | None = None
    ammo: int | None = None
    energy: int | None = None


class AbilityUsed(UnitEvent, frozen=True):
    """`uses` is what is left of a consumable."""

    ability: str
    targets: tuple[str, ...] = ()
    at: Point | None = None
    uses: int | None = None


class MissilesFired(UnitEvent, frozen=True):
    target: str
    count: int
    missiles: int


class Adjudicated(UnitEvent, frozen=True):
    label: str
    took_action: bool


class SpSpent(UnitEvent, frozen=True):
    amount: int
    sp: int


class AttackMissed(UnitEvent, frozen=True):
    rule: Rule
    target: str | None = None


class AttackHit(UnitEvent, frozen=True):
    """`modifiers` add up to `damage`. A harmless attack has neither."""

    target: str
    rule: Rule
    damage: int | None = None
    modifiers: Modifiers = ()


class UnitDamaged(UnitEvent, frozen=True):
    """A machine has no `hp`, so its `damage` is only what its AT took."""

    damage: int
    hp: int | None
    rule: Rule
    suit_hp: int = 0
    source: str | None = None


class CarrierDamaged(Event, frozen=True):
    side: Side
    damage: int
    hp: int
    rule: Rule
    source: str | None = None


class PartStruck(UnitEvent, frozen=True):
    """`wrecked` is whether it already was. `lacking` is the part that was rolled, if the unit has none."""

    part: PartId
    weapon: str | None = None
    critical: bool = False
    wrecked: bool = False
    lacking: PartId | None = None


class DamageStopped(UnitEvent, frozen=True):
    part: PartId
    protection: int


class ArmorDamaged(UnitEvent, frozen=True):
    """`damage` got through the part's protection, and `armor` is what is left."""

    part: PartId
    damage: int
    armor: int
    rule: Rule
    source: str | None = None
    protection: int = 0


class DamageMultiplied(UnitEvent, frozen=True):
    """A critical made `before`, which had got through any `protection`, into `damage`."""

    part: PartId
    before: int
    times: int
    damage: int
    rule: Rule
    protection: int = 0


class ResultReferred(UnitEvent, frozen=True):
    """A table gave the organiser's own `text`, which is for the referee to apply."""

    part: PartId
    text: ResultText
    rule: Rule


class NothingSuffered(UnitEvent, frozen=True):
    """A critical or core table gave an `outcome` that changed nothing."""

    part: PartId
    outcome: Outcome
    rule: Rule


class WeaponDamaged(UnitEvent, frozen=True):
    weapon: str
    damage: int
    armor: int
    source: str | None = None


class WeaponBroken(UnitEvent, frozen=True):
    weapon: str
    rule: Rule


class PartWrecked(UnitEvent, frozen=True):
    part: PartId
    rule: Rule


class UnitKnockedOut(UnitEvent, frozen=True):
    rule: Rule
    source: str | None = None


class PenaltyApplied(UnitEvent, frozen=True):
    penalty: Penalty
    amount: int
    rule: Rule


class ConditionGained(UnitEvent, frozen=True):
    """`through` is the number of the last phase that it lasts, if time ends it."""

    condition: Condition
    rule: Rule
    through: int | None = None


class ConditionEnded(UnitEvent, frozen=True):
    condition: Condition
    rule: Rule


class RallyTried(UnitEvent, frozen=True):
    pass


class UnitHealed(UnitEvent, frozen=True):
    """The `hp`, or the `armor` of a `part`, that it has now."""

    amount: int
    hp: int | None = None
    part: PartId | None = None
    armor: int | None = None


class EffectIgnored(Event, frozen=True):
    side: Side
    effect: EffectKind


class MinefieldLaid(Event, frozen=True):
    side: Side
    at: Point | None


class ReactionKind(StrEnum):
    SUBSTITUTE = auto()
    COUNTER = auto()


class Reaction(Struct, frozen=True, omit_defaults=True, gc=False):
    """A pause for `units` to answer `attacker`. It keeps a salvo with its modifiers, or the tape's facts."""

    kind: ReactionKind
    side: Side
    units: tuple[str, ...]
    attacker: str
    missiles: int = 0
    facts: Facts | None = None
    modifiers: Modifiers = ()


class ReactionAwaited(Event, frozen=True):
    reaction: Reaction


class ReactionClosed(Event, frozen=True):
    pass


class UnitSubstituted(UnitEvent, frozen=True):
    pass


class StandingOrderSet(UnitEvent, frozen=True):
    order: StandingOrder
