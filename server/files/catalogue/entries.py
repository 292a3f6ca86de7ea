"""A catalogue's rows as weapons, abilities and models, checked as far as no scenario matters."""

from collections.abc import Iterator
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.model.setup.faults import SetupCause, SetupFault, SetupFaults
from domain.model.setup.gear import Ability, Strike, Weapon
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import Setup, SetupSheet
from domain.model.setup.units import MOST_ENTRIES, Catalogue, Design, Pilot, Stats
from domain.model.vocabulary import Name, Translated
from domain.setup.catalogue import stock_catalogue
from domain.setup.design_checks import check_design
from domain.setup.profiles import check_ability, check_weapon
from domain.setup.resolve import draft
from server.files.catalogue.cells import CellReader
from server.files.catalogue.columns import BANDS, PART_NUMBERS, Headers, Kind, label, part_names
from server.files.catalogue.tables import Line, Place, Reading, read_lines
from server.files.causes import FileCause
from server.files.disk import require_within
from server.files.faults import FileError, FileFault, FileFaults, worded_fault
from server.files.gear_lookup import GearLookup
from server.files.ids import Ids
from server.files.rosters import MOST_ROSTER_BYTES
from server.files.scalars import ScalarError
from server.files.spelling import folded, spellings

_STOCK_ONLY: Final = Catalogue()
_LONGEST_ID: Final = 36
"""A repeat still fits, with its `-2`."""
_SHAPES: Final[dict[Kind, type[Weapon | Ability | Design]]] = {
    Kind.WEAPON: Weapon,
    Kind.ABILITY: Ability,
    Kind.MODEL: Design,
}
_TOGETHER: Final = {**BANDS, "stats": Stats.__struct_fields__, "pilot": Pilot.__struct_fields__}
_NEEDS: Final = (SetupCause.NEEDED_FOR_RATING, SetupCause.NEEDED_FOR_OPPOSED)

_Entry = Weapon | Ability | Design


class CatalogueFile(Struct, frozen=True):
    """`notes` say what was skipped or assumed."""

    name: str
    notes: list[FileFault]
    catalogue: Catalogue


def parse_catalogue(content: bytes, name: str, own: Catalogue = _STOCK_ONLY) -> CatalogueFile:
    """Raises FileError, with every fault. A model may name the gear and the bodies of a set-up's `own`."""
    require_within(len(content), MOST_ROSTER_BYTES, name)
    bodies = (*stock_catalogue().bodies, *own.bodies)
    reading = Reading(Headers(part_names(bodies)), CellReader(bodies, GearLookup(own)), FileFaults(name), [])
    lines = read_lines(content, reading)
    builder = _Builder(reading, own)
    weapons, abilities = (builder.entries(kind, lines) for kind in (Kind.WEAPON, Kind.ABILITY))
    gear = Catalogue((*own.weapons, *weapons), (*own.abilities, *abilities))
    reading.cells.gear = GearLookup(gear)
    catalogue = Catalogue(weapons, abilities, builder.entries(Kind.MODEL, lines))
    reading.faults.raise_any()
    return CatalogueFile(name, sorted(dict.fromkeys(reading.notes), key=FileFault.order), catalogue)


class _Builder:
    def __init__(self, reading: Reading, own: Catalogue) -> None:
        self.reading, self.own = reading, own
        sheet = SetupSheet(catalogue=Catalogue(bodies=(*stock_catalogue().bodies[:1], *own.bodies)))
        self.setups = [
            draft(replace(sheet, scenario=scenario))[0]
            for scenario in (ScenarioId.DOLL_CARRIER_BATTLE, ScenarioId.CARRIER_BATTLE)
        ]
        self.met: dict[tuple[bool, str], Place] = {}

    def entries(self, kind: Kind, lines: list[Line]) -> tuple[Any, ...]:
        """An entry with a fault is kept by name alone, so that a model which has it is not blamed too."""
        lines = [line for line in lines if line.kind is kind]
        if len(lines) > MOST_ENTRIES:
            raise FileError.of(
                self.reading.faults.name,
                None,
                FileCause.TOO_MANY_ENTRIES,
                kind=kind.plural,
                most=MOST_ENTRIES,
            )
        known = (*getattr(stock_catalogue(), kind), *getattr(self.own, kind))
        by_name = {folded(word): entry.id for entry in known for word in (entry.id, *spellings(entry.name))}
        read = [(line, *self._stated(line)) for line in lines]
        taken = [*(entry.id for entry in known), *(stated.get("id", "") for _, stated, _ in read)]
        ids, entries = Ids(kind.name.lower(), taken, _LONGEST_ID), []
        for line, stated, is_sound in read:
            name, given = _name(stated), stated.pop("id", None)
            if name is None and given is None:
                if is_sound:
                    self.reading.refuse(line.place, FileCause.NO_VALUE, key=label("name"))
                continue
            words = spellings(name)
            replaced = (
                None if given else next(filter(None, (by_name.get(folded(one)) for one in words)), None)
            )
            if replaced and all(entry.id != replaced for entry in getattr(self.own, kind)):
                self.reading.note(line.place, FileCause.REPLACES, name=words[0])
            bare = _SHAPES[kind](id=given or replaced or ids.new(words[0]), name=name)
            self._require_new(bare, line.place)
            entries.append((self._entry(bare, stated, line) if is_sound else None) or bare)
        return tuple(entries)

    def _stated(self, line: Line) -> tuple[dict[str, Any], bool]:
        """Its values by their path, and whether every cell could be read."""
        stated: dict[str, Any] = {}
        before = len(self.reading.faults)
        for place, heading, header, text in line.answers:
            try:
                for path, value in self.reading.cells.stated(text, line.kind, heading, header):
                    if isinstance(value, list):
                        stated[path] = stated.get(path, []) + value
                    elif stated.setdefault(path, value) != value:
                        raise ScalarError(FileCause.CONTRADICTS, key=header)
            except ScalarError as error:
                self.reading.faults.keep(place.fault(error.message))
        return stated, len(self.reading.faults) == before

    def _require_new(self, entry: _Entry, place: Place) -> None:
        """A roster couldn't tell two of one name apart, even a weapon and an ability."""
        for word in (*spellings(entry.name), entry.id):
            first = self.met.setdefault((isinstance(entry, Design), folded(word)), place)
            if first != place:
                sheet = FileCause.IN_SHEET.worded(title=first.title) if first.sheet != place.sheet else ""
                self.reading.refuse(
                    place, FileCause.SAME_ENTRY_TWICE, name=word, sheet=sheet, first=first.line
                )
                return

    def _entry(self, bare: _Entry, stated: dict[str, Any], line: Line) -> _Entry | None:
        if missing := list(_left_out(stated)):
            for key, beside in missing:
                self.reading.refuse(line.place, FileCause.NEEDED_BESIDE, key=key, other=beside)
            return None
        fields = _nested(stated)
        if isinstance(bare, Ability):
            strike = {key: fields.pop(key) for key in Strike.__struct_fields__ if key in fields}
            fields["strike"] = strike if any(strike.values()) else None
        try:
            entry = msgspec.convert(msgspec.to_builtins(fields) | {"id": bare.id}, type(bare))
        except msgspec.ValidationError:  # each value has been checked, but not how long its list is
            self.reading.refuse(line.place, FileCause.LIST_TOO_LONG)
            return None
        entry = replace(entry, name=bare.name)
        for fault in self._faults_of(entry):
            self.reading.faults.keep(line.place.fault(worded_fault(_named(fault, entry))))
            if fault.cause in _NEEDS:
                self._blame_unread_columns(line.place)
        if isinstance(entry, Ability) and replace(entry, cost=0, gear=False, sp=1, uses=None) == bare:
            self.reading.note(line.place, FileCause.DOES_NOTHING, name=entry.name or entry.id)
        return entry

    def _blame_unread_columns(self, place: Place) -> None:
        """A missing number is most often under a header that we don't know."""
        unread, faults = self.reading.unread, self.reading.faults
        faults.extend([note for note in unread if note.sheet == place.sheet and note not in faults])

    def _faults_of(self, entry: _Entry) -> list[SetupFault]:
        """It needs the numbers of only one combat model, and is held to the one that it is nearer to."""
        found = [_checked(setup, entry) for setup in self.setups]
        needs = min(([one for one in faults if one.cause in _NEEDS] for faults in found), key=len)
        return needs + [one for faults in found for one in faults if one.cause not in _NEEDS]


def _checked(setup: Setup, entry: _Entry) -> SetupFaults:
    faults = SetupFaults()
    match entry:
        case Weapon():
            check_weapon(setup, entry, "", faults)
        case Ability():
            check_ability(setup, entry, "", faults)
        case Design():
            check_design(setup, entry, entry.body, "", faults)
    return faults


def _named(fault: SetupFault, entry: _Entry) -> SetupFault:
    """The file may never have stated the id."""
    if entry.name is None or fault.details.get("id") != entry.id:
        return fault
    return replace(fault, details=fault.details | {"id": spellings(entry.name)[0]})


def _name(stated: dict[str, Any]) -> Name | None:
    """Beside a name in one language, a plain `name` is that in the other."""
    plain, english, japanese = (stated.pop(key, None) for key in ("name", "name.en", "name.ja"))
    given: list[str] = [name for name in (plain, english, japanese) if name]
    return Translated(english or plain, japanese or plain) if len(given) > 1 else next(iter(given), None)


def _left_out(stated: dict[str, Any]) -> Iterator[tuple[Translated, Translated]]:
    """Each number that must come with another that is given, and that other."""
    for group, _, given in dict.fromkeys(path.rpartition(".") for path in stated):
        is_a_part = group.startswith("parts.")
        names = PART_NUMBERS if is_a_part else _TOGETHER.get(group, ())
        prefix, present = (
            "" if is_a_part else f"{group}.",
            [one for one in names if f"{group}.{one}" in stated],
        )
        if present[:1] == [given]:
            yield from ((label(prefix + one), label(prefix + given)) for one in names if one not in present)


def _nested(stated: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for path, value in stated.items():
        *outer, last = path.split(".")
        within = fields
        for key in outer:
            within = within.setdefault(key, {})
        within[last] = value
    return fields | {key: [fields[key][band] for band in BANDS[key]] for key in BANDS if key in fields}
