"""The options of an action phase."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from domain.advice.adviser import Adviser
from domain.advice.ground import ground_for_area
from domain.advice.odds import aims_of
from domain.advice.outline import points_in
from domain.advice.shapes import Option, TargetChoice
from domain.model.declarations import Attack, FireMissile, HandOver, Rally, Resupply, Use
from domain.model.setup.gear import Strike
from domain.model.units import Target, Unit
from domain.model.vocabulary import Side
from domain.rules.board.choice import map_of
from domain.rules.board.questions import position

_MOST_NAMED: Final = 9


def action_options(adviser: Adviser, unit: Unit) -> Iterator[Option | None]:
    weapons = {key: held.sheet for key, held in unit.weapons.items()}
    unarmed = adviser.play.house.unarmed
    for key, weapon in (weapons | {unarmed.id: unarmed}).items():
        yield from _strikes(adviser, unit, Attack(unit.id, weapon=key), weapon)
    for key, ability in unit.abilities.items():
        if ability.sheet.strike is not None:
            yield from _strikes(adviser, unit, Use(unit.id, ability=key), ability.sheet.strike)
        elif ability.sheet.aid:
            for friend in _targets(adviser, unit.side):
                yield adviser.offer(Use(unit.id, ability=key, target=friend.id))
    for count in (1, 2):
        yield adviser.offer(FireMissile(unit.id, count=count))
    yield adviser.offer(Resupply(unit.id))
    yield adviser.offer(Rally(unit.id))
    for taker in adviser.game.standing(unit.side):
        yield from (adviser.offer(HandOver(unit.id, weapon=key, to=taker.id)) for key in weapons)


def _targets(adviser: Adviser, side: Side) -> list[Target]:
    return [*adviser.game.standing(side), *(c for c in adviser.game.carriers.values() if c.side is side)]


def _strikes(adviser: Adviser, unit: Unit, blank: Attack | Use, strike: Strike) -> Iterator[Option | None]:
    if strike.aims_at_point:
        yield from _at_points(adviser, unit, blank, strike)
        return
    offered = {
        enemy.id: option
        for enemy in _targets(adviser, unit.side.enemy)
        if (option := adviser.offer(replace(blank, target=enemy.id), strike=strike))
    }
    yield from (_with_aims(adviser, option) for option in offered.values())
    # On the tape, facts that bring more targets within reach would also move those already in it.
    as_recorded = tuple(enemy for enemy, option in offered.items() if option.declaration.facts is None)
    for among in filter(None, dict.fromkeys([as_recorded, tuple(offered)])):
        if strike.spray and (most := min(adviser.play.house.spray_targets, len(among))) > 1:
            yield _at_several(adviser, blank, strike, TargetChoice(among, 2, most, repeats=False))
        if isinstance(blank, Attack):
            twice = TargetChoice(among, 2, 2, repeats=True)
            yield _at_several(adviser, replace(blank, wide_view=True), strike, twice)


def _at_several(adviser: Adviser, blank: Attack | Use, strike: Strike, choice: TargetChoice) -> Option | None:
    first, *others = choice.among
    pairs = [replace(blank, targets=(first, second)) for second in others or [first]]
    option = adviser.offer(pairs[0], "targets", strike=strike, variants=pairs[1:] if adviser.on_tape else ())
    return option and replace(option, choose=choice)


def _with_aims(adviser: Adviser, option: Option) -> Option:
    if adviser.brief or not isinstance(option.declaration, Attack):
        return option
    aims = aims_of(adviser.match, option.declaration, adviser.by)
    return replace(option, aims=aims, vary=("aim",)) if aims else option


def _at_points(adviser: Adviser, unit: Unit, blank: Attack | Use, strike: Strike) -> Iterator[Option | None]:
    """One option centred on each enemy, with its odds, and a last one that brings the whole ground."""
    if adviser.on_tape:
        yield from _catching(adviser, unit, blank, strike)
        return
    board = map_of(adviser.play)
    centres = [board.nearest(position(unit), enemy) for enemy in _targets(adviser, unit.side.enemy)]
    yield from (adviser.offer(replace(blank, at=at), "at") for at in dict.fromkeys(centres))
    ground = ground_for_area(adviser.play, unit, strike)
    # The furthest point is the least likely to catch the unit itself.
    points = [each.at for each in ground.hexes] or points_in(ground.outlines, position(unit))[::-1]
    option = next(filter(None, (adviser.offer(replace(blank, at=at), "at") for at in points)), None)
    yield option if option is None or adviser.brief else replace(option, ground=ground)


def _catching(adviser: Adviser, unit: Unit, blank: Attack | Use, strike: Strike) -> Iterator[Option | None]:
    """The tape has no points, so an area is declared by whom it catches, friends included."""
    enemies = _targets(adviser, unit.side.enemy)
    if strike.needs_roll:
        yield from (adviser.offer(replace(blank, target=enemy.id), strike=strike) for enemy in enemies)
    everyone = tuple(target.id for target in (*enemies, *_targets(adviser, unit.side)))
    anyone = TargetChoice(everyone, 0, min(len(everyone), _MOST_NAMED), repeats=False)
    option = adviser.offer(blank, "targets", strike=strike)
    yield option and replace(option, choose=anyone)
