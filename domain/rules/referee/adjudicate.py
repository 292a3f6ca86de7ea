"""An action that no rule covers, as the referee calls it (referee.adjudicate)."""

from domain.model.causes import Cause
from domain.model.declarations import Adjudicate, Award
from domain.model.events.combat import Adjudicated
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.model.vocabulary import STOCK_PARTS
from domain.rules.combat.effects import apply_effects, harm
from domain.rules.combat.firing import spend_sp
from domain.rules.play import Play
from domain.rules.turn.permission import free_to_act, require_referee


def adjudicate(play: Play, declaration: Adjudicate) -> None:
    rule = Rule.REFEREE_ADJUDICATE
    require_referee(play)
    unit = free_to_act(play, declaration.unit) if declaration.takes_action else play.unit(declaration.unit)
    for award in declaration.effects:
        _require_a_known_part(play, award)
    play.emit(Adjudicated(unit.id, declaration.label, declaration.takes_action))
    spend_sp(play, unit, declaration.sp, rule)

    count = len(declaration.dice) if declaration.rolls is None else declaration.rolls
    rolled = play.roll(rule, count, unit.side, unit.id) if count else 0
    for award in declaration.effects:
        damage = rolled if award.damage == "rolled" else award.damage
        if damage and not play.is_out(award.target):
            harm(play, award.target, damage, rule, unit.id, award.part)
        apply_effects(play, award.effects, award.target, unit)


def _require_a_known_part(play: Play, award: Award) -> None:
    """A part that the target only lacks is its torso, but one that is misspelt must not be."""
    target = play.target(award.target)
    body = target.profile.body if isinstance(target, Unit) else None
    if award.part not in (STOCK_PARTS if body is None else body.part_ids):
        raise Refusal(Rule.REFEREE_ADJUDICATE, Cause.NO_SUCH_PART, unit=target.id, part=award.part)
