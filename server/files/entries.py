"""A score sheet's entries: declarations, rulings and disputes, which may point at earlier ones."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Final, TypeAlias

from msgspec import Struct, inspect
from msgspec.structs import asdict

from domain.model.declarations import Declaration
from domain.model.events.match import Corrected, Redeclared
from domain.model.rulings import Dispute, Ruling
from domain.model.state import Match
from domain.model.vocabulary import Id, Label, Name, Seq, Written
from domain.rules.decide import Commit
from domain.setup.catalogue import stock_gear
from domain.text.narration.terms import Named
from server.files.causes import FileCause
from server.files.faults import FileFaults
from server.files.nodes import Node, Pairs
from server.files.scalars import ID, ScalarError
from server.files.shapes import ShapeReader
from server.files.spelling import folded, former_name, likely_fix, spellings, whole_number

_SEQ: Final = inspect.type_info(Seq)
_KEYS_FOR_PEOPLE: Final = ("by", "player")
_KEYS_FOR_GEAR: Final = ("weapon", "ability", "gear")
_KEYS_FOR_NEW_THINGS: Final = ("id", "model", "weapons", "abilities")


class RulingEntry(Ruling, frozen=True, tag_field="type", tag="ruling"):
    pass


class DisputeEntry(Dispute, frozen=True, tag_field="type", tag="dispute"):
    pass


Entered: TypeAlias = Declaration | RulingEntry | DisputeEntry


class _Annotations(Written, frozen=True):
    """What a sheet may note beside any entry."""

    by: Id | None = None
    mark: Label | None = None


class Entry(Struct, frozen=True):
    """With no `by`, it is the first referee's."""

    line: int
    by: str | None
    command: Entered

    def for_the_rules(self) -> Declaration | Ruling | Dispute:
        match self.command:
            case RulingEntry():
                return Ruling(**asdict(self.command))
            case DisputeEntry():
                return Dispute(**asdict(self.command))
            case declaration:
                return declaration


class EntryReader(ShapeReader):
    """Reads entries in order. A mark may stand for a `seq`, and a name for an id."""

    def __init__(self, faults: FileFaults, match: Match | None) -> None:
        super().__init__(faults)
        self.match = match
        # A mark's events: as first recorded, and then as each amendment entered them again.
        self._marks: dict[str, list[range]] = {}
        self._latest_mark: str | None = None

    def entry(self, node: Node) -> Entry | None:
        if not isinstance(node, Pairs):
            self.faults.add(node.line, FileCause.NOT_AN_ENTRY, example="{type: end_phase}")
            return None
        noted = [pair for pair in node.pairs if folded(pair[0].text) in _Annotations.__struct_fields__]
        rest = [pair for pair in node.pairs if pair not in noted]
        annotations = self.read(Pairs(node.line, noted), _Annotations, "declarations") or _Annotations()
        command = self.read(Pairs(node.line, rest), Entered, "declarations")
        self._take_mark(annotations.mark, node.line)
        return command and Entry(node.line, annotations.by, command)

    def follow(self, commit: Commit) -> None:
        """The entry that was read last has been recorded."""
        self.match, events = commit.match, commit.events
        if self._latest_mark is not None:
            self._marks[self._latest_mark].append(range(events[0].seq, commit.match.seq + 1))
        starts = [recorded.seq for recorded in events if isinstance(recorded.event, Redeclared | Corrected)]
        for start, stop in pairwise([*starts, commit.match.seq + 1]):
            if isinstance(again := events[start - events[0].seq].event, Redeclared):
                for spans in self._marks.values():
                    if any(span.start == again.replaces for span in spans):
                        spans.append(range(start, stop))

    def scalar(self, text: str, wanted: inspect.Type, key: str) -> object:
        if wanted == _SEQ and whole_number(text) is None:
            span = self._span_of(text)
            return span[-1] if key == "rewind_to" else span[0]
        if wanted == ID and key not in _KEYS_FOR_NEW_THINGS:
            return self._id_for(text, key)
        return super().scalar(text, wanted, key)

    def known_ids(self, key: str) -> Mapping[str, Name | None]:
        """What the field called `key` could name at this point in the match."""
        if self.match is None:
            return {}
        game = self.match.game
        if key in _KEYS_FOR_PEOPLE:
            return _names([*self.match.ledger.referees.values(), *game.players.values()])
        if key in _KEYS_FOR_GEAR:
            weapons = [held.sheet for unit in game.units.values() for held in unit.weapons.values()]
            abilities = [ability for unit in game.units.values() for ability in unit.profile.abilities]
            return _names([self.match.setup.house.unarmed, *weapons, *abilities])
        carriers = dict.fromkeys(carrier.id for carrier in game.carriers.values())
        return _names(unit.profile for unit in game.units.values()) | carriers

    def _take_mark(self, mark: str | None, line: int) -> None:
        self._latest_mark = mark and folded(mark)
        if mark is None:
            return
        if whole_number(mark) is not None:
            self.faults.add(line, FileCause.NUMBER_AS_MARK)
        elif folded(mark) in self._marks:
            self.faults.add(line, FileCause.DUPLICATE_MARK, mark=mark)
        self._marks[folded(mark)] = []

    def _span_of(self, mark: str) -> range:
        spans = self._marks.get(folded(mark))
        if spans is None:
            raise ScalarError(FileCause.UNKNOWN_MARK, likely_fix(mark, self._marks), mark=mark)
        if not spans or self.match is None:  # a fault has stopped play, so any seq will do
            return range(1, 2)
        standing = {entry.seq for entry in self.match.entries()}
        return next((span for span in spans if span.start in standing), spans[0])

    def _id_for(self, text: str, key: str) -> object:
        known = self.known_ids(key)
        if text in known:
            return text
        ids = [one for one in known if folded(one) == folded(text)] or _called(folded(text), known, key)
        if len(ids) > 1:
            raise ScalarError(FileCause.SHARED_NAME, name=text, ids=", ".join(ids))
        if ids:
            return ids[0]
        with suppress(ScalarError):  # it may join in this very entry, so the rules must judge
            return super().scalar(text, ID, key)
        if self.faults:  # play has stopped, and it may have joined since
            return "unknown"
        names = [name for one, named in known.items() for name in spellings(named) or [one]]
        raise ScalarError(FileCause.UNKNOWN_NAME, likely_fix(text, names), name=text)


def _names(things: Iterable[Named]) -> dict[str, Name | None]:
    return {thing.id: thing.name for thing in things}


def _called(wanted: str, known: Mapping[str, Name | None], key: str) -> list[str]:
    """Of gear, as in a roster, a sheet's own comes before the stock's, and a former name comes last."""
    ids = [one for one, name in known.items() if wanted in map(folded, spellings(name))]
    if key not in _KEYS_FOR_GEAR:
        return ids
    stock = {gear.name for gear in stock_gear()}
    formerly = [one for one, name in known.items() if (old := former_name(name)) and folded(old) == wanted]
    return [one for one in ids if known[one] not in stock] or ids or formerly
