"""The options of a movement phase: moves, automatic landings, sailing and the catapult."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, product
from typing import Final, Literal

from msgspec.structs import replace

from domain.advice.adviser import Adviser
from domain.advice.catapult import catapult_point
from domain.advice.ground import ground_for_landing, ground_for_move
from domain.advice.outline import points_in
from domain.advice.shapes import Ground, Hex, Option, SailingCourse
from domain.advice.trial import Trial, tried
from domain.geometry.plane import bearing, squared_distance
from domain.model.causes import Cause
from domain.model.declarations import AimCatapult, AutoLand, Leg, Move, Sail
from domain.model.facts import Facts
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import STEP, Level, Point
from domain.rules.board.questions import position
from domain.rules.carrier.launch import WIDEST_ANGLE
from domain.rules.carrier.sail import SAILING_ALLOWANCE

_ALOFT_OR_BELOW: Final[tuple[Literal["air", "underwater"], ...]] = ("air", "underwater")
_NOT_HERE: Final = (Cause.PLACE_TAKEN, Cause.NO_DECK_THERE, Cause.THROUGH_A_HULL, Cause.CARRIER_IS_SUNK)
_MOST_STEPS: Final = 99
_PIVOT_GAP: Final = 15


def move_options(adviser: Adviser, unit: Unit) -> Iterator[Option | None]:
    for way, boost in product(_ways(adviser, unit), (False, True)):
        move = replace(way, boost=boost)
        yield _on_tape(adviser, move) if adviser.on_tape else _on_a_map(adviser, unit, move)
    yield _landing(adviser, unit)


def _ways(adviser: Adviser, unit: Unit) -> list[Move]:
    """A map tells water from deck by itself, so there one move with no `level` covers both."""
    grounded = unit.level in (Level.SURFACE, Level.DECK)
    grounds = [None, *(level for level in (Level.SURFACE, Level.DECK) if level is not unit.level)]
    ends = grounds[:1] if grounded and not adviser.on_tape else grounds
    ways = [Move(unit.id, level=level) for level in ends]
    if grounded:
        ways += [Move(unit.id, level=Level(through)) for through in _ALOFT_OR_BELOW]
        ways += [Move(unit.id, level=level, via=through) for through in _ALOFT_OR_BELOW for level in ends]
    return ways


def _on_tape(adviser: Adviser, move: Move) -> Option | None:
    if (option := adviser.offer(move)) is None:
        return None
    facts = option.declaration.facts or Facts()

    def too_far(steps: int) -> bool:
        return adviser.refusal(replace(move, facts=replace(facts, steps=steps))) is not None

    return replace(option, most_steps=bisect_left(range(1, _MOST_STEPS + 1), True, key=too_far))


def _on_a_map(adviser: Adviser, unit: Unit, move: Move) -> Option | None:
    """The declaration is for the spot where the unit stands or, if it can't end there, one nearby."""
    refusal = adviser.refusal(move)
    if refusal is not None and refusal.cause not in _NOT_HERE:
        return None
    if refusal is None and adviser.brief:
        return adviser.offer(move, "path", "facing")
    ground = ground_for_move(adviser.play, unit, move)
    paths = [(), *((point,) for point in points_in(ground.outlines, position(unit)))]
    paths += [each.path for each in ground.hexes if each.path]
    return _first(adviser, unit, [replace(move, path=path) for path in paths], ground, "path", "facing")


def _landing(adviser: Adviser, unit: Unit) -> Option | None:
    if adviser.on_tape:
        return adviser.offer(AutoLand(unit.id))
    if unit.level is not Level.AIR or not adviser.play.setup.at_sea:
        return None
    ground = ground_for_landing(adviser.play, unit)
    centre = position(adviser.game.carriers[unit.side])
    spots = [each.at for each in ground.hexes] or points_in(ground.outlines, centre)
    return _first(adviser, unit, [AutoLand(unit.id, at=spot) for spot in spots], ground, "at")


def _first(
    adviser: Adviser, unit: Unit, tries: list[Move] | list[AutoLand], ground: Ground, *vary: str
) -> Option | None:
    option = next(filter(None, (adviser.offer(declaration, *vary) for declaration in tries)), None)
    if option is None or adviser.brief:
        return option
    catapult = catapult_point(adviser.match, unit, tries[0], ground, adviser.by)
    return replace(option, ground=ground, catapult=catapult)


def carrier_options(adviser: Adviser, carrier: Carrier) -> Iterator[Option | None]:
    sail = adviser.offer(Sail(side=carrier.side), "legs")
    if sail is not None and not (adviser.brief or adviser.on_tape):
        courses = tuple(_courses(adviser, carrier))
        ground = _ends(courses) if adviser.play.setup.on_hexes else _round(position(carrier), courses)
        sail = replace(sail, courses=courses, ground=ground)
    yield sail
    aim = adviser.offer(AimCatapult(side=carrier.side, angle=adviser.play.phase.catapult_angle), "angle")
    yield aim and replace(aim, angles=(-WIDEST_ANGLE, WIDEST_ANGLE))


def _courses(adviser: Adviser, carrier: Carrier) -> Iterator[SailingCourse]:
    """After each pivot of up to half a turn: stopping there, and going as far ahead or astern as it can."""
    yield from _onward(adviser, carrier, ())
    gap = 60 if adviser.play.setup.on_hexes else _PIVOT_GAP
    for turn in (1, -1):
        for degrees in range(gap, 181, gap):
            pivot = _course(adviser, carrier, (Leg(pivot=turn * degrees),))
            if pivot is None:
                break
            yield pivot
            yield from _onward(adviser, carrier, pivot.legs)


def _onward(adviser: Adviser, carrier: Carrier, legs: tuple[Leg, ...]) -> Iterator[SailingCourse]:
    """On the table a page can shorten a leg, so the longest is enough. On hexes each is listed."""
    on_hexes = adviser.play.setup.on_hexes
    lengths = range(SAILING_ALLOWANCE // STEP, 0, -1) if on_hexes else range(SAILING_ALLOWANCE, 0, -STEP // 2)
    for lasts in ([Leg(ahead=length) for length in lengths], [Leg(astern=length) for length in lengths]):
        courses = filter(None, (_course(adviser, carrier, (*legs, last)) for last in lasts))
        yield from islice(courses, None if on_hexes else 1)


def _course(adviser: Adviser, carrier: Carrier, legs: tuple[Leg, ...]) -> SailingCourse | None:
    trial = tried(adviser.match, Sail(side=carrier.side, legs=legs), adviser.by)
    if not isinstance(trial, Trial):
        return None
    sailed = trial.game.carriers[carrier.side]
    return SailingCourse(legs, position(sailed), sailed.facing)


def _ends(courses: tuple[SailingCourse, ...]) -> Ground:
    return Ground(hexes=tuple(map(Hex, dict.fromkeys(course.at for course in courses))))


def _round(centre: Point, courses: tuple[SailingCourse, ...]) -> Ground:
    """The outline of where the carrier's centre can go: the furthest end on each bearing."""
    ends = sorted({course.at for course in courses} - {centre}, key=lambda at: squared_distance(centre, at))
    furthest = {bearing(centre, at): at for at in ends}
    first = min(furthest, default=0) % _PIVOT_GAP
    return Ground(outlines=(tuple(furthest.get(each, centre) for each in range(first, 360, _PIVOT_GAP)),))
