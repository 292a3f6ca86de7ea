"""The melees that the tape board keeps from one declaration to the next (tape.facts)."""

from collections.abc import Iterable

from domain.model.causes import Cause
from domain.model.events.movement import MeleeStated
from domain.model.facts import Facts
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.state import Game
from domain.model.units import Unit
from domain.model.vocabulary import Level, Place
from domain.rules.board.levels import require_able
from domain.rules.board.statement import Statement
from domain.rules.play import Play


def keeps_melee(play: Play) -> bool:
    return not play.setup.on_hexes and play.behaviours.tape_keeps_melee


def keep(play: Play, unit: str, foes: Iterable[str]) -> None:
    stated = tuple(dict.fromkeys(foes))
    if keeps_melee(play) and set(stated) != set(play.game.foes_of(unit)):
        play.emit(MeleeStated(unit, stated))


def take_melee_facts(stated: Statement, before: Game) -> None:
    """`before` is the game as it stood until the facts put any unit at another level."""
    play = stated.play
    if not keeps_melee(play) or play.declaration is None:
        return
    own = play.declaration.facts or Facts()
    _restore_those_at_one_level(play, before)
    if own.target_in_melee is False:
        for target in stated.named_units:
            keep(play, target.id, ())
    if stated.subject is None:
        return
    unit = play.unit(stated.subject)
    for other in own.engages:
        if play.unit(other).side is unit.side:
            raise Refusal(Rule.TAPE_FACTS, Cause.NOT_AN_ENEMY, unit=unit.id, target=other)
    foes = [] if own.in_melee is False else play.game.foes_of(unit.id)
    targets = [target.id for target in stated.enemy_targets(unit)]
    if own.in_melee:
        foes += targets
    elif len(targets) == 1 and stated.is_beyond_arms_length:
        foes = [foe for foe in foes if foe not in targets]
    elif len(targets) == 1 and own.target_in_melee is not False:
        foes += [foe.id for foe in stated.foes_at_hand(unit)]
    engages_now = () if stated.is_on_its_way else _engaged_at(play, unit.level, own.engages)
    keep(play, unit.id, (*foes, *engages_now))


def _restore_those_at_one_level(play: Play, before: Game) -> None:
    """A stated level only mends the record, so two that it leaves at one level are still in melee."""
    units = play.game.units
    for unit, foe in before.melees:
        if (units[unit].level, units[unit].deck) == (units[foe].level, units[foe].deck):
            keep(play, unit, (*play.game.foes_of(unit), foe))


def foes_after_move(stated: Statement, unit: Unit, to: Place) -> tuple[str, ...]:
    """A unit that is stated to go nowhere, such as one that only turns, stays in its melee."""
    facts = stated.facts
    stays = to == unit.place and 0 in (facts.distance, facts.steps) and not (facts.distance or facts.steps)
    kept = stated.play.game.foes_of(unit.id) if stays and not facts.in_melee else ()
    return (*kept, *_engaged_at(stated.play, to.level, facts.engages))


def _engaged_at(play: Play, level: Level, foes: tuple[str, ...]) -> tuple[str, ...]:
    """The record may be behind on where a foe is, but not on where it could be."""
    if keeps_melee(play):
        for foe in map(play.unit, foes):
            if foe.level is not level:
                require_able(play, foe, level)
    return foes
