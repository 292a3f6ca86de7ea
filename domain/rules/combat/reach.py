"""Whether a shot can be made, and whom it may hit. Nothing here rolls a die."""

from domain.model.causes import Cause
from domain.model.declarations import Aim
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Strike
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Condition, Level, Point
from domain.rules.board.choice import board_of
from domain.rules.board.questions import Mark, id_of
from domain.rules.combat.choice import model_of
from domain.rules.combat.shot import Shot
from domain.rules.play import Play


def line_up(
    play: Play,
    attacker: Unit,
    strike: Strike,
    targets: tuple[str, ...],
    at: Point | None,
    aim: Aim | None = None,
) -> Shot:
    if Condition.DEMORALISED in attacker.conditions:
        play.forbid(Rule.MORALE_RALLY, Cause.IS_DEMORALISED, unit=attacker.id)
    if strike.aims_at_point:
        shot = _at_point(play, attacker, strike, targets, at)
    else:
        shot = _at_targets(play, attacker, strike, targets, at, aim)
    if aim is not None:
        require_aim(play, shot, aim)
    for mark in shot.marks:
        _require_reach(play, attacker, strike, mark)
    _require_melee_allows(play, shot)
    return shot


def _at_point(play: Play, attacker: Unit, strike: Strike, targets: tuple[str, ...], at: Point | None) -> Shot:
    """attack.area, carrier.no-placement"""
    board = board_of(play)
    if targets and board.has_points:
        raise Refusal(Rule.ATTACK_AREA, Cause.NEEDS_A_POINT)
    if strike.lays_mines and not play.setup.at_sea:
        raise Refusal(Rule.MINES_LAY, Cause.NO_WATER)
    at = board.point(at)
    if strike.placed and (side := board.deck_at(at)) is not None:
        play.forbid(Rule.CARRIER_NO_PLACEMENT, Cause.PLACED_ON_A_HULL, side=side)
    caught = board.in_area(at, STEP * strike.area) if strike.needs_roll else []
    victims = sorted((t for t in caught if _level_fault(attacker, strike, t) is None), key=lambda t: t.id)
    return Shot(attacker, strike, (at,), tuple(victims), at)


def _at_targets(
    play: Play, attacker: Unit, strike: Strike, targets: tuple[str, ...], at: Point | None, aim: Aim | None
) -> Shot:
    """carrier.target, attack.spread"""
    most = play.house.spray_targets if strike.spray else 1
    if at is not None or not targets:
        raise Refusal(Rule.ATTACK_ENEMY, Cause.NEEDS_A_TARGET)
    if len(targets) > most:
        raise Refusal(Rule.CARRIER_TARGET, Cause.TOO_MANY_TARGETS, count=len(targets), most=most)
    if len(set(targets)) < len(targets):
        raise Refusal(Rule.CARRIER_TARGET, Cause.TARGET_REPEATED)
    marks = tuple([play.target(target) for target in targets])
    for mark in marks:
        if mark.side is attacker.side:
            play.forbid(Rule.ATTACK_ENEMY, Cause.NOT_AN_ENEMY, unit=attacker.id, target=mark.id)
    victims = marks
    if strike.piercing and len(marks) == 1:
        victims = tuple(sorted((*marks, *_pierced(play, attacker, strike, marks[0])), key=lambda t: t.id))
    return Shot(attacker, strike, marks, victims, None, aim)


def _pierced(play: Play, attacker: Unit, strike: Strike, mark: Target) -> list[Target]:
    """fire.reach: a piercing weapon attacks all on its line that it could have been aimed at."""
    board = board_of(play)
    return [
        other
        for other in board.in_line(attacker, mark, model_of(play).bands(strike)[-1])
        if _level_fault(attacker, strike, other) is None and not board.is_screened(attacker, other)
    ]


def require_aim(play: Play, shot: Shot, aim: Aim) -> None:
    """aim.part"""
    if len(shot.victims) != 1 or shot.strike.aims_at_point:
        raise Refusal(Rule.ATTACK_AREA, Cause.AIM_AT_SEVERAL)
    target = shot.victims[0]
    if not model_of(play).has_arcs_and_parts or isinstance(target, Carrier):
        raise Refusal(Rule.AIM_PART, Cause.HAS_NO_PARTS, target=target.id)
    if (aim.part is None) == (aim.weapon is None):
        raise Refusal(Rule.AIM_PART, Cause.AIM_AT_ONE_THING)
    if aim.part is not None and (aim.part not in target.parts or target.parts[aim.part].wrecked):
        raise Refusal(Rule.AIM_PART, Cause.NO_SUCH_PART, unit=target.id, part=aim.part)
    if aim.weapon is not None and not (aim.weapon in target.weapons and target.weapons[aim.weapon].works):
        raise Refusal(Rule.AIM_PART, Cause.NO_SUCH_WEAPON, unit=target.id, weapon=aim.weapon)


def _require_reach(play: Play, attacker: Unit, strike: Strike, mark: Mark) -> None:
    """fire.reach, weapon.arc, and the range of each combat model."""
    board, model = board_of(play), model_of(play)
    unit, target = attacker.id, id_of(mark)
    if (fault := _level_fault(attacker, strike, mark)) is not None:
        play.forbid(Rule.FIRE_REACH, fault, unit=unit, target=target)
    board.require_within(model.range_rule, attacker, mark, *model.bands(strike))
    if model.has_arcs_and_parts and not board.in_arc(attacker, mark, strike.mount, strike.arc):
        play.forbid(Rule.WEAPON_ARC, Cause.OUT_OF_ARC, unit=unit, target=target)
    if not strike.indirect:
        board.require_clear_line(attacker, mark)


def _level_fault(attacker: Unit, strike: Strike, mark: Mark) -> Cause | None:
    level = mark.level if isinstance(mark, Unit) else Level.SURFACE
    if attacker.level is Level.AIR and not strike.air_usable:
        return Cause.NOT_AIR_USABLE
    if level is Level.AIR and attacker.level is not Level.AIR and not strike.anti_air:
        return Cause.NOT_ANTI_AIR
    if Level.UNDERWATER in (attacker.level, level) and not strike.underwater:
        return Cause.NOT_FOR_UNDERWATER
    return None


def _require_melee_allows(play: Play, shot: Shot) -> None:
    """melee.zone: a melee is closed, both to those within it and to those outside."""
    board, attacker, strike = board_of(play), shot.attacker, shot.strike
    if not board.in_melee(attacker):
        for victim in shot.victims:
            if isinstance(victim, Unit) and board.in_melee(victim):
                play.forbid(Rule.MELEE_ZONE, Cause.INTO_A_MELEE, unit=attacker.id, target=victim.id)
        return
    if not (strike.melee or strike.melee_capable):
        play.forbid(Rule.MELEE_ZONE, Cause.NOT_MELEE_CAPABLE, unit=attacker.id)
    for victim in shot.victims:
        if not (isinstance(victim, Unit) and board.in_melee_with(attacker, victim)):
            play.forbid(Rule.MELEE_ZONE, Cause.OUT_OF_THE_MELEE, unit=attacker.id, target=victim.id)
