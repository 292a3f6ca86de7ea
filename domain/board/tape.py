"""The tape board: no coordinates, only the facts that a declaration states (tape.facts)."""

from typing import Final

from msgspec.structs import replace

from domain.board.levels import cost_per_millimetre, course_of
from domain.board.questions import Distance, Launch, Mark, Route, Sea, Voyage
from domain.causes import Cause
from domain.corrections import SetPlace
from domain.declarations import Aimed, Attack, Counter, ForUnit, Leg, Move
from domain.events.movement import StepsStated, UnitPlaced
from domain.facts import Band, Facts
from domain.play import Play
from domain.refusal import Refusal
from domain.rules import Rule
from domain.units import Carrier, Target, Unit
from domain.vocabulary import STEP, Level, Place, Point, Side

_PLAIN: Final = Facts()


class TapeBoard(Sea):
    def __init__(self, play: Play) -> None:
        super().__init__(play)
        declaration, reaction = play.declaration, play.game.reaction
        stated = None if declaration is None else declaration.facts
        # Counter-fire goes back along the line that was measured for the attack.
        inherited = reaction.facts if reaction is not None and isinstance(declaration, Counter) else None
        self.facts = stated or inherited or _PLAIN

    def take_facts(self) -> None:
        """Moves needn't be entered, so a declaration may say where its units have got to."""
        declaration, facts = self.play.declaration, self.facts
        for other in (
            *facts.engages,
            *facts.near_hull,
            *(() if isinstance(facts.rear, bool) else facts.rear),
        ):
            self.play.unit(other)
        if facts.on_catapult is not None:
            unit = self.play.unit(facts.on_catapult)
            self._state(unit, Level.DECK, unit.side, None)
        if isinstance(declaration, ForUnit) and not isinstance(declaration, Move) and facts is not _PLAIN:
            self._state(self.play.unit(declaration.unit), facts.level, facts.on_deck, facts.steps)
        for target in self._named_units():
            self._state(target, facts.target_level, facts.target_on_deck, facts.target_steps)

    def _state(self, unit: Unit, level: Level | None, deck: Side | None, steps: int | None) -> None:
        if (place := self._place(unit, level, deck)) != unit.place:
            self.play.emit(UnitPlaced(unit.id, place, Rule.TAPE_FACTS))
        if steps is not None and steps != unit.moved:
            self.play.emit(StepsStated(unit.id, steps))

    def _place(self, unit: Unit, level: Level | None, deck: Side | None) -> Place:
        if deck is not None and level not in (None, Level.DECK):
            raise Refusal(Rule.TAPE_FACTS, Cause.DECK_AND_LEVEL, unit=unit.id, level=level)
        level = Level.DECK if deck else level or unit.level
        if level is not Level.SURFACE and not self.play.setup.at_sea:
            raise Refusal(Rule.HEX_GRID, Cause.NO_LEVELS)
        return Place(
            None, unit.facing, level, (deck or unit.deck or unit.side) if level is Level.DECK else None
        )

    def _named_units(self) -> list[Unit]:
        declaration, units = self.play.declaration, self.play.game.units
        named = declaration.named_targets if isinstance(declaration, Aimed) else ()
        return [units[target] for target in named if target in units]

    def point(self, at: Point | None) -> None:
        if at is not None:
            raise Refusal(Rule.TAPE_FACTS, Cause.POINT_ON_THE_TAPE)

    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        facts = self.facts
        if facts.distance is not None:
            return Distance((facts.distance * (1 if self.play.setup.at_sea else STEP)) ** 2)
        if facts.band is None or not bands:
            return Distance(0)
        return Distance(bands[min(list(Band).index(facts.band), len(bands) - 1)] ** 2)

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        return self.facts.in_arc

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return self.facts.target_behind

    def is_attacked_from_rear(self, defender: Unit, attacker: Unit) -> bool:
        rear = self.facts.rear
        return rear if isinstance(rear, bool) else defender.id in rear

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        return self.facts.hull_between

    def in_melee(self, unit: Unit) -> bool:
        return unit.id in self._engaged()

    def in_melee_with(self, unit: Unit, other: Unit) -> bool:
        return unit.side is not other.side and {unit.id, other.id} <= self._engaged()

    def _engaged(self) -> set[str]:
        """Who is in the one melee that this declaration speaks of."""
        declaration, facts, game = self.play.declaration, self.facts, self.play.game
        if not (
            self.play.setup.at_sea and isinstance(declaration, ForUnit) and declaration.unit in game.units
        ):
            return set()
        unit, foes = game.units[declaration.unit], self._named_units()
        if game.reaction is not None and isinstance(declaration, Counter):
            foes = [game.units[game.reaction.attacker]]
        if facts.in_melee is None:
            close = self._is_at_arms_length(unit)
            foes = [foe for foe in foes if close and foe.side is not unit.side and foe.level is unit.level]
        engaged = {*facts.engages, *(foe.id for foe in foes if facts.in_melee is not False)}
        return engaged | {unit.id} if engaged or facts.in_melee else set()

    def _is_at_arms_length(self, unit: Unit) -> bool:
        declaration = self.play.declaration
        if self.facts.distance is not None:
            return self.facts.distance <= STEP
        if not isinstance(declaration, Attack):
            return False
        held = unit.weapons.get(declaration.weapon)
        return held is None or held.sheet.melee

    def in_area(self, at: Point | None, radius: int) -> list[Target]:
        return [self.play.target(caught) for caught in dict.fromkeys(self.facts.caught)]

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        return [other for other in self.in_area(None, reach) if other.id not in (unit.id, target.id)]

    def route(self, unit: Unit, move: Move) -> Route:
        facts = self.facts
        for point in move.path:
            self.point(point)
        level = move.level or facts.level
        place = self._place(unit, level, facts.on_deck)
        course = course_of(self.play, unit, move, place.level)
        steps = facts.steps or 0
        # How much of a move to or from a deck was through water is not stated, so none is charged as such.
        through = course.through or (place.level if place.level is unit.level else Level.DECK)
        edges = (unit.deck is not None) + (place.deck is not None) if unit.deck is not place.deck else 0
        cost = course.cost or STEP * edges
        return Route(
            cost=cost + steps * STEP * cost_per_millimetre(self.play, unit, through),
            to=place,
            steps=steps,
            leaves_melee=bool(facts.in_melee) and self.play.setup.at_sea,
            engaged=bool(facts.engages),
            minefields=facts.minefields,
        )

    def thrown(self, unit: Unit, attacker: Unit, steps: int) -> Place:
        return unit.place

    def below(self, unit: Unit) -> Place:
        return self.overboard(unit)

    def corrected_place(self, unit: Unit, correction: SetPlace) -> Place:
        self.point(correction.at)
        return self._place(unit, correction.level, correction.on_deck)

    def voyage(self, carrier: Carrier, legs: tuple[Leg, ...]) -> Voyage:
        return Voyage(None, carrier.facing, {}, self.facts.minefields)

    def run_over(self, carrier: Carrier) -> list[Unit]:
        return []

    def overboard(self, unit: Unit) -> Place:
        return Place(None, unit.facing, Level.SURFACE)

    def is_beside(self, unit: Unit, carrier: Carrier) -> bool:
        return unit.deck is carrier.side or unit.id in self.facts.near_hull

    def launch(self, carrier: Carrier, candidates: list[Unit], angle: int, throw: int) -> Launch | None:
        if self.facts.on_catapult is None:
            return None
        unit = next((unit for unit in candidates if unit.id == self.facts.on_catapult), None)
        if unit is None:
            raise Refusal(Rule.LAUNCH_CATAPULT, Cause.CANNOT_BE_LAUNCHED, unit=self.facts.on_catapult)
        launch = Launch(unit, Place(None, unit.facing, Level.AIR))
        return launch if self.facts.rail_clear else replace(launch, obstacle=Cause.RAIL_BLOCKED)

    def to_landing_entry(self, unit: Unit, carrier: Carrier) -> Distance:
        return self.distance(unit, carrier)

    def landing_spot(self, unit: Unit, carrier: Carrier, at: Point | None) -> Place:
        self.point(at)
        return Place(None, unit.facing, Level.DECK, carrier.side)

    def ditching_spot(self, unit: Unit, spot: Place) -> Place:
        return self.overboard(unit)

    def reberthed(self, carrier: Carrier, at: Point | None, facing: int) -> dict[str, Place]:
        self.point(at)
        return {}
