"""What an export is made from, whether it comes from a server or from a file."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PureWindowsPath

from domain.model.state import Match
from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from domain.tournament.events import TournamentEvent, citations
from domain.tournament.state import Tournament

PRIVATE_MARK = ".private"


@dataclass(frozen=True)
class MatchHistory:
    """A match as far as the reader may see it. `round` is known only when its tournament goes with it.

    `pictures` reads those that are still held, one at a time, each with its hash. `portraits` are by unit.
    """

    match: Match
    events: Sequence[Recorded]
    receipt: Receipt | None
    private: bool = False
    origin: str | None = None
    tournament: str | None = None
    round: int | None = None
    delay_s: int = 0
    pictures: Callable[[], AsyncIterator[tuple[str, bytes]]] | None = None
    portraits: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class TournamentHistory:
    """`receipt_at` gives the receipt, if there is one, for a record that ends with that event."""

    tournament: Tournament
    events: Sequence[Recorded[TournamentEvent]]
    receipt_at: Callable[[Recorded[TournamentEvent]], Receipt | None]
    private: bool = False

    def borne_out_by(self, exported: Mapping[str, int]) -> list[Recorded[TournamentEvent]]:
        """The record, cut before it tells of any match further than the `seq` that was `exported`."""

        def is_open(recorded: Recorded[TournamentEvent]) -> bool:
            return all(exported.get(match_id, 0) >= seq for match_id, seq in citations(recorded.event))

        return list(takewhile(is_open, self.events))


@dataclass(frozen=True)
class Selection:
    """`matches` come one at a time, and are at most `count`. A `single` one is never put in a zip."""

    name: str
    count: int
    matches: AsyncIterator[MatchHistory]
    tournaments: Sequence[TournamentHistory] = ()
    single: bool = False


def one_match(history: MatchHistory) -> Selection:
    async def only() -> AsyncIterator[MatchHistory]:
        yield history

    return Selection(file_stem(history.match.id, history.private), 1, only(), single=True)


def rounds_of(tournaments: Sequence[TournamentHistory]) -> dict[str, int]:
    """By match id. A match that doesn't count is in no round."""
    return {
        pairing.counted_match: paired.number
        for history in tournaments
        for paired in history.tournament.rounds
        for pairing in paired.pairings
        if pairing.counted_match
    }


def file_stem(record_id: str, private: bool) -> str:
    """A record can't say that its match has been withdrawn, so the file's name does."""
    return record_id + PRIVATE_MARK * private


def is_marked_private(path: str) -> bool:
    return PRIVATE_MARK in PureWindowsPath(path).name.lower()
