"""A roster or a sign-up sheet, as teams of players and their units."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any, Final, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.model.setup.gear import Steps
from domain.model.setup.units import Catalogue, Player, UnitSheet
from domain.model.vocabulary import Label, Positive, Side
from domain.setup.profiles import SCALES
from domain.tournament.teams import Member, RosterUnit, Team
from server.files.causes import FileCause
from server.files.columns import Column
from server.files.disk import MEGABYTE, require_within
from server.files.entrants import Row, same_name, sifted
from server.files.faults import FileFault, FileFaults
from server.files.gear_lookup import GearLookup, says_nothing
from server.files.ids import Ids
from server.files.scalars import ScalarError, typed_as
from server.files.spelling import folded, narrowed
from server.files.tables import read_table

MOST_ROSTER_BYTES: Final = 2 * MEGABYTE
MOST_WEAPONS: Final = 12
MOST_ABILITIES: Final = 16

_SCALE: Final = re.compile(r"(.*?) ?(?:cm|センチ)?級? ?(\((?:approved|承認|承認済み?)\))?", re.IGNORECASE)
_NUMBERS: Final = {Column.HP: Positive, Column.MOVE: Steps}
_STOCK_ONLY: Final = Catalogue()

T = TypeVar("T")


class Roster(Struct, frozen=True):
    """The same units twice: as a set-up lists them, and as `teams` to enter in a tournament.

    `player_rows` and `unit_rows` say where each is in the file. `notes` say what was skipped or assumed.
    """

    name: str
    notes: list[FileFault]
    columns: list[Column]
    players: list[Player] = []
    units: list[UnitSheet] = []
    teams: list[Team] = []
    player_rows: list[int] = []
    unit_rows: list[int] = []


def parse_roster(content: bytes, name: str, catalogue: Catalogue = _STOCK_ONLY) -> Roster:
    """Raises FileError, with every fault. Limits on units and points are the set-up's to check."""
    require_within(len(content), MOST_ROSTER_BYTES, name)
    faults, lookup = FileFaults(name), GearLookup(catalogue)
    table = read_table(content, faults, partial(_suits, lookup))
    rows = sifted(table.entrants, table.layout, table.notes, faults)
    roster = Roster(
        name, table.notes, [column for column in Column if any(row.cells[column] for row in rows)]
    )
    _RosterBuilder(roster, lookup, faults).add_rows(rows)
    faults.raise_any()
    roster.notes.sort(key=lambda note: note.line or min(row.line for row in rows) - 1)
    return roster


class _RosterBuilder:
    """Fills a roster in from its rows."""

    def __init__(self, roster: Roster, lookup: GearLookup, faults: FileFaults) -> None:
        self.roster = roster
        self.lookup = lookup
        self.faults = faults
        self.met: dict[tuple[Column, str], Row] = {}
        self.team_ids = Ids("team")
        self.player_ids = Ids("player")
        self.unit_ids = Ids("unit")

    def add_rows(self, rows: list[Row]) -> None:
        """A player with no team is a team of one. So is a team that names no player."""
        has_teams, has_sides = (column in self.roster.columns for column in (Column.TEAM, Column.SIDE))
        if not has_sides:
            self.roster.notes.append(FileFault(None, FileCause.SIDES_ASSUMED.worded()))
        for own, in_turn in zip(_teams(rows, has_teams), cycle(Side)):
            is_a_team = has_teams and not own[0].is_alone
            whose = Column.TEAM if is_a_team else Column.PLAYER
            name = self._team_name(own) if is_a_team else self._name(own, whose)
            if is_a_team:
                self._note_likeness(own[0], Column.TEAM)
            elif own[0].is_alone:
                self.roster.notes.append(FileFault(own[0].line, FileCause.NO_TEAM.worded(name=name)))
            side = self._side(own, whose) if has_sides and name else in_turn
            # In a sheet of players, a unit that is nobody's is a fault.
            has_players = Column.PLAYER in self.roster.columns
            people = [row for row in own if row.cells[Column.PLAYER] or (has_players and row.has_unit)]
            has_members = is_a_team and bool(people)
            if has_members:
                squads = [self._enlist(held, Column.PLAYER, side) for held in _grouped(people, Column.PLAYER)]
            else:
                squads = [self._enlist(own, whose, side)]
            members = tuple(Member(player.id, player.name) for player, _ in squads if has_members)
            units = tuple(_for_a_team(unit, has_members) for _, held in squads for unit in held)
            if not units and Column.NAME in self.roster.columns:
                self.roster.notes.append(FileFault(own[0].line, FileCause.NO_ROSTER.worded(name=name)))
            self.roster.teams.append(
                Team(id=self.team_ids.new(name), name=name, players=members, units=units)
            )

    def _enlist(self, rows: list[Row], whose: Column, side: Side) -> tuple[Player, list[UnitSheet]]:
        name = self._name(rows, whose)
        self._note_likeness(rows[0], whose)
        player, units = Player(id=self.player_ids.new(name), name=name, side=side), []
        for first, *again in _grouped([row for row in rows if row.has_unit], Column.NAME):
            units.append(self._unit(first, player))
            self.roster.unit_rows.append(first.line)
            for row in again:
                self._note_repeat(row, first, name)
        self.roster.players.append(player)
        self.roster.player_rows.append(rows[0].line)
        self.roster.units.extend(units)
        return player, units

    def _note_likeness(self, row: Row, column: Column) -> None:
        """`Orcas` and `Orcas.` may be one team, and an Aoi in two teams one player."""
        name = row.cells[column]
        first = self.met.setdefault((column, "".join(filter(str.isalnum, folded(name))) or name), row)
        if first is not row and not row.namesake:
            note = FileCause.ALMOST_THE_SAME.worded(name=name, earlier=first.cells[column], first=first.line)
            self.roster.notes.append(FileFault(row.line, note))

    def _note_repeat(self, row: Row, first: Row, player: str) -> None:
        if name := row.cells[Column.NAME]:
            self.faults.add(row.line, FileCause.SAME_UNIT_TWICE, player=player, name=name, first=first.line)
        else:
            self._name([row], Column.NAME)

    def _unit(self, row: Row, player: Player) -> UnitSheet:
        name, cells = self._name([row], Column.NAME), row.cells
        scale, approved = self._checked(row, lambda: _scale(cells[Column.SCALE])) or (None, False)
        gear = self._checked(row, lambda: self.lookup.gear(cells[Column.GEAR]))
        weapons, abilities, wrong = gear or ([], [], [])
        for error in wrong:
            self.faults.note(row.line, error.message)
        if len(weapons) > MOST_WEAPONS or len(abilities) > MOST_ABILITIES:
            self.faults.add(row.line, FileCause.TOO_MUCH_GEAR, weapons=MOST_WEAPONS, abilities=MOST_ABILITIES)
        return UnitSheet(
            id=self.unit_ids.new(name),
            name=name,
            player=player.id,
            scale=scale,
            scale_approved=approved,
            model=self._checked(row, lambda: self.lookup.model(cells[Column.MODEL])),
            hp=self._number(row, Column.HP),
            move=self._number(row, Column.MOVE),
            weapons=tuple(weapons),
            abilities=tuple(abilities),
        )

    def _number(self, row: Row, column: Column) -> int | None:
        return None if says_nothing(row.cells[column]) else self._typed(row, _NUMBERS[column], column)

    def _team_name(self, rows: list[Row]) -> str:
        if rows[0].cells[Column.TEAM] or Column.PLAYER not in self.roster.columns:
            return self._name(rows, Column.TEAM)
        for row in rows:
            self.faults.add(row.line, FileCause.NO_VALUE, FileCause.OR_NO_TEAM.worded(), key=Column.TEAM)
        return ""

    def _name(self, rows: list[Row], column: Column) -> str:
        """As the first of these rows spells it."""
        names = [self._typed(row, Label, column) for row in rows]
        return names[0] or ""

    def _side(self, rows: list[Row], whose: Column) -> Side:
        """One of a team's or a player's rows is enough to give their side, but no two may differ."""
        stated = [row for row in rows if row.cells[Column.SIDE]] or rows[:1]
        sides = {row.line: side for row in stated if (side := self._typed(row, Side, Column.SIDE))}
        first = next(iter(sides), None)
        if first is None:
            return Side.RED
        for line, side in sides.items():
            if side != sides[first]:
                self.faults.add(line, FileCause.TWO_SIDES, name=rows[0].cells[whose], first=first)
        return Side(sides[first])

    def _typed(self, row: Row, shape: object, column: Column) -> Any:
        return self._checked(row, lambda: typed_as(shape, row.cells[column], column))

    def _checked(self, row: Row, read: Callable[[], T]) -> T | None:
        try:
            return read()
        except ScalarError as error:
            self.faults.note(row.line, error.message)
            return None


def _for_a_team(unit: UnitSheet, has_members: bool) -> RosterUnit:
    placeless = RosterUnit(**{field: getattr(unit, field) for field in RosterUnit.__struct_fields__})
    return placeless if has_members else replace(placeless, player=None)


def _teams(rows: list[Row], has_teams: bool) -> list[list[Row]]:
    """The rows of each team, and of each player who has none, in the order in which they first appear."""
    in_teams = [row for row in rows if has_teams and not row.is_alone]
    alone = [row for row in rows if not has_teams or row.is_alone]
    order = {row.line: at for at, row in enumerate(rows)}
    groups = [*_grouped(in_teams, Column.TEAM), *_grouped(alone, Column.PLAYER)]
    return sorted(groups, key=lambda own: order[own[0].line])


def _grouped(rows: list[Row], column: Column) -> list[list[Row]]:
    groups: dict[tuple[str, int], list[Row]] = {}
    for row in rows:
        namesake = row.namesake[1] if row.namesake and row.namesake[0] is column else 0
        groups.setdefault((same_name(row.cells[column]), namesake), []).append(row)
    return list(groups.values())


def _suits(lookup: GearLookup, column: Column, cell: str) -> bool:
    with suppress(ScalarError):
        match column:
            case Column.SIDE:
                return bool(typed_as(Side, cell, column))
            case Column.SCALE:
                scale, approved = _scale(cell)
                return approved or scale in SCALES
            case Column.MODEL:
                return bool(lookup.model(cell))
            case Column.GEAR:
                return lookup.looks_like_gear(cell)
            case Column.HP | Column.MOVE:
                return typed_as(_NUMBERS[column], cell, column) is not None
    return False


def _scale(cell: str) -> tuple[int | None, bool]:
    if not cell:
        return None, False
    found = _SCALE.fullmatch(narrowed(cell))
    return typed_as(Positive, found[1] if found else cell, Column.SCALE), bool(found and found[2])
