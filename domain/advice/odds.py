"""The checks that a legal declaration leads to, and their exact chances."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import product

from msgspec.structs import replace

from domain.advice.shapes import AimOdds, Chance, CheckOdds, Victim
from domain.advice.trial import Trial, admitted
from domain.model.declarations import Aim, Attack, Counter, Decline, FireMissile, Substitute, Use
from domain.model.events.combat import UnitSubstituted
from domain.model.refusal import Refusal
from domain.model.rolls import Check, Modifiers, Roll, total
from domain.model.rule_ids import Rule
from domain.model.spot import SpotRoll
from domain.model.state import Match
from domain.model.units import Unit
from domain.rules.carrier.missile import missile_target
from domain.rules.combat.abilities import planned_use
from domain.rules.combat.attack import planned_attack
from domain.rules.combat.choice import model_of
from domain.rules.combat.counter import planned_counter
from domain.rules.combat.firing import attack_target, takes_a_roll
from domain.rules.combat.opposed import aim_modifier
from domain.rules.combat.reach import require_aim
from domain.rules.combat.shot import Shot, can_hit
from domain.rules.combat.spot import spot_terms
from domain.rules.play import Play


def checks_of(match: Match, trial: Trial) -> tuple[CheckOdds, ...]:
    """`match` is as it stood before the trial."""
    declaration, roll, reaction = trial.declaration, trial.first_roll, match.game.reaction
    match declaration:
        case Attack() | Use() | Counter():
            play = admitted(match, declaration, trial.by)
            return tuple(_shot(play, shot) for shot in _shots(play, declaration) if takes_a_roll(shot))
        case FireMissile():
            carrier = trial.game.units[declaration.unit].side.enemy.carrier_id
            added = spot_terms(declaration.modifiers, SpotRoll.ATTACK, carrier)
            return _salvo(trial, declaration.unit, declaration.count, added)
        case Substitute() | Decline() if roll is not None and reaction is not None:
            return _salvo(trial, reaction.attacker, reaction.missiles, reaction.modifiers)
        case _:
            return () if roll is None or roll.target is None else (_lone_check(roll),)


def aims_of(match: Match, attack: Attack, by: str) -> tuple[AimOdds, ...]:
    """Every aim that a legal attack, so far unaimed, could take."""
    play = admitted(match, attack, by)
    model, victim = model_of(play), play.target(attack.named_targets[0])
    if not (model.has_arcs_and_parts and isinstance(victim, Unit)):
        return ()
    shot = planned_attack(play, attack)[1][0]
    unaimed = total(attack_target(play, shot))
    targets = {
        aim: unaimed + aim_modifier(play, shot, aim, victim) for aim in _legal_aims(play, shot, victim)
    }
    # Many aims share a target number.
    chances = {target: Chance.of(model.odds(shot, target, victim).chance) for target in {*targets.values()}}
    return tuple(AimOdds(aim, target, chances[target]) for aim, target in targets.items())


def _legal_aims(play: Play, shot: Shot, victim: Unit) -> Iterator[Aim]:
    for aim in (*(Aim(part=part) for part in victim.parts), *(Aim(weapon=held) for held in victim.weapons)):
        with suppress(Refusal):
            require_aim(play, shot, aim)
            yield aim


def _shots(play: Play, declaration: Attack | Use | Counter) -> list[Shot]:
    match declaration:
        case Attack():
            return planned_attack(play, declaration)[1]
        case Counter():
            return [planned_counter(play, declaration)[1]]
        case Use():
            shot = planned_use(play, declaration)[2]
            return [] if shot is None else [shot]


def _shot(play: Play, shot: Shot) -> CheckOdds:
    model, attacker, modifiers = model_of(play), shot.attacker, attack_target(play, shot)
    target = total(modifiers)
    odds = {victim.id: model.odds(shot, target, victim) for victim in shot.victims}
    return CheckOdds(
        Roll(model.attack_rule, model.attack_dice, attacker.side, attacker.id, target, modifiers),
        _chance(model.attack_dice, target, partial(can_hit, shot.strike)),
        tuple(Victim(victim, Chance.of(each.chance), each.evasion) for victim, each in odds.items()),
    )


def _salvo(trial: Trial, attacker: str, missiles: int, added: Modifiers) -> tuple[CheckOdds, ...]:
    """Until a unit has stepped in, the carrier is each missile's victim."""
    side, modifiers = trial.game.units[attacker].side, missile_target(trial, added)
    check = _lone_check(Roll(Rule.MISSILE_ROLL, 1, side, attacker, total(modifiers), modifiers))
    guards = [line.event.unit for line in trial.events if isinstance(line.event, UnitSubstituted)]
    victims = [*guards, *[side.enemy.carrier_id] * (missiles - len(guards))]
    return tuple(replace(check, victims=(Victim(victim, check.chance),)) for victim in victims)


def _lone_check(roll: Roll) -> CheckOdds:
    return CheckOdds(roll, _chance(roll.count, roll.target or 0, lambda check: check.succeeded))


def _chance(dice: int, target: int, succeeds: Callable[[Check], bool]) -> Chance:
    throws = product(range(1, 7), repeat=dice)
    return Chance.of(Fraction(sum(succeeds(Check(faces, target)) for faces in throws), 6**dice))
