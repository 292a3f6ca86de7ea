"""Who is who among a sheet's rows: one entrant who sent the form twice, or two of one name."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from msgspec import Struct
from msgspec.structs import replace

from server.files import forms
from server.files.causes import FileCause
from server.files.columns import OF_A_UNIT, Column
from server.files.faults import FileFault, FileFaults
from server.files.layouts import Layout
from server.files.spelling import narrowed


class Row(Struct, frozen=True):
    """One unit, or somebody with none. A column that the file lacks is empty.

    Gear from several columns is on a line each. A `namesake` is not the earlier team or player of that name.
    One that `is_alone` says that its player has no team.
    """

    line: int
    cells: dict[Column, str]
    namesake: tuple[Column, int] | None = None
    is_alone: bool = False

    @property
    def has_unit(self) -> bool:
        return any(self.cells[column] for column in (Column.NAME, *OF_A_UNIT))


@dataclass(frozen=True)
class Entrant:
    """A line of the file, as a row for each of its units. `address` and `sent` are empty if not known.

    An `alias` is what else the line calls its player, such as a surname that isn't read.
    """

    rows: list[Row]
    address: str
    sent: str
    alias: str

    @property
    def line(self) -> int:
        return self.rows[0].line

    @cached_property
    def team(self) -> str:
        return self.key(Column.TEAM)

    @cached_property
    def units(self) -> set[str]:
        return {same_name(row.cells[Column.NAME]) for row in self.rows} - {""}

    def named(self, column: Column) -> str:
        return self.rows[0].cells[column]

    def key(self, column: Column) -> str:
        return same_name(self.named(column))

    def differs_in_address(self, other: "Entrant") -> bool:
        return bool(self.address and other.address) and self.address != other.address

    def shares_a_unit(self, other: "Entrant") -> bool:
        return not self.units.isdisjoint(other.units)


def same_name(name: str) -> str:
    """The same whatever its case, width or spacing."""
    return "".join(narrowed(name).casefold().split())


def sifted(entrants: list[Entrant], layout: Layout, notes: list[FileFault], faults: FileFaults) -> list[Row]:
    """The rows that count. Whatever is left out, or may be two people, gets a note."""
    sieve = _Sieve(layout, notes, faults)
    for entrant in entrants:
        sieve.add(entrant)
    sieve.note_joined_rows()
    sieve.note_joined_teams()
    return list(sieve.rows())


class _Sieve:
    def __init__(self, layout: Layout, notes: list[FileFault], faults: FileFaults) -> None:
        self.whose, self.notes, self.faults = layout.whose, notes, faults
        self.is_a_row_a_unit = len(layout.units) == 1 and len(layout.people) < 2
        self.kept: list[Entrant] = []
        self.places: dict[str, list[int]] = {}
        self.senders: dict[str, Entrant] = {}

    def rows(self) -> Iterator[Row]:
        for entrant in self.kept:
            yield from entrant.rows

    def add(self, new: Entrant) -> None:
        places = self.places.setdefault(new.key(self.whose), []) if new.named(self.whose) else []
        for place in places:
            if self._is_sent_again(new, self.kept[place]):
                self._keep_the_later(new, place)
                return
        earlier = [self.kept[place] for place in places if self.kept[place].team == new.team]
        twin = next((one for one in earlier if not new.differs_in_address(one)), None)
        if twin and not self.is_a_row_a_unit:
            self._refuse_or_skip(new, twin)
            return
        if earlier and not self.is_a_row_a_unit:
            self._note(new, FileCause.TWO_OF_ONE_NAME, first=earlier[0].line)
            new = _marked(new, (self.whose, new.line))
        self._note_a_shared_address(new)
        places.append(len(self.kept))
        self.kept.append(new)

    def note_joined_rows(self) -> None:
        """A second answer under one name may be another unit, a correction or somebody else."""
        firsts: dict[tuple[str, str], Entrant] = {}
        for new in self.kept if self.is_a_row_a_unit else ():
            first = firsts.setdefault((new.team, new.key(self.whose)), new)
            if first is new or not new.named(self.whose):
                continue
            if new.differs_in_address(first):
                self._note(new, FileCause.PERHAPS_TWO_OF_ONE_NAME, first=first.line)
            elif new.sent and new.address and first.address:
                self._note(new, FileCause.ADDED_OR_SENT_AGAIN, first=first.line)
            elif new.sent or (new.alias and first.alias and new.alias != first.alias):
                self._note(new, FileCause.ADDED_OR_TWO, first=first.line)

    def note_joined_teams(self) -> None:
        """Team-mates may each send the form, and so may two teams that chose one name."""
        teams: dict[str, dict[str, Entrant]] = {}
        for entrant in self.kept:
            if self.whose is Column.PLAYER and entrant.team and entrant.named(Column.PLAYER):
                teams.setdefault(entrant.team, {}).setdefault(entrant.key(Column.PLAYER), entrant)
        usual = median_low(map(len, teams.values())) if teams else 0
        for first, *rest in (players.values() for players in teams.values()):
            name = first.named(Column.TEAM)
            others = [one for one in rest if not one.address or one.address != first.address]
            respelt = [one for one in others if one.named(Column.TEAM) != name]
            for one in respelt:
                note = FileCause.TEAM_RESPELT.worded(
                    name=one.named(Column.TEAM), earlier=name, first=first.line
                )
                self.notes.append(FileFault(one.line, note))
            if not respelt and len(rest) >= usual and any(one.address or one.sent for one in others):
                players = ", ".join(one.named(Column.PLAYER) for one in (first, *rest))
                self.notes.append(
                    FileFault(first.line, FileCause.TEAM_CROWDED.worded(name=name, players=players))
                )

    def _is_sent_again(self, new: Entrant, old: Entrant) -> bool:
        if new.differs_in_address(old):
            return False
        repeats_a_unit = new.team == old.team and new.shares_a_unit(old)
        if self.is_a_row_a_unit:  # the form is sent once for each unit
            return repeats_a_unit and bool(new.sent)
        return bool(new.address and old.address) or (repeats_a_unit and bool(new.sent))

    def _keep_the_later(self, new: Entrant, place: int) -> None:
        """It keeps the first one's place in the order, and so its ids."""
        old = self.kept[place]
        kept, dropped = (old, new) if forms.is_earlier(new.sent, old.sent) else (new, old)
        self.kept[place] = _marked(kept, old.rows[0].namesake)
        self._note(dropped, FileCause.SENT_AGAIN, kept=kept.line)

    def _refuse_or_skip(self, new: Entrant, old: Entrant) -> None:
        if [row.cells for row in new.rows] == [row.cells for row in old.rows]:
            self._note(new, FileCause.LISTED_AGAIN, first=old.line)
        else:
            self.faults.add(new.line, FileCause.TWICE_OR_TWO, name=new.named(self.whose), first=old.line)

    def _note_a_shared_address(self, new: Entrant) -> None:
        """A captain may send the form for each of the team, but not for one unit twice."""
        first = self.senders.setdefault(new.address, new) if new.address and new.sent else new
        is_a_team_mate = new.team and new.team == first.team
        if first.key(self.whose) != new.key(self.whose) and (new.shares_a_unit(first) or not is_a_team_mate):
            self._note(new, FileCause.ONE_ADDRESS, earlier=first.named(self.whose), first=first.line)

    def _note(self, about: Entrant, cause: FileCause, **details: object) -> None:
        self.notes.append(FileFault(about.line, cause.worded(name=about.named(self.whose), **details)))


def _marked(entrant: Entrant, namesake: tuple[Column, int] | None) -> Entrant:
    rows = [replace(row, namesake=namesake) for row in entrant.rows]
    return Entrant(rows, entrant.address, entrant.sent, entrant.alias)
