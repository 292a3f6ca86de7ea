"""A score sheet, read and played: its set-up, and then each entry by the rules."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Final, TypeAlias
from uuid import uuid4

from msgspec import Struct

from domain.model.causes import Cause
from domain.model.declarations import Ready
from domain.model.dice import SealedDice
from domain.model.refusal import Refusal
from domain.model.setup.sheet import DiceKind, Setup, SetupSheet
from domain.model.setup.units import Catalogue
from domain.model.state import Match
from domain.model.vocabulary import Translated
from domain.record.chain import timestamp
from domain.record.lines import Recorded
from domain.rules.decide import Commit, create_match, decide
from domain.text.narration import Language, explain_refusal
from server.files.catalogue.entries import CatalogueFile
from server.files.causes import FileCause, joined
from server.files.entries import Entry, EntryReader
from server.files.faults import FileError, FileFault, FileFaults
from server.files.nodes import Items, Node, Pairs, Scalar, parse_nodes
from server.files.rosters import Roster
from server.files.setups import SetupReading
from server.files.shapes import ShapeReader
from server.files.spelling import nearest
from server.files.syntax import width_hint

_PARTS: Final = ("setup", "declarations")
_SEED_BYTES: Final = 32

ReadRoster: TypeAlias = Callable[[Catalogue], Roster]
ReadCatalogue: TypeAlias = Callable[[Catalogue], CatalogueFile]


class ScoreSheet(Struct, frozen=True):
    """A sheet as it would be in a clean file. A set-up on its own has no entries."""

    setup: SetupSheet
    entries: list[Entry]


class Played(Struct, frozen=True):
    sheet: ScoreSheet
    match: Match
    events: list[Recorded]
    spreadsheets: list[CatalogueFile | Roster]


def play_sheet(
    content: bytes, name: str, roster: ReadRoster | None = None, catalogue: ReadCatalogue | None = None
) -> Played:
    """Raises FileError. `catalogue` and then `roster` are read once the set-up's own catalogue is known."""
    faults = FileFaults(name)
    reading, entry_nodes = _read(content, faults, roster, catalogue)
    setup = reading.resolved()
    table = None if setup is None else _Table(setup)
    reader = EntryReader(faults, table.match if table else None)
    entries = []
    # Play stops at the first fault, as all that follows depends on it. Reading goes on, to find the rest.
    for node in entry_nodes:
        entry = reader.entry(node)
        if entry is not None and table is not None and not faults:
            entries.append(entry)
            _enter(entry, table, reader)
    faults.raise_any()
    assert reading.sheet is not None
    assert table is not None
    return Played(ScoreSheet(reading.sheet, entries), table.match, table.events, reading.spreadsheets)


def whole_setup(
    content: bytes, name: str, roster: ReadRoster | None = None, catalogue: ReadCatalogue | None = None
) -> tuple[Setup, list[CatalogueFile | Roster]]:
    """A set-up, or a score sheet's without its entries. Raises FileError."""
    faults = FileFaults(name)
    reading = _read(content, faults, roster, catalogue)[0]
    setup = reading.resolved()
    faults.raise_any()
    assert setup is not None
    return setup, reading.spreadsheets


def own_catalogue(content: bytes, name: str) -> Catalogue:
    """Of a set-up or a score sheet that need only be well formed, as its roster is yet to come."""
    faults = FileFaults(name)
    sheet = SetupReading(_parts(parse_nodes(content, name), faults)[0], faults).sheet
    faults.raise_any()
    assert sheet is not None
    return sheet.catalogue


def stated_setup(content: bytes, name: str) -> dict[str, object]:
    """What a set-up or a score sheet states of a set-up, to be laid over another. Raises FileError."""
    faults = FileFaults(name)
    reading = SetupReading(_parts(parse_nodes(content, name), faults)[0], faults)
    reading.check_as_a_part()
    faults.raise_any()
    assert reading.stated is not None
    return reading.stated


class _Table:
    """A match played with no server. A seed for server dice lasts only as long as this does."""

    def __init__(self, setup: Setup) -> None:
        self.events: list[Recorded] = []
        self._dice = SealedDice(None, secrets.token_bytes(_SEED_BYTES))
        self._keep(create_match(str(uuid4()), setup, timestamp(datetime.now(UTC)), self._dice))

    def enter(self, entry: Entry) -> Commit:
        by = entry.by or self.match.setup.referees[0].id
        return self._keep(decide(self.match, entry.for_the_rules(), by, self.match.at, self._dice))

    def _keep(self, commit: Commit) -> Commit:
        self.match = commit.match
        self.events += commit.events
        if commit.renews_dice:
            self._dice = SealedDice(self._dice.spare, secrets.token_bytes(_SEED_BYTES))
        return commit


def _read(
    content: bytes, faults: FileFaults, roster: ReadRoster | None, catalogue: ReadCatalogue | None
) -> tuple[SetupReading, list[Node]]:
    setup_node, entry_nodes = _parts(parse_nodes(content, faults.name), faults)
    reading = SetupReading(setup_node, faults)
    if catalogue is not None and reading.sheet is not None:
        reading.stock(catalogue(reading.sheet.catalogue))
    if roster is not None and reading.sheet is not None:
        reading.enlist(roster(reading.sheet.catalogue))
    return reading, entry_nodes


def _parts(root: Node, faults: FileFaults) -> tuple[Node, list[Node]]:
    if not isinstance(root, Pairs):
        hint = width_hint(root.text) if isinstance(root, Scalar) else None
        raise FileError(faults.name, [FileFault(root.line, joined(FileCause.NOT_A_SHEET.worded(), hint))])
    if not any(nearest(key.text, _PARTS) for key, _ in root.pairs[:100]):
        return root, []
    parts, misspelt = ShapeReader(faults).keyed(root, _PARTS)
    if "setup" not in parts:
        if "setup" not in misspelt:
            faults.add(root.line, FileCause.MISSING_KEY, key="setup")
        faults.raise_any()
    match parts.get("declarations"):
        case Items(items=entries):
            return parts["setup"], entries
        case Pairs(line) | Scalar(line, is_blank=False, is_null=False):
            faults.add(line, FileCause.WANTS_LIST, key="declarations")
    return parts["setup"], []


def _enter(entry: Entry, table: _Table, reader: EntryReader) -> None:
    if table.match.setup.requires_signatures:
        reader.faults.add(entry.line, FileCause.CANNOT_SIGN)
        return
    try:
        reader.follow(table.enter(entry))
    except Refusal as refusal:
        match = table.match
        cause = Translated(
            f"{explain_refusal(refusal, Language.EN, match)} [{refusal.rule}]",
            f"{explain_refusal(refusal, Language.JA, match)} [{refusal.rule}]",
        )
        reader.faults.note(entry.line, joined(cause, _remedy(refusal, entry, match, reader)))


def _remedy(refusal: Refusal, entry: Entry, match: Match, reader: EntryReader) -> Translated | None:
    not_ready = match.game.phase is None and not isinstance(entry.command, Ready)
    if match.setup.dice is DiceKind.SERVER and not_ready and refusal.cause is not Cause.UNKNOWN_PLAYER:
        return FileCause.NEEDS_TABLE_DICE.worded()
    named = {**refusal.details, "by": entry.by}
    for key in ("by", "unit", "weapon", "ability", "gear", "player"):
        typed, known = named.get(key), reader.known_ids(key)
        if isinstance(typed, str) and typed not in known and (likely := nearest(typed, known)):
            return FileCause.LIKELY_AFTER_SENTENCE.worded(likely=likely)
    return None
