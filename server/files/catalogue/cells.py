"""One cell of a catalogue, as the fields that it states."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Final, TypeAlias

from msgspec import inspect

from domain.model.setup.bodies import Body
from domain.model.setup.gear import Ability, Effect, EffectKind, Steps, Trait, Weapon
from domain.model.setup.units import Design, PartSheet
from domain.model.vocabulary import Count, Id, Label, Length
from domain.text.narration import translated
from server.files.catalogue.columns import (
    BANDS,
    FLAGS,
    MEASURE,
    NAMES,
    PART_NUMBERS,
    Heading,
    Kind,
    Measure,
    measure_of,
    part_names,
    words_for,
)
from server.files.causes import FileCause
from server.files.gear_lookup import GearLookup, says_nothing
from server.files.scalars import ScalarError, scalar_value, type_of, typed_as
from server.files.spelling import folded, likely_fix, narrowed, spellings, truth, whole_number

Stated: TypeAlias = Iterator[tuple[str, object]]
"""Values by their path, such as `range.short`."""

_LONGEST: Final = 1000
_MILLIMETRES: Final = {Measure.MM: 1, Measure.CM: 10, Measure.M: 1000}
_MARKS: Final = {
    **dict.fromkeys(("1", "y", "○", "◯", "〇", "●", "◎", "✓", "✔", "☑", "あり", "有", "可"), True),
    **dict.fromkeys(("0", "n", "×", "✕", "✗", "☐", "無", "不可"), False),
}
"""An `x` is a tick to some and a cross to others, so it is neither."""
_UNLIMITED: Final = ("∞", "unlimited", "無限", "無制限")
_SUFFIXES: Final = {
    "cost": "mp|pts?|points?|点",
    "scale": "(?:cm|センチ)?級?",
    "mount": "°|度",
    "arc": "°|度",
    "ammo": "発",
    "uses": "回",
}
_IN_STEPS: Final = ("move", "area", "aid_reach", "range")
_MEASURED: Final = re.compile(rf"(.*[0-9]) ?({MEASURE})", re.IGNORECASE)
_DECIMAL: Final = re.compile(r"[0-9]{1,6}[.,][0-9]{1,2}|[0-9](?:[.,][0-9]{1,15})?[Ee][+-]?0?[0-9]")
"""Three digits after a point or a comma may be thousands, unless there is an exponent."""
_DECIMAL_COMMA: Final = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))")
_THOUSANDS: Final = re.compile(r"(?<![0-9])([1-9]),([0-9]{3})(?![0-9])")
_BETWEEN_NUMBERS: Final = re.compile(r"\s*[,;/、]\s*|\s+(?=[0-9])")
_BETWEEN_WORDS: Final = re.compile(r"[,;、/+・\n]")
_AMOUNT: Final = re.compile(r"(.*?)[ :(]*(-?[0-9]+|1?d6)\)?", re.IGNORECASE)


class _Words:
    """Choices, each by its id or by a name in either language."""

    def __init__(self, names: Iterable[tuple[str, Iterable[str]]]) -> None:
        self._ids = {word: chosen for chosen, words in names for word in (chosen, *words)}
        self._folded = {folded(word): chosen for word, chosen in self._ids.items()}
        self._folded |= {folded(chosen): chosen for chosen in self._ids.values()}

    def chosen(self, text: str, header: str) -> str:
        if (found := self._folded.get(folded(text))) is None:
            hint = likely_fix(text, self._ids) or likely_fix(text, dict.fromkeys(self._ids.values()))
            raise ScalarError(FileCause.NOT_A_CHOICE, hint, key=header, value=text)
        return found


class CellReader:
    """`gear` is where a model's weapons and abilities are looked up."""

    def __init__(self, bodies: tuple[Body, ...], gear: GearLookup) -> None:
        self.gear = gear
        self._bodies = _Words((body.id, spellings(body.name)) for body in bodies)
        self._parts = _Words(part_names(bodies).items())
        self._effects = _Words((kind, spellings(translated(f"effect.{kind}"))) for kind in EffectKind)
        traits = [(trait.value, spellings(translated(f"trait.{trait}"))) for trait in Trait]
        flags = {kind: [(flag, words_for(flag)) for flag in FLAGS[kind]] for kind in Kind}
        self._traits = {kind: _Words(flags[kind] + traits * (kind is Kind.ABILITY)) for kind in Kind}

    def stated(self, text: str, kind: Kind, heading: Heading, header: str) -> Stated:
        """Raises ScalarError."""
        key = heading.key
        field = key.partition(".")[0]
        if len(text) > _LONGEST:
            raise ScalarError(FileCause.TOO_LONG, key=header, most=_LONGEST)
        if key in (*NAMES, "id") and folded(text):  # `none` may be a name, but a dash is not
            yield key, typed_as(Id if key == "id" else Label, text, header)
        elif says_nothing(text) or (key in ("ammo", "energy", "uses") and folded(text) in _UNLIMITED):
            return
        elif field in BANDS:
            yield from _ranges(narrowed(text), heading, header)
        elif field == "parts" and key.count(".") == 1:
            numbers = _numbers(narrowed(text), len(PartSheet.__struct_fields__), header)
            for name, number in zip(PART_NUMBERS, numbers, strict=True):
                yield f"{key}.{name}", typed_as(Count, number, header)
        elif key in FLAGS[kind]:
            yield key, _ticked(text, header)
        else:
            yield from self._named(text, kind, heading, header)

    def _named(self, text: str, kind: Kind, heading: Heading, header: str) -> Stated:
        match key := heading.key:
            case "traits":
                traits = [self._traits[kind].chosen(word, header) for word in _words(text)]
                yield from ((flag, True) for flag in traits if flag in FLAGS[kind])
                if rest := [trait for trait in dict.fromkeys(traits) if trait not in FLAGS[kind]]:
                    yield key, rest
            case "effects" | "aid":
                yield key, [self._effect(word, header) for word in _words(text)]
            case "weapons" | "abilities":
                weapons, abilities, wrong = self.gear.gear(text)
                if wrong:
                    raise wrong[0]
                yield from (("weapons", weapons), ("abilities", abilities))
            case "body":
                yield key, self._bodies.chosen(text, header)
            case "part":
                yield key, self._parts.chosen(text, header)
            case "carried_on":
                yield from (self._carried(word, header) for word in _words(text))
            case _:
                yield key, _number(narrowed(text), kind, heading, header)

    def _effect(self, text: str, header: str) -> dict[str, object]:
        found = _AMOUNT.fullmatch(text)
        kind = self._effects.chosen(found[1] if found else text, header)
        if found is None or (kind == EffectKind.HEAL and "d" in found[2].lower()):
            return {"kind": kind}
        if kind not in (EffectKind.THROW, EffectKind.HEAL):
            raise ScalarError(FileCause.TAKES_NO_AMOUNT, value=text)
        return {"kind": kind, "amount": scalar_value(found[2], _type_at(Effect, "amount"), header)}

    def _carried(self, text: str, header: str) -> tuple[str, str]:
        weapon, _, part = (half.strip() for half in text.rpartition(":"))
        if not weapon:
            raise ScalarError(FileCause.WANTS_WEAPON_AND_PART, value=text)
        found = self.gear.gear(weapon)[0]  # a second pistol is `pistol-2`, which no catalogue has
        return f"carried_on.{found[0] if found else typed_as(Id, weapon, header)}", self._parts.chosen(
            part, header
        )


def _words(text: str) -> list[str]:
    return [word.strip() for word in _BETWEEN_WORDS.split(narrowed(text)) if word.strip()]


def _ticked(text: str, header: str) -> bool:
    ticked = _MARKS.get(folded(text), truth(text))
    if ticked is None:
        raise ScalarError(FileCause.WANTS_TRUTH, key=header, value=text)
    return ticked


def _type_at(entry: type, path: str) -> inspect.Type:
    wanted = type_of(entry)
    for name in path.split("."):
        if isinstance(wanted, inspect.DictType):
            wanted = wanted.value_type
        else:
            assert isinstance(wanted, inspect.StructType)
            wanted = next(field.type for field in wanted.fields if field.name == name)
        if isinstance(wanted, inspect.UnionType):
            wanted = wanted.types[0]
    return wanted


def _number(text: str, kind: Kind, heading: Heading, header: str) -> object:
    key = heading.key
    if key == "area" and not text.isdigit() and (ticked := _MARKS.get(folded(text), truth(text))) is not None:
        return ticked or 0
    if key in _IN_STEPS:
        text = _steps(text, heading.measure, header)
    elif key in _SUFFIXES:
        text = re.sub(rf"(?<=[0-9]) ?(?:{_SUFFIXES[key]})$", "", text, flags=re.IGNORECASE)
    is_its_own = kind is Kind.ABILITY and key in Ability.__struct_fields__
    entry = Design if kind is Kind.MODEL else Ability if is_its_own else Weapon
    return scalar_value("0" if text == "±0" else text, _type_at(entry, key), header)


def _numbers(text: str, count: int, header: str) -> list[str]:
    numbers = _BETWEEN_NUMBERS.split(text.strip("[]() "))
    if len(numbers) != count:
        raise ScalarError(FileCause.WRONG_COUNT, key=header, wanted=count, count=len(numbers))
    return numbers


def _measured(text: str, usual: Measure | None) -> tuple[str, Measure | None]:
    found = _MEASURED.fullmatch(text)
    return (found[1], measure_of(found[2])) if found else (text, usual)


def _ranges(text: str, heading: Heading, header: str) -> Stated:
    """A `range` that is given as lengths is that of rating combat."""
    if folded(text) in map(folded, words_for("melee")):
        yield "melee", True
        return
    field, _, band = heading.key.partition(".")
    measure = _measured(text, heading.measure)[1]
    if not band and measure in _MILLIMETRES:
        field = "range_mm"
    if field == "range_mm" and measure in (None, Measure.MM):
        text = _THOUSANDS.sub(r"\1\2", text)
    if field == "range_mm" and not band and re.search("[/;]", text):  # so a comma isn't what divides them
        text = _DECIMAL_COMMA.sub(".", text)
    bands = (band,) if band else BANDS[field]
    for name, number in zip(bands, [text] if band else _numbers(text, len(bands), header), strict=True):
        if field == "range":
            yield f"range.{name}", typed_as(Steps, _steps(number, measure, header), header)
        else:
            yield f"range_mm.{name}", _length(number, measure, header)


def _steps(text: str, usual: Measure | None, header: str) -> str:
    number, measure = _measured(text, usual)
    if measure not in (None, Measure.STEPS):
        raise ScalarError(FileCause.WANTS_STEPS, key=header)
    return number


def _length(text: str, usual: Measure | None, header: str) -> object:
    number, measure = _measured(text, usual)
    factor = _MILLIMETRES.get(measure or Measure.MM)
    if factor is None:
        raise ScalarError(FileCause.WANTS_LENGTH, key=header)
    amount = Decimal(number.replace(",", ".")) if _DECIMAL.fullmatch(number) else whole_number(number)
    if amount is None or (millimetres := int(amount * factor)) != amount * factor:
        raise ScalarError(FileCause.WANTS_MILLIMETRES, key=header, value=text)
    return typed_as(Length, str(millimetres), header)
