"""The tape board: no coordinates, only the facts that a declaration states (tape.facts)."""

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.corrections import SetPlace
from domain.model.declarations import ForUnit, Leg, Move
from domain.model.events.movement import StepsStated, UnitPlaced
from domain.model.facts import Band
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.units import Carrier, Target, Unit
from domain.model.vocabulary import STEP, Level, Place, Point, Side
from domain.rules.board.levels import (
    cost_of_levels,
    cost_per_millimetre,
    course_of,
    require_able,
    require_levels,
)
from domain.rules.board.questions import Distance, Launch, Mark, Route, Sea, Voyage
from domain.rules.board.statement import Statement
from domain.rules.board.tape_melee import foes_after_move, keep, take_melee_facts
from domain.rules.play import Play


class TapeBoard(Sea):
    has_points = False

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self.stated = Statement.of(play)
        self.facts = self.stated.facts

    def take_facts(self) -> None:
        """Moves needn't be entered, so a declaration may say where its units have got to."""
        declaration, facts, before = self.play.declaration, self.facts, self.play.game
        behind = () if isinstance(facts.rear, bool) else facts.rear
        for other in (*facts.engages, *facts.near_hull, *behind):
            self.play.unit(other)
        self._targets(*self.stated.named, *facts.caught)
        if facts.on_catapult is not None:
            self._put_on_catapult(self.play.unit(facts.on_catapult))
        if isinstance(declaration, ForUnit) and not isinstance(declaration, Move) and declaration.facts:
            self._state(self.play.unit(declaration.unit), facts.level, facts.on_deck, facts.steps)
        for target in self.stated.named_units:
            self._state(target, facts.target_level, facts.target_on_deck, facts.target_steps)
        take_melee_facts(self.stated, before)

    def _put_on_catapult(self, unit: Unit) -> None:
        if not (self.play.setup.at_sea and self.stated.ends_movement_of(unit.side)):
            raise Refusal(Rule.LAUNCH_CATAPULT, Cause.CANNOT_BE_LAUNCHED, unit=unit.id)
        self._state(unit, Level.DECK, unit.side, None)

    def _state(self, unit: Unit, level: Level | None, deck: Side | None, steps: int | None) -> None:
        if (place := self._place(unit, level, deck)) != unit.place:
            require_able(self.play, unit, place.level)
            self.play.emit(UnitPlaced(unit.id, place, Rule.TAPE_FACTS))
        if steps is not None and steps != unit.moved:
            self.play.emit(StepsStated(unit.id, steps))

    def _place(self, unit: Unit, level: Level | None, deck: Side | None) -> Place:
        if deck is not None and level not in (None, Level.DECK):
            raise Refusal(Rule.TAPE_FACTS, Cause.DECK_AND_LEVEL, unit=unit.id, level=level)
        level = Level.DECK if deck else level or unit.level
        require_levels(self.play, level)
        return Place(
            None, unit.facing, level, (deck or unit.deck or unit.side) if level is Level.DECK else None
        )

    def point(self, at: Point | None) -> None:
        if at is not None:
            raise Refusal(Rule.TAPE_FACTS, Cause.POINT_ON_THE_TAPE)

    def distance(self, unit: Unit, mark: Mark, bands: tuple[int, ...] = ()) -> Distance:
        millimetres, band = self.stated.millimetres, self.facts.band
        if millimetres is None and band is not None and bands:
            millimetres = bands[min(list(Band).index(band), len(bands) - 1)]
        return Distance((millimetres or 0) ** 2)

    def in_arc(self, unit: Unit, mark: Mark, mount: int, arc: int) -> bool:
        return self.facts.in_arc

    def is_behind(self, unit: Unit, mark: Mark) -> bool:
        return self.facts.target_behind

    def is_attacked_from_rear(self, defender: Unit, attacker: Unit) -> bool:
        rear = self.facts.rear
        return rear if isinstance(rear, bool) else defender.id in rear

    def is_screened(self, unit: Unit, mark: Mark) -> bool:
        """Units start on deck, and may have left it unrecorded, so only the air and the deep are certain."""
        levels = {piece.level for piece in (unit, mark) if isinstance(piece, Unit)}
        passes_clear = self.play.behaviours.tape_heeds_the_record and levels & {Level.AIR, Level.UNDERWATER}
        return self.facts.hull_between and not passes_clear

    def in_melee(self, unit: Unit) -> bool:
        is_named = unit.id in self.stated.named
        is_said_of_it = self.facts.target_in_melee and is_named and not self.play.setup.on_hexes
        return bool(unit.id in self.stated.melee or is_said_of_it or self.play.game.foes_of(unit.id))

    def in_melee_with(self, unit: Unit, other: Unit) -> bool:
        is_stated = unit.side is not other.side and {unit.id, other.id} <= self.stated.melee
        return is_stated or other.id in self.play.game.foes_of(unit.id)

    def keep_melee(self, unit: str, foes: tuple[str, ...]) -> None:
        keep(self.play, unit, foes)

    def in_area(self, at: Point | None, radius: int) -> list[Target]:
        return self._targets(*self.stated.named, *self.facts.caught)

    def in_line(self, unit: Unit, target: Target, reach: int) -> list[Target]:
        caught = self.facts.caught if unit.id == self.stated.subject else ()
        return [other for other in self._targets(*caught) if other.id not in (unit.id, target.id)]

    def _targets(self, *ids: str) -> list[Target]:
        return [self.play.target(target) for target in dict.fromkeys(ids)]

    def deck_at(self, at: Point | None) -> Side | None:
        """The point is among the named targets, so it can be off the hull only if one of them is."""
        named = self._targets(*self.stated.named) if self.play.behaviours.tape_heeds_the_record else []
        decks = [target.side if isinstance(target, Carrier) else target.deck for target in named]
        return decks[0] if decks and all(decks) else self.facts.target_on_deck

    def route(self, unit: Unit, move: Move) -> Route:
        facts = self.facts
        for point in move.path:
            self.point(point)
        require_levels(self.play, Level(move.via) if move.via else None)
        place = self._place(unit, move.level or facts.level, facts.on_deck)
        course = course_of(self.play, unit, move, place.level)
        length = (self.stated.millimetres or 0) if facts.steps is None else STEP * facts.steps
        # How much of a move to or from a deck was through water is not stated, so none is charged as such.
        through = course.through or (place.level if place.level is unit.level else Level.DECK)
        edges = (unit.deck is not None) + (place.deck is not None) if unit.deck is not place.deck else 0
        changing_level = course.cost if course.through else cost_of_levels(self.play, edges)
        fighting, foes = set(self.play.game.foes_of(unit.id)), foes_after_move(self.stated, unit, place)
        heeds, has_zones = self.play.behaviours.tape_heeds_the_record, not self.play.setup.on_hexes
        stays_dry = heeds and (through is Level.AIR or not self.play.setup.at_sea)
        return Route(
            cost=changing_level + length * cost_per_millimetre(self.play, unit, through),
            to=place,
            steps=length // STEP,
            leaves_melee=not fighting.issubset(foes) or (bool(facts.in_melee) and has_zones),
            engaged=(has_zones or not heeds) and not fighting.issuperset(facts.engages),
            minefields=0 if stays_dry else facts.minefields,
            foes=foes,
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

    def foes_on_landing(self) -> tuple[str, ...]:
        return self.facts.engages

    def ditching_spot(self, unit: Unit, spot: Place) -> Place:
        return self.overboard(unit)

    def reberthed(self, carrier: Carrier, at: Point | None, facing: int) -> dict[str, Place]:
        self.point(at)
        return {}
