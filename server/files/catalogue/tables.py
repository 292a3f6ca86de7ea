"""Finds a catalogue's tables in a file, what each lists, and the cells of each entry."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Final, NamedTuple

from openpyxl.utils import get_column_letter

from domain.model.vocabulary import Translated
from server.files.catalogue.cells import CellReader
from server.files.catalogue.columns import AMBIGUOUS, NAMES, NAMING, Headers, Heading, Kind, kind_of, label
from server.files.causes import FileCause, joined
from server.files.columns import Column, column_of
from server.files.faults import FileError, FileFault, FileFaults
from server.files.grids import Likeness, header_row, text_rows
from server.files.near_misses import CLOSENESS, is_misspelt
from server.files.scalars import ScalarError
from server.files.spelling import folded, narrowed, nearest, trimmed
from server.files.tables import DITTO_MARKS, TOTAL, hidden_runs, text_at
from server.files.workbooks import MOST_COLUMNS, Cell, Grid, is_workbook, read_workbook

_HITTING: Final = ("rating", "power")


class Place(NamedTuple):
    """A CSV file's one sheet has no `title`. `column` counts from 0."""

    sheet: int
    title: str
    line: int | None = None
    column: int | None = None

    def fault(self, message: Translated) -> FileFault:
        sheet = FileCause.IN_SHEET.worded(title=self.title) if self.title else None
        letter = None if self.column is None else get_column_letter(self.column + 1)
        column = FileCause.IN_COLUMN.worded(letter=letter) if letter else None
        return FileFault(self.line, joined(sheet, column, message), self.sheet)


class Answer(NamedTuple):
    place: Place
    heading: Heading
    header: str
    text: str


class Line(NamedTuple):
    """The cells of one entry that aren't empty."""

    place: Place
    kind: Kind
    answers: list[Answer]


@dataclass(frozen=True)
class Reading:
    """What all of one file's tables share."""

    headers: Headers
    cells: CellReader
    faults: FileFaults
    notes: list[FileFault]
    unread: list[FileFault] = field(default_factory=list)
    """The notes on columns that were not read."""

    def refuse(self, place: Place, cause: FileCause, /, **details: object) -> None:
        self.faults.keep(place.fault(cause.worded(**details)))

    def note(self, place: Place, cause: FileCause, /, **details: object) -> None:
        self.notes.append(place.fault(cause.worded(**details)))


def read_lines(content: bytes, reading: Reading) -> list[Line]:
    name, likeness = reading.faults.name, partial(_likeness, reading.headers)
    is_text = not is_workbook(content)
    sheets = {"": Grid(text_rows(content, name, likeness))} if is_text else read_workbook(content, name)
    lines: list[Line] = []
    for number, (title, grid) in enumerate(sheets.items()):
        place, (top, _) = Place(number, title), header_row(grid.rows, likeness)
        if top is not None and not _is_a_roster(reading.headers, grid.rows[top]):
            lines += _Table(place._replace(line=top), grid, reading).lines()
        elif grid.rows and kind_of(title):
            reading.refuse(place, FileCause.NO_CATALOGUE_HEADER)
        elif grid.rows:
            reading.note(place, FileCause.IGNORED_SHEET)
    if not lines and not reading.faults:
        raise FileError.of(name, None, FileCause.NO_ENTRIES)
    return lines


def _likeness(headers: Headers, cells: list[Cell]) -> Likeness:
    found = [{one.key for cell in cells if cell and (one := headers.heading(cell, kind))} for kind in Kind]
    best = max(found, key=len)
    # A title such as `Weapons` is no header.
    return Likeness(len(best) > 1 and not best.isdisjoint(NAMING), len(best) if len(best) > 1 else 0)


def _is_a_roster(headers: Headers, cells: list[Cell]) -> bool:
    """A list of weapons may have an `owner` too."""
    if any(one.key in _HITTING for cell in cells if cell and (one := headers.heading(cell, Kind.WEAPON))):
        return False
    columns = set(map(column_of, cells))
    return bool(columns & {Column.PLAYER, Column.TEAM} and columns & {Column.SIDE, Column.MODEL, Column.GEAR})


class _Table:
    """`place` is that of its header."""

    def __init__(self, place: Place, grid: Grid, reading: Reading) -> None:
        assert place.line is not None
        self.place, self.reading = place, reading
        self.headers = [trimmed(cell or "") for cell in grid.rows[place.line]]
        self.above = [cell for line, row in grid.rows.items() if line < place.line for cell in row if cell]
        below = [line for line in grid.rows if line > place.line]
        reading.notes.extend(
            place._replace(line=run.line).fault(run.message) for run in hidden_runs(below, grid.hidden)
        )
        self.rows = {line: grid.rows[line] for line in below if line not in grid.hidden}
        self.rows = {line: cells for line, cells in self.rows.items() if not self._is_header_again(cells)}
        self.columns = {kind: self._columns_of(kind) for kind in Kind}
        self.kind_column = next(
            (
                index
                for index, heading in self.columns[Kind.WEAPON].items()
                if heading.key == "kind" and any(map(kind_of, self._values(index)))
            ),
            None,
        )

    def lines(self) -> Iterator[Line]:
        before = len(self.reading.faults)
        kinds = self._kinds()
        for kind in Kind:
            read = {at: one for at, one in self.columns[kind].items() if one.key != "kind"}
            self.columns[kind] = read if kind in kinds else {}
        if kinds:
            self._check_headers(kinds)
        if len(self.reading.faults) > before:
            return
        for line, cells in self.rows.items():
            if found := self._line(self.place._replace(line=line), cells, kinds[0]):
                yield found

    def _columns_of(self, kind: Kind) -> dict[int, Heading]:
        found = ((at, self.reading.headers.heading(header, kind)) for at, header in enumerate(self.headers))
        columns = {at: heading for at, heading in found if heading}
        # `Weapons` heads the names of weapons only if no other column does: it may be a model's.
        plain = {at: one for at, one in columns.items() if one.key != "name" or not kind_of(self.headers[at])}
        keys = {heading.key for heading in plain.values()}
        return plain if "name" in keys or keys >= {"name.en", "name.ja"} else columns

    def _values(self, index: int) -> list[str]:
        return [text for cells in self.rows.values() if (text := text_at(cells, index))]

    def _is_header_again(self, cells: list[Cell]) -> bool:
        return all(folded(text_at(cells, at)) == folded(header) for at, header in enumerate(self.headers))

    def _kinds(self) -> list[Kind]:
        """By the `kind` column, or else the sheet's title, a header such as `Weapon`, or the columns."""
        if self.kind_column is not None:
            named = set(map(kind_of, self._values(self.kind_column)))
            return [kind for kind in Kind if kind in named]
        most = max(map(len, self.columns.values()))
        fitting = [kind for kind in Kind if len(self.columns[kind]) == most]
        named_by = [kind for kind in fitting if self._is_named_by_its_kind(kind)]
        titles = [kind for cell in self.above if (kind := kind_of(cell))][-1:]
        for kinds in ([kind for kind in [kind_of(self.place.title)] if kind], named_by, titles):
            if len(kinds) == 1:
                return kinds
        # An ability's strike has a weapon's columns, but a list of nothing else is one of weapons.
        if len(fitting) == 1 or (
            Kind.WEAPON in fitting and any(one.key in _HITTING for one in self._all(Kind.WEAPON))
        ):
            return fitting[:1]
        self.reading.refuse(self.place, FileCause.UNCLEAR_KIND)
        return []

    def _all(self, kind: Kind) -> list[Heading]:
        return list(self.columns[kind].values())

    def _is_named_by_its_kind(self, kind: Kind) -> bool:
        return any(one.key == "name" and kind_of(self.headers[at]) for at, one in self.columns[kind].items())

    def _check_headers(self, kinds: list[Kind]) -> None:
        refuse = self.reading.refuse
        if text_at(self.headers, MOST_COLUMNS - 1):
            refuse(self.place, FileCause.TOO_MANY_COLUMNS, most=MOST_COLUMNS - 1)
        for kind in kinds:
            seen: set[str] = set()
            for index, (key, measure) in self.columns[kind].items():
                place, header = self.place._replace(column=index), self.headers[index]
                # `Range` and `Range (cm)` are two things, and gear may take several columns.
                named = f"{key} {measure}" if key == "range" else key
                is_listed = key in ("weapons", "abilities", "traits", "effects")
                if (named in seen and not is_listed) or (key in NAMES and seen | {key} >= set(NAMES)):
                    refuse(place, FileCause.DUPLICATE_COLUMN, column=header)
                seen.add(named)
                if key.startswith("range_mm.") and not measure and any(map(str.isdigit, self._values(index))):
                    self.reading.note(place, FileCause.MILLIMETRES_ASSUMED, header=header)
            if seen.isdisjoint(NAMING):
                refuse(self.place, FileCause.MISSING_COLUMN, column=label("name"))
        for index, header in enumerate(self.headers):
            if header and index != self.kind_column and not self._is_read(index):
                self._check_unknown(index, kinds)

    def _is_read(self, index: int) -> bool:
        return any(index in columns for columns in self.columns.values())

    def _check_unknown(self, index: int, kinds: list[Kind]) -> None:
        place, header = self.place._replace(column=index), self.headers[index]
        present = {heading.key for kind in kinds for heading in self._all(kind)}
        stem = folded(narrowed(header[:100]).partition("(")[0])
        meanings = AMBIGUOUS.get(stem)
        if meanings and kinds != [Kind.MODEL] and present.isdisjoint(meanings):
            opposed, rating = map(label, meanings)
            self.reading.refuse(place, FileCause.TWO_MEANINGS, header=header, opposed=opposed, rating=rating)
            return
        note = FileCause.IGNORED_COLUMN.worded(header=header)
        for kind in kinds:
            known = self.reading.headers.known[kind]
            absent = (word for word, key in known.items() if key not in present and key != "kind")
            if likely := nearest(stem, absent, CLOSENESS):
                suits = partial(self._suits, kind, Heading(known[likely]))
                if is_misspelt(header, likely, self._values(index), suits):
                    unknown = FileCause.UNKNOWN_COLUMN.worded(header=header)
                    hint = FileCause.LIKELY.worded(likely=likely)
                    self.reading.faults.keep(place.fault(joined(unknown, hint)))
                    return
                note = FileCause.IGNORED_NEAR_MISS.worded(header=header, likely=likely)
        self.reading.notes.append(place.fault(note))
        self.reading.unread.append(place.fault(note))

    def _suits(self, kind: Kind, heading: Heading, text: str) -> bool:
        with suppress(ScalarError):
            return heading.key not in NAMING and any(self.reading.cells.stated(text, kind, heading, ""))
        return False

    def _line(self, place: Place, cells: list[Cell], usual: Kind) -> Line | None:
        """None if it has a fault, or no entry."""
        before, refuse = len(self.reading.faults), self.reading.refuse
        filled = [at for at, cell in enumerate(cells) if cell is None or trimmed(cell)]
        first = min(at for at, header in enumerate(self.headers) if header)  # row numbers come before it
        if not (filled := [at for at in filled if at >= first]):
            return None
        if TOTAL.fullmatch(narrowed(text_at(cells, filled[0])[:200])):
            self.reading.note(place, FileCause.TOTAL_SKIPPED)
            return None
        if self._is_another_header(cells):
            refuse(place, FileCause.OTHER_HEADER, first=self.place.line)
            return None
        kind = usual if self.kind_column is None else kind_of(text_at(cells, self.kind_column))
        if kind is None:
            refuse(place._replace(column=self.kind_column), FileCause.WANTS_KIND)
            return None
        answers = list(self._answers(place, cells, filled, kind))
        return Line(place, kind, answers) if answers and len(self.reading.faults) == before else None

    def _answers(self, place: Place, cells: list[Cell], filled: list[int], kind: Kind) -> Iterator[Answer]:
        refuse = self.reading.refuse
        for index in filled:
            at, text = place._replace(column=index), text_at(cells, index)
            header, heading = text_at(self.headers, index), self.columns[kind].get(index)
            if not header:
                refuse(at, FileCause.CELL_WITHOUT_COLUMN, value=text)
            elif heading is None:
                if self._is_read(index) and folded(text):
                    refuse(at, FileCause.NOT_OF_THIS_KIND, key=header, kind=kind.plural)
            elif cells[index] is None:
                refuse(at, FileCause.CELL_NOT_TEXT, key=header)
            elif text in DITTO_MARKS:
                refuse(at, FileCause.DITTO, key=header, value=text)
            else:
                yield Answer(at, heading, header, text)

    def _is_another_header(self, cells: list[Cell]) -> bool:
        """A row of an entry that is called `Armor`, with the trait `melee`, has numbers too."""
        texts = [cell for cell in cells if cell]
        if any(char.isdigit() for text in texts for char in text):
            return False
        return _likeness(self.reading.headers, cells).kinds >= max(len(texts), 3)
