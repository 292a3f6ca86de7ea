"""Filling a sentence for one match: ids become names, and lengths and places suit its board."""

from functools import lru_cache
from typing import Final

from msgspec import Struct, structs

from domain.model.rolls import Modifier, Modifiers
from domain.model.setup.house import House
from domain.model.state import Match
from domain.model.vocabulary import STEP, Level, Place
from domain.text.narration.names import Names
from domain.text.narration.sentence import Gap, Values
from domain.text.narration.terms import Terms

# A gap's name says what kind of id it holds. Any other text is put in as it is.
_UNITS: Final = frozenset(
    {"attacker", "blocker", "caught", "engages", "foes", "near_hull", "on_catapult", "other", "rear"}
    | {"source", "target", "targets", "to", "unit", "units"}
)
_PEOPLE: Final = frozenset({"author", "by", "player"})
_GEAR: Final = frozenset({"ability", "gear", "weapon"})
_PARTS: Final = frozenset({"lacking", "part", "torso"})


class Voice:
    def __init__(self, terms: Terms, match: Match | None) -> None:
        self.terms = terms
        self.names = Names(terms, match)
        self.house = House() if match is None else match.setup.house
        self._in_hexes = match is not None and match.setup.on_hexes
        self._terrain = None if match is None else match.setup.terrain
        self._is_dry = match is not None and not match.setup.at_sea

    def say(self, key: str, values: Values, variant: str = "") -> str:
        return self.terms.say(key, values, variant, self._word)

    def stated(self, key: str, struct: Struct) -> str:
        """Each field that isn't at its default, by the phrase that `key` has for it."""
        values = structs.asdict(struct)
        # Required fields come first, and have no default.
        defaults = zip(reversed(values), reversed(struct.__struct_defaults__), strict=False)
        given = [name for name, default in defaults if values[name] != default]
        variants: dict[object, str] = {True: "yes", False: "no"}
        return self.terms.listed(
            self.say(f"{key}.{name}", values, variants[values[name]] if type(values[name]) is bool else "")
            for name in reversed(given)
        )

    def length(self, millimetres: int) -> str:
        if self._in_hexes:
            return self.terms.counted(millimetres // STEP, "hex")
        return self.terms.counted(millimetres, "millimetre")

    def level(self, level: Level) -> str:
        """The key of a level's words. With no water, the surface is the ground."""
        return "ground" if self._is_dry and level is Level.SURFACE else level

    def _level_of(self, place: Place) -> str:
        """Dry hexes have only one level, so it goes unsaid. On a sea of hexes, terrain is ground."""
        if self._in_hexes and self._is_dry:
            return ""
        is_ashore = place.level is Level.SURFACE and self._terrain and place.at and self._terrain.at(place.at)
        return "ground" if is_ashore else self.level(place.level)

    def modifiers(self, modifiers: Modifiers) -> str:
        return _working(self.terms, modifiers)

    def _word(self, gap: Gap, values: Values) -> str:
        value = values[gap.name]
        if type(value) is str:
            return self._name(gap.name, value, values)
        if isinstance(value, tuple):
            return self._several(gap, value, values)
        if isinstance(value, Place):
            return self.say("place", {"at": value.at, "deck": value.deck}, self._level_of(value))
        if gap.form == "length" and isinstance(value, int):
            return self.length(value)
        if gap.form == "leg" and isinstance(value, int):
            return self.length(value * STEP if self._in_hexes else value)
        if gap.form == "step" and isinstance(value, int) and self._in_hexes:
            return self.terms.counted(value, "hex")
        return self.terms.word(gap, values)

    def _several(self, gap: Gap, items: tuple[object, ...], values: Values) -> str:
        match items:
            case (int(x), int(y)):
                return self.terms.say("point", {"x": x, "y": y})
            case (Modifier(), *_):
                return self.modifiers(tuple([item for item in items if isinstance(item, Modifier)]))
            case _:
                return self.terms.together([self._name(gap.name, str(item), values) for item in items])

    def _name(self, kind: str, text: str, values: Values) -> str:
        if kind in _UNITS:
            return self.names.unit(text)
        if kind in _PEOPLE:
            return self.names.person(text)
        if kind == "terrain":
            return self.names.terrain(text)
        if kind in _GEAR:
            return self.names.gear(str(values.get("unit")), text)
        if kind in _PARTS:
            return self.names.part(str(values.get("unit")), text)
        return text


@lru_cache(maxsize=4096)
def _working(terms: Terms, modifiers: Modifiers) -> str:
    """The first term is the number that the others change, so it has no sign. The same sums recur often."""
    return terms.listed(
        terms.say("modifier", {"name": terms.factor(term), "value": term.value}, "" if place else "first")
        for place, term in enumerate(modifiers)
    )
