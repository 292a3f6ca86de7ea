"""Which of a sheet's columns are read, and which unit each belongs to."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from server.files import forms
from server.files.causes import FileCause
from server.files.columns import OF_A_UNIT, PLAIN_HEADERS, Column
from server.files.faults import FileFault, FileFaults
from server.files.gear_lookup import says_nothing
from server.files.headings import Heading, ends_in_a_unit, heading_of
from server.files.near_misses import Suits, is_misspelt, resembled
from server.files.spelling import folded, truth

_ABOUT_GEAR: Final = re.compile(
    "note|comment|remark|memo|desc|detail|cost|point|colou?r|type|range|ammo|gear|weapon|abilit"
    "|備考|メモ|コメント|説明|詳細|コスト|色|種|射程|装備|武[器装]|能力"
)

_Headings: TypeAlias = dict[int, Heading]


class Layout(Struct, frozen=True):
    """Columns go by their place in the row. Each of `units` has those of one unit, its name first.

    Each of `people` has those of one player's name, and `owners` says which of them has each unit.
    `other_names` aren't read, but may tell two players of one name apart.
    """

    headers: list[str]
    columns: dict[int, Column]
    units: list[list[int]]
    people: list[list[int]]
    owners: list[int]
    other_names: list[int]

    def places(self, column: Column) -> list[int]:
        return [index for index, found in self.columns.items() if found is column]

    @property
    def whose(self) -> Column:
        """Whom a row is from."""
        return Column.PLAYER if len(self.people) == 1 else Column.TEAM


def layout_under(
    headers: list[str], line: int, values: Callable[[int], list[str]], suits: Suits, faults: FileFaults
) -> tuple[Layout, list[FileFault]]:
    """With its notes. `values` gives the cells under a header that aren't empty. Raises FileError."""
    reader = _LayoutReader(headers, line, values, suits, faults)
    return reader.layout(), reader.notes


class _LayoutReader:
    def __init__(
        self,
        headers: list[str],
        line: int,
        values: Callable[[int], list[str]],
        suits: Suits,
        faults: FileFaults,
    ) -> None:
        self.headers, self.line, self.values = headers, line, values
        self.suits, self.faults = suits, faults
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
        self._drop([index for index in self._of(Column.HP, Column.MOVE) if self._holds_only_words(index)])
        accounts = [index for index, one in self.read.items() if one.is_bare_name and self._is_account(index)]
        self._settle_bare_names(accounts)
        for column in (Column.TEAM, Column.SIDE):
            self._keep_one(self._of(column))
        names = [*self._of(Column.PLAYER), *accounts]
        people, units = self._people(), self._units()
        owners = self._players_of(units, people)
        self._check_the_rest(units)
        self.faults.raise_any()
        columns = {index: one.column for index, one in self.read.items()}
        return Layout(self.headers, columns, units, people, owners, [at for at in names if at not in columns])

    def _of(self, *columns: Column) -> _Headings:
        return {index: heading for index, heading in self.read.items() if heading.column in columns}

    def _drop(self, places: list[int]) -> None:
        for index in places:
            del self.read[index]

    def _holds_only_words(self, index: int) -> bool:
        """On a Japanese form, `HP` asks for a home page."""
        answers = [answer for answer in self.values(index) if not says_nothing(answer)]
        return bool(answers) and all(answer[0].isalpha() for answer in answers)

    def _keep_one(self, rivals: _Headings) -> None:
        """A plain header comes before a loosely worded one, as does one with answers under it."""
        if len(rivals) > 1:
            plain = [index for index, heading in rivals.items() if heading.is_plain]
            kept = plain or [next((index for index in rivals if self.values(index)), min(rivals))]
            self._drop([index for index in rivals if index not in kept])
            for index in kept[1:]:
                self.faults.add(self.line, FileCause.DUPLICATE_COLUMN, column=self.headers[index])

    def _settle_bare_names(self, accounts: list[int]) -> None:
        """`Name` is a unit's in a roster, a person's on a form, and the account's in Microsoft Forms."""
        self._drop(accounts)
        self.own.update(accounts)
        firsts = {at: one for at, one in self._of(Column.PLAYER).items() if one.is_plain or one.is_first}
        if any(one.is_plain or one.half != "family" for one in firsts.values()):
            return
        names = self._of(Column.NAME)
        bare = [index for index, heading in names.items() if heading.is_bare_name]
        is_one_name = len(bare) == 1 or all(names[index].half for index in bare)
        are_people = is_one_name if len(bare) < len(names) else not self._of(*OF_A_UNIT)
        if bare and not are_people:  # with `Name, Surname, Gear`, there is no telling whose name it is
            self._drop(list(firsts))
        for index in (bare if are_people else []) or [index for index in accounts if self.values(index)][:1]:
            heading = names.get(index, Heading(Column.NAME, True))
            if firsts:  # as in `Name, Surname`
                heading = replace(heading, number=None, half="given")
            self.read[index] = replace(heading, column=Column.PLAYER, is_plain=False)
            self.own.discard(index)
            self._note(FileCause.NAME_IS_THE_PLAYERS, header=self.headers[index])

    def _people(self) -> list[list[int]]:
        """The places of each player's name. A team's row may list several players."""
        players, has_teams = self._of(Column.PLAYER), bool(self._of(Column.TEAM))
        plain = [heading for heading in players.values() if heading.is_plain]
        if len(plain) == 1 and plain[0].is_first and self._of(Column.NAME):
            # In a roster of `Player, Unit`, a `Member 2` has rows of their own.
            self._drop([index for index, heading in players.items() if not heading.is_plain])
        by_number: dict[int, _Headings] = {}
        asked: Counter[str] = Counter()
        for index, heading in self._of(Column.PLAYER).items():
            again = asked[self.headers[index]]  # as in `Member, Member`
            asked[self.headers[index]] += 1
            number = (heading.number or again) if has_teams else 0 if heading.is_first else heading.number
            by_number.setdefault(number or 0, {})[index] = heading
        people = [self._one_name(by_number[number]) for number in sorted(by_number)]
        if has_teams:
            return people
        for places in people[1:]:
            if self.values(places[0]):
                self.faults.add(self.line, FileCause.PLAYERS_WITHOUT_TEAM, header=self.headers[places[0]])
            self._drop(places)
        return people[:1]

    def _one_name(self, rivals: _Headings) -> list[int]:
        """A column that has the whole name, or else the first for each half of it."""
        wholes = {index: heading for index, heading in rivals.items() if not heading.half}
        halves = {heading.half: index for index, heading in reversed(rivals.items()) if heading.half}
        if not halves or any(map(self.values, wholes)):
            self._drop([index for index in rivals if index not in wholes])
            self._keep_one(wholes)
            return [index for index in wholes if index in self.read]
        self._drop([index for index in rivals if index not in halves.values()])
        places = [halves[half] for half in ("given", "family") if half in halves]
        is_japanese = not all(char.isascii() for char in self.headers[places[-1]] if char.isalpha())
        return places[::-1] if is_japanese else places

    def _players_of(self, units: list[list[int]], people: list[list[int]]) -> list[int]:
        """Whose each unit is: the player's before it, or one each in order, or else all the first's."""
        if len(people) < 2 or not units:
            return [0] * len(units)
        players, names = [places[0] for places in people], [places[0] for places in units]
        if min(players) < min(names) < max(players):
            owners = [players.index(max(at for at in players if at < name)) for name in names]
        else:
            owners = list(range(len(names))) if len(names) <= len(players) else [0] * len(names)
        for name, owner in zip(names, owners, strict=True):
            self._note(FileCause.OWNER_ASSUMED, unit=self.headers[name], player=self.headers[players[owner]])
        return owners

    def _is_account(self, index: int) -> bool:
        if self.read[index].number is not None or self.read[index].half:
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
            for column in (Column.SCALE, Column.MODEL, Column.HP, Column.MOVE):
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
        if any(heading.is_plain and heading.is_first for heading in names.values()):
            self._drop([index for index, one in names.items() if not one.is_plain and one.number is None])
        places: dict[int, int] = {}
        for index, heading in self._of(Column.NAME).items():
            if places.setdefault(heading.number or 1, index) != index:
                self.faults.add(self.line, FileCause.DUPLICATE_COLUMN, column=self.headers[index])
        return places

    def _check_the_rest(self, units: list[list[int]]) -> None:
        present = {heading.column for heading in self.read.values()}
        missing = self._missing(present)
        for index, header in enumerate(self.headers):
            if header and index not in self.read and index not in self.own:
                alike = [] if heading_of(header) else resembled(header, present)
                present |= self._check_unknown(index, units, alike, missing)
        for column in self._missing(present):
            self.faults.add(self.line, FileCause.MISSING_COLUMN, column=column.header)
        own = [self.headers[index] for index in sorted(self.own)]
        if len(own) == 1:
            self._note(FileCause.IGNORED_COLUMN, header=own[0])
        elif own:
            self._note(FileCause.FORM_COLUMNS, headers=", ".join(own))

    def _check_unknown(
        self, index: int, units: list[list[int]], alike: list[str], missing: list[Column]
    ) -> set[Column]:
        """Gives the column that it is a misspelling of, if any."""
        header = self.headers[index]
        for likely in alike:
            if PLAIN_HEADERS[likely] in missing or is_misspelt(
                header, likely, self.values(index), partial(self.suits, PLAIN_HEADERS[likely])
            ):
                hint = FileCause.LIKELY.worded(likely=likely)
                self.faults.add(self.line, FileCause.UNKNOWN_COLUMN, hint, header=header)
                return {PLAIN_HEADERS[likely]}
        if self._may_name_a_unit(index, units):
            self.faults.add(self.line, FileCause.PERHAPS_A_UNIT, header=header, number=len(units) + 1)
        elif alike:
            self._note(FileCause.IGNORED_NEAR_MISS, header=header, likely=alike[0])
        else:
            self._note(FileCause.IGNORED_COLUMN, header=header)
        return set()

    def _missing(self, present: set[Column]) -> list[Column]:
        # With `Team, Name, Gear`, there is no telling whose name it is.
        is_unclear = any(heading.is_bare_name for heading in self.read.values())
        is_needed = {
            Column.PLAYER: is_unclear or Column.TEAM not in present,
            Column.NAME: bool(present.intersection(OF_A_UNIT)),
        }
        return [column for column in is_needed if is_needed[column] and column not in present]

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
