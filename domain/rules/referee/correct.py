"""A referee's corrections to the game (ruling.correct)."""

from domain.model import corrections as fix
from domain.model.causes import Cause
from domain.model.events.combat import ConditionEnded, PenaltyApplied, UnitKnockedOut
from domain.model.events.match import Corrected
from domain.model.events.movement import UnitPlaced, UnitReturned
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Unit
from domain.model.vocabulary import Condition, Penalty
from domain.rules.board.choice import board_of, sea_of
from domain.rules.carrier.resupply import interrupt_resupply
from domain.rules.carrier.sail import clear_the_hull
from domain.rules.combat import armor
from domain.rules.combat.conditions import impose
from domain.rules.play import Play
from domain.rules.referee.roster import add_unit, check_roster_change

_RULE = Rule.RULING_CORRECT


def correct(play: Play, correction: fix.Correction, replaces: int | None = None) -> None:
    corrected = Corrected(correction, replaces)
    match correction:
        case fix.SetUnit():
            _set_unit(play, correction, corrected)
        case fix.SetPart():
            _set_part(play, correction, corrected)
        case fix.SetWeapon():
            _set_weapon(play, correction, corrected)
        case fix.SetCondition():
            _set_condition(play, correction, corrected)
        case fix.ClearResult():
            _clear_result(play, correction, corrected)
        case fix.SetPlace() | fix.Overboard():
            _set_place(play, correction, corrected)
        case fix.SetCarrier():
            _set_carrier(play, correction, corrected)
        case fix.AddUnit():
            add_unit(play, correction, corrected)
        case _:
            check_roster_change(play, correction)
            play.emit(corrected)
    interrupt_resupply(play)


def _require_at_most(value: int | None, most: int | None, field: str, owner: str) -> None:
    if value is not None and most is None:
        raise Refusal(_RULE, Cause.HAS_NO_SUCH_NUMBER, target=owner, field=field)
    if value is not None and most is not None and value > most:
        raise Refusal(_RULE, Cause.ABOVE_ITS_MAXIMUM, target=owner, field=field, most=most)


def _set_unit(play: Play, correction: fix.SetUnit, corrected: Corrected) -> None:
    before = play.any_unit(correction.unit, _RULE)
    _require_at_most(correction.hp, before.profile.hp, "hp", before.id)
    _require_at_most(correction.suit_hp, before.profile.suit_hp, "suit_hp", before.id)
    _require_at_most(correction.missiles, before.profile.missiles, "missiles", before.id)
    play.emit(corrected)
    mended = bool(correction.hp) and before.hp == 0 and not correction.out
    _judge_life(play, before, asked_back=correction.out is False, mended=mended)


def _set_part(play: Play, correction: fix.SetPart, corrected: Corrected) -> None:
    before, part = play.any_unit(correction.unit, _RULE), correction.part
    if part not in before.parts:
        raise Refusal(_RULE, Cause.NO_SUCH_PART, unit=before.id, part=part)
    was_wrecked = before.parts[part].wrecked
    wrecked = was_wrecked if correction.wrecked is None else correction.wrecked
    _require_at_most(correction.armor, 0 if wrecked else before.profile.parts[part].armor, "armor", before.id)
    play.emit(corrected)
    if wrecked and not was_wrecked:
        armor.wreck(play, armor.Blow(before.id, part, 0, None), _RULE)
    sheet, mended = play.setup.part_of(before.profile, part), was_wrecked and not wrecked
    for result in sheet.wrecked if mended else ():
        if result.outcome.is_penalty:
            play.emit(PenaltyApplied(before.id, Penalty(result.outcome), -result.amount, _RULE))
    _judge_life(play, before, asked_back=False, mended=mended and sheet.is_vital)


def _judge_life(play: Play, before: Unit, *, asked_back: bool, mended: bool) -> None:
    """A unit is out if its numbers say so, and comes back when what put it out is undone."""
    unit = play.game.units[before.id]
    wrecks = (play.setup.part_of(unit.profile, part) for part, state in unit.parts.items() if state.wrecked)
    is_dead = unit.hp == 0 or any(part.is_vital for part in wrecks)
    if is_dead and asked_back:
        raise Refusal(_RULE, Cause.CANNOT_COME_BACK, unit=unit.id)
    if is_dead and not unit.out:
        play.emit(UnitKnockedOut(unit.id, _RULE))
    if before.out and not is_dead and (asked_back or mended):
        play.emit(UnitReturned(unit.id, board_of(play).room_for(unit)))


def _set_weapon(play: Play, correction: fix.SetWeapon, corrected: Corrected) -> None:
    unit = play.any_unit(correction.unit, _RULE)
    held = unit.weapons.get(correction.weapon)
    if held is None:
        raise Refusal(_RULE, Cause.NO_SUCH_WEAPON, unit=unit.id, weapon=correction.weapon)
    _require_at_most(correction.ammo, held.sheet.ammo, "ammo", unit.id)
    _require_at_most(correction.energy, held.sheet.energy, "energy", unit.id)
    play.emit(corrected)


def _set_condition(play: Play, correction: fix.SetCondition, corrected: Corrected) -> None:
    unit = play.unit(correction.unit)
    if correction.condition is Condition.RESUPPLYING and correction.present and unit.deck is not unit.side:
        raise Refusal(Rule.RESUPPLY_DECLARE, Cause.NOT_ABOARD, unit=unit.id)
    play.emit(corrected)
    if correction.present:
        impose(play, unit.id, correction.condition, _RULE)
    elif correction.condition in unit.conditions:
        play.emit(ConditionEnded(unit.id, correction.condition, _RULE))


def _clear_result(play: Play, correction: fix.ClearResult, corrected: Corrected) -> None:
    """table.results"""
    unit = play.any_unit(correction.unit, _RULE)
    if not any(correction.text in (None, text) for text in unit.referred):
        raise Refusal(Rule.TABLE_RESULTS, Cause.NOTHING_TO_CLEAR, unit=unit.id)
    play.emit(corrected)


def _set_place(play: Play, correction: fix.SetPlace | fix.Overboard, corrected: Corrected) -> None:
    unit = play.unit(correction.unit)
    if isinstance(correction, fix.Overboard):
        place, rule = sea_of(play).overboard(unit), Rule.CARRIER_DECK
    else:
        place, rule = board_of(play).corrected_place(unit, correction), _RULE
    play.emit(corrected)
    play.emit(UnitPlaced(unit.id, place, rule))


def _set_carrier(play: Play, correction: fix.SetCarrier, corrected: Corrected) -> None:
    sea = sea_of(play)
    carrier = play.game.carriers[correction.side]
    _require_at_most(correction.hp, play.setup.carriers[carrier.side].hp, "hp", carrier.id)
    moves = correction.at is not None or correction.facing is not None
    facing = carrier.facing if correction.facing is None else correction.facing
    passengers = sea.reberthed(carrier, correction.at, facing) if moves else {}
    play.emit(corrected)
    for unit, place in passengers.items():
        play.emit(UnitPlaced(unit, place, Rule.CARRIER_DECK))
    clear_the_hull(play, carrier.side)
