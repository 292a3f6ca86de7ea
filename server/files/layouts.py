"""Which of a sheet's columns are read, and which unit each belongs to."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from server.files import forms
from server.files.causes import FileCause
from server.files.columns import OF_A_UNIT, PLAIN_HEADERS, Column
from server.files.faults import FileFault, FileFaults
from server.files.headings import Heading, ends_in_a_unit, heading_of
from server.files.spelling import folded, nearest, truth

_ABOUT_GEAR: Final = re.compile(
    "note|comment|remark|memo|desc|detail|cost|point|colou?r|type|range|ammo|gear|weapon|abilit"
    "|備考|メモ|コメント|説明|詳細|コスト|色|種|射程|装備|武[器装]|能力"
)

_Headings: TypeAlias = dict[int, Heading]


class Layout(Struct, frozen=True):
    """Columns go by their place in the row. Each of `units` has those of one unit, its name first."""

    headers: list[str]
    columns: dict[int, Column]
    units: list[list[int]]

    def places(self, column: Column) -> list[int]:
        return [index for index, found in self.columns.items() if found is column]

    @property
    def whose(self) -> Column:
        """Whom a row is from."""
        return Column.PLAYER if len(self.places(Column.PLAYER)) == 1 else Column.TEAM


def layout_under(
    headers: list[str], line: int, values: Callable[[int], list[str]], faults: FileFaults
) -> tuple[Layout, list[FileFault]]:
    """With its notes. `values` gives the cells under a header that aren't empty. Raises FileError."""
    reader = _LayoutReader(headers, line, values, faults)
    return reader.layout(), reader.notes


class _LayoutReader:
    def __init__(
        self, headers: list[str], line: int, values: Callable[[int], list[str]], faults: FileFaults
    ) -> None:
        self.headers, self.line, self.values, self.faults = headers, line, values, faults
        self.notes: list[FileFault] = []
        self.own = {index for index, header in enumerate(headers) if forms.is_a_forms_own(header)}
        self.read: _Headings = {
            index: heading
            for index, header in enumerate(headers)
            if index not in self.own and (heading := heading_of(header))
        }

    def layout(self) -> Layout:
        if self._of(Column.TEAM):  # beside a team, `Players` is a count or a list
            self._drop([index for index, one in self._of(Column.PLAYER).items() if one.noun == "list"])
        self._settle_bare_names()
        for column in (Column.TEAM, Column.SIDE):
            self._keep_one(self._of(column))
        lists_members = self._of(Column.TEAM) and not self._of(Column.NAME)
        players = self._of(Column.PLAYER).items()
        self._keep_one({index: one for index, one in players if not (lists_members and one.number)})
        units = self._units()
        self._check_the_rest(units)
        self.faults.raise_any()
        return Layout(self.headers, {index: one.column for index, one in self.read.items()}, units)

    def _of(self, *columns: Column) -> _Headings:
        return {index: heading for index, heading in self.read.items() if heading.column in columns}

    def _drop(self, places: list[int]) -> None:
        for index in places:
            del self.read[index]

    def _keep_one(self, rivals: _Headings) -> None:
        """A plain header comes before a loosely worded one, as does one with answers under it."""
        if len(rivals) > 1:
            plain = [index for index, heading in rivals.items() if heading.is_plain]
            kept = plain or [next((index for index in rivals if self.values(index)), min(rivals))]
            self._drop([index for index in rivals if index not in kept])
            for index in kept[1:]:
                self.faults.add(self.line, FileCause.DUPLICATE_COLUMN, column=self.headers[index])

    def _settle_bare_names(self) -> None:
        """`Name` is a unit's in a roster, a person's on a form, and the account's in Microsoft Forms."""
        accounts = [index for index, one in self.read.items() if one.is_bare_name and self._is_account(index)]
        self._drop(accounts)
        self.own.update(accounts)
        if self._of(Column.PLAYER):
            return
        names = self._of(Column.NAME)
        bare = [index for index, heading in names.items() if heading.is_bare_name]
        are_people = len(bare) == 1 if len(bare) < len(names) else not self._of(*OF_A_UNIT)
        for index in (bare if are_people else []) or [index for index in accounts if self.values(index)][:1]:
            heading = names.get(index, Heading(Column.NAME, True))
            self.read[index] = replace(heading, column=Column.PLAYER)
            self.own.discard(index)
            self._note(FileCause.NAME_IS_THE_PLAYERS, header=self.headers[index])

    def _is_account(self, index: int) -> bool:
        if self.read[index].number is not None:
            return False
        rivals = [heading for at, heading in self._of(Column.NAME).items() if at != index]
        gives_way = index == min(self._of(Column.NAME)) or any(one.noun == "unit" for one in rivals)
        if rivals and gives_way and not self.values(index):
            return True
        if not index or not forms.is_address(self.headers[index - 1]):
            return False
        if sum(map(forms.is_time, self.headers[:index])) > 1:  # when it was begun and when it was sent
            return bool(rivals) or not self._of(*OF_A_UNIT)
        return any(one.noun == "unit" and (one.number or int(one.is_plain)) == 1 for one in rivals)

    def _units(self) -> list[list[int]]:
        names = self._name_columns()
        units = {number: [index] for number, index in names.items()}
        alike: dict[tuple[Column, str], _Headings] = {}
        for index, heading in self._of(*OF_A_UNIT).items() if names else ():
            if not heading.names_its_unit:
                alike.setdefault((heading.column, heading.noun), {})[index] = heading
            elif heading.number in units:
                units[heading.number].append(index)
            else:
                header, number = self.headers[index], heading.number
                self.faults.add(self.line, FileCause.UNIT_WITHOUT_NAME_COLUMN, header=header, number=number)
        for (column, _), group in alike.items():
            owners = _owners(group, names)
            for index in group:
                if owners:
                    units[owners[index]].append(index)
                else:
                    header = self.headers[index]
                    self.faults.add(self.line, FileCause.UNCLEAR_UNIT, header=header, column=column.header)
        for places in units.values():
            for column in (Column.SCALE, Column.MODEL):
                self._keep_one({index: one for index, one in self._of(column).items() if index in places})
        kept = ([index for index in units[number] if index in self.read] for number in sorted(units))
        return [[name, *sorted(rest)] for name, *rest in kept]

    def _name_columns(self) -> dict[int, int]:
        """The place of each unit's name, by the unit's number."""
        names = self._of(Column.NAME)
        numbers = [heading.number or 1 for heading in names.values()]
        wordings = {folded(self.headers[index]).rstrip("0123456789") for index in names}
        is_repeated = len(wordings) == 1 and any(heading.number is None for heading in names.values())
        if is_repeated and len(set(numbers)) < len(numbers):  # one question, asked again in each section
            return dict(enumerate(names, 1))
        if any(heading.is_plain and (heading.number or 1) == 1 for heading in names.values()):
            self._drop([index for index, one in names.items() if not one.is_plain and one.number is None])
        places: dict[int, int] = {}
        for index, heading in self._of(Column.NAME).items():
            if places.setdefault(heading.number or 1, index) != index:
                self.faults.add(self.line, FileCause.DUPLICATE_COLUMN, column=self.headers[index])
        return places

    def _check_the_rest(self, units: list[list[int]]) -> None:
        present = {heading.column for heading in self.read.values()}
        misspelt = set()
        for index, header in enumerate(self.headers):
            if not header or index in self.read or index in self.own:
                continue
            likely = nearest(header, PLAIN_HEADERS, 0.75)
            column = PLAIN_HEADERS[likely] if likely else None
            if column is Column.GEAR or (column and column not in present):
                self.faults.add(
                    self.line, FileCause.UNKNOWN_COLUMN, FileCause.LIKELY.worded(likely=likely), header=header
                )
                misspelt.add(column)
            elif self._may_name_a_unit(index, units):
                self.faults.add(self.line, FileCause.PERHAPS_A_UNIT, header=header, number=len(units) + 1)
            else:
                self._note(FileCause.IGNORED_COLUMN, header=header)
        self._require(present | misspelt)
        own = [self.headers[index] for index in sorted(self.own)]
        if len(own) == 1:
            self._note(FileCause.IGNORED_COLUMN, header=own[0])
        elif own:
            self._note(FileCause.FORM_COLUMNS, headers=", ".join(own))

    def _require(self, present: set[Column]) -> None:
        # With `Team, Name, Gear`, there is no telling whose name it is.
        is_unclear = any(heading.is_bare_name for heading in self.read.values())
        if Column.PLAYER not in present and (is_unclear or Column.TEAM not in present):
            self.faults.add(self.line, FileCause.MISSING_COLUMN, column=Column.PLAYER.header)
        if Column.NAME not in present and present.intersection(OF_A_UNIT):
            self.faults.add(self.line, FileCause.MISSING_COLUMN, column=Column.NAME.header)

    def _may_name_a_unit(self, index: int, units: list[list[int]]) -> bool:
        """As `Partner` may in `Unit, Gear 1, Partner, Gear 2`, whose gear would go to the wrong unit."""
        header, gear = self.headers[index], self._of(Column.GEAR)
        words = [value for value in self.values(index) if any(map(str.isalpha, value))]
        heading = heading_of(header)
        if all(truth(word) is not None for word in words) or (heading and heading.column is not Column.NAME):
            return False
        stems = [folded(other).rstrip("0123456789") for other in self.headers]
        is_a_remark = _ABOUT_GEAR.search(stems[index]) or stems.count(stems[index]) > 1
        for places in units:
            held = [at for at in places if at in gear and not gear[at].names_its_unit]
            for noun in {gear[at].noun for at in held}:
                first, *later = (at for at in held if gear[at].noun == noun)
                if (
                    later
                    and index < later[-1]
                    and (ends_in_a_unit(header) or (first < index and not is_a_remark))
                ):
                    return True
        return False

    def _note(self, cause: FileCause, **details: object) -> None:
        self.notes.append(FileFault(self.line, cause.worded(**details)))


def _owners(alike: _Headings, names: dict[int, int]) -> dict[int, int] | None:
    """The unit of each of `Gear 1` to `Gear 4`, say: by its number, or else by the name before it."""
    if len(names) == 1:
        return dict.fromkeys(alike, min(names))
    by_number = {index: heading.number or 1 for index, heading in alike.items()}
    by_place = {
        index: max((unit for unit in names if names[unit] < index), key=names.__getitem__, default=0)
        for index in alike
    }
    shares = Counter(by_place.values())
    is_in_one_section = len(shares) == 1 and min(names.values()) < min(alike) < max(names.values())
    if by_number == by_place or (sorted(by_number.values()) == sorted(names) and not is_in_one_section):
        return by_number
    is_even = shares.keys() == names.keys() and len(set(shares.values())) == 1
    return by_place if is_even else None
