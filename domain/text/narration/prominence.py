"""How a log is laid out: which lines tell the story, and which of those read on from the one before."""

from typing import Final

from domain.model.declarations import Attack, Decline
from domain.model.events import authorship, combat, match, movement
from domain.model.events.base import Event
from domain.model.rule_ids import Rule

_BOOKKEEPING: Final = frozenset(
    {
        authorship.KeyClaimed,
        authorship.LinkUsed,
        authorship.Signed,
        combat.RallyTried,
        combat.ReactionClosed,
        combat.SpSpent,
        combat.StandingOrderSet,
        match.ClockStarted,
        match.ClockStopped,
        match.DiceCommitted,
        match.DiceRevealed,
        match.LastTurnEnded,
        match.PlayerFinished,
        match.Redeclared,
        match.RollAwaited,
        match.ShareGiven,
        match.ShareSealed,
        match.SideReadied,
        match.TimersSet,
        movement.StepsStated,
        movement.UnitJoined,
    }
)
_ECHO_A_CORRECTION: Final = frozenset(
    {combat.ConditionEnded, combat.ConditionGained, combat.PartWrecked, movement.UnitPlaced}
)
_READ_ON: Final = frozenset(
    {
        combat.ArmorDamaged,
        combat.AttackHit,
        combat.AttackMissed,
        combat.CarrierDamaged,
        combat.ConditionGained,
        combat.DamageMultiplied,
        combat.DamageStopped,
        combat.EffectIgnored,
        combat.MinefieldLaid,
        combat.NothingSuffered,
        combat.PartStruck,
        combat.PartWrecked,
        combat.PenaltyApplied,
        combat.UnitDamaged,
        combat.UnitHealed,
        combat.WeaponBroken,
        combat.WeaponDamaged,
        movement.MoveLost,
    }
)
_ROLLS_THAT_READ_ON: Final = frozenset({Rule.ATTACK_ROLL, Rule.RATING_ROLL, Rule.CRITICAL_ROLL})


def is_prominent(event: Event) -> bool:
    """A declaration is bookkeeping, unless it says something that its consequences don't."""
    if isinstance(event, match.Declared):
        declaration = event.declaration
        return isinstance(declaration, Decline) or (isinstance(declaration, Attack) and bool(declaration.aim))
    if type(event) in _ECHO_A_CORRECTION:
        return rule_cited(event) not in (Rule.RULING_CORRECT, Rule.TAPE_FACTS)
    return type(event) not in _BOOKKEEPING


def reads_on(event: Event) -> bool:
    if isinstance(event, match.DiceRolled):
        return event.rule in _ROLLS_THAT_READ_ON
    return type(event) in _READ_ON


def rule_cited(event: Event) -> Rule | None:
    rule: Rule | None = getattr(event, "rule", None)
    return rule
