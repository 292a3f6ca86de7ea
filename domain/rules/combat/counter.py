"""Counter-fire (rating.counter)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Counter
from domain.model.events.combat import Reaction, ReactionAwaited, ReactionKind
from domain.model.facts import Facts
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Weapon
from domain.model.spot import SpotModifiers
from domain.model.units import Unit
from domain.model.vocabulary import StandingOrder
from domain.rules.combat.choice import model_of
from domain.rules.combat.firing import fire, loaded_weapon, with_modifiers
from domain.rules.combat.reach import line_up
from domain.rules.combat.reaction import awaited, require_asked, strike_off
from domain.rules.combat.shot import Shot
from domain.rules.combat.spot import for_counter_fire
from domain.rules.play import Play


def offer_counter_fire(play: Play, attacker: str, shot_at: list[str], spots: SpotModifiers) -> None:
    """Those with a standing order answer at once. If any others can, the match waits for them."""
    if not model_of(play).has_counter_fire:
        return
    side = play.game.units[attacker].side.enemy

    def under_order(order: StandingOrder) -> list[Unit]:
        return [u for u in play.game.standing(side) if u.id in shot_at and u.standing_order is order]

    for sworn in under_order(StandingOrder.ALWAYS):
        if (answer := _first_answer(play, play.game.units[sworn.id], attacker)) is not None:
            weapon, shot = answer
            fire(play, replace(shot, spots=for_counter_fire(spots, sworn.id)), weapon, Rule.RATING_COUNTER)
    asked = [unit.id for unit in under_order(StandingOrder.ASK) if _first_answer(play, unit, attacker)]
    if asked:
        reaction = Reaction(ReactionKind.COUNTER, side, tuple(asked), attacker, facts=_line_of_fire(play))
        play.emit(ReactionAwaited(reaction))


def answering_at_once(play: Play, attacker: Unit, shots: Iterable[Shot]) -> Iterator[str]:
    """Those whose standing order will return these shots, if they are still able."""
    for shot in shots if model_of(play).has_counter_fire else ():
        for unit in play.game.standing(attacker.side.enemy):
            is_sworn = unit.standing_order is StandingOrder.ALWAYS and not shot.strike.melee
            if is_sworn and unit in shot.victims and _first_answer(play, unit, attacker.id):
                yield unit.id


def counter(play: Play, declaration: Counter) -> None:
    reaction = awaited(play, ReactionKind.COUNTER)
    weapon, shot = planned_counter(play, declaration)
    fire(play, shot, weapon, Rule.RATING_COUNTER)
    strike_off(play, reaction, reaction.units if play.is_out(reaction.attacker) else [declaration.unit])


def planned_counter(play: Play, declaration: Counter) -> tuple[Weapon, Shot]:
    reaction = awaited(play, ReactionKind.COUNTER)
    require_asked(play, reaction, declaration.unit)
    unit = play.unit(declaration.unit)
    if declaration.weapon is None:
        answer = _first_answer(play, unit, reaction.attacker)
    else:
        answer = _answer(play, unit, declaration.weapon, reaction.attacker)
    if answer is None:
        raise Refusal(Rule.RATING_COUNTER, Cause.NO_COUNTER_WEAPON, unit=unit.id)
    weapon, shot = answer
    return weapon, with_modifiers(play, declaration.modifiers, shot)[0]


def _answer(play: Play, unit: Unit, weapon_id: str, attacker: str) -> tuple[Weapon, Shot]:
    weapon = loaded_weapon(play, unit, weapon_id)
    if not weapon.counter:
        raise Refusal(Rule.RATING_COUNTER, Cause.NOT_A_COUNTER_WEAPON, unit=unit.id, weapon=weapon_id)
    return weapon, line_up(play, unit, weapon, (attacker,), None)


def _first_answer(play: Play, unit: Unit, attacker: str) -> tuple[Weapon, Shot] | None:
    if unit.out or unit.is_down or unit.id in play.phase.fired:
        return None
    for weapon_id, held in unit.weapons.items():
        if held.sheet.counter:
            try:
                return _answer(play.aside(), unit, weapon_id, attacker)
            except Refusal:
                continue
    return None


def _line_of_fire(play: Play) -> Facts | None:
    """On the tape board, the facts of the attack that hold for the return shot too."""
    facts = None if play.declaration is None else play.declaration.facts
    if facts is None:
        return None
    return Facts(
        distance=facts.distance, band=facts.band, hull_between=facts.hull_between, in_melee=facts.in_melee
    )
