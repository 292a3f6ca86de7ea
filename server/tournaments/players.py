"""A player's or a team's record: all that the caller may see under one name, from matches and from slips."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct, structs

from domain.model.setup.scenario import ScenarioId
from domain.model.vocabulary import Side
from domain.record.lines import Unreadable
from domain.text.folding import name_key, shown_name
from domain.tournament.slips import Slip
from domain.tournament.state import Tournament
from server.errors import NotFound, Phrase
from server.matches.callers import Caller
from server.matches.reading import MatchReader, reader_of
from server.store import tallies, tournaments
from server.store.database import Queries
from server.store.tallies import TallyRow
from server.tournaments.cache import TournamentCache

MOST_OPPONENTS: Final = 100
MOST_TOURNAMENTS: Final = 100

log = logging.getLogger(__name__)


class Tally(Struct, frozen=True):
    """The kills are those of the whole side."""

    won: int
    drawn: int
    lost: int
    kills: int
    kills_against: int

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(structs.astuple(self), structs.astuple(other), strict=True)))


NOTHING: Final = Tally(0, 0, 0, 0, 0)


class HeadToHead(Struct, frozen=True):
    """`tally` is the player's own, against this opponent."""

    name: str
    tally: Tally


class SlipResult(StrEnum):
    WON = auto()
    DRAWN = auto()
    LOST = auto()


class CountedSlip(Struct, frozen=True):
    """The team played on `side`."""

    round: int
    opponent: str
    side: Side
    result: SlipResult
    slip: Slip

    @property
    def tally(self) -> Tally:
        won, drawn, lost = (int(self.result is each) for each in SlipResult)
        return Tally(won, drawn, lost, self.slip.kills.of(self.side), self.slip.kills.of(self.side.enemy))


class EnteredTournament(Struct, frozen=True):
    """`slips` are the team's results that were handed in rather than recorded."""

    id: str
    title: str
    scenario: ScenarioId
    created_at: str
    slips: list[CountedSlip]


class PlayerRecord(Struct, frozen=True):
    """`opponents` has the most frequent first, and `tournaments` those entered as a team, newest first."""

    name: str
    total: Tally
    scenarios: dict[ScenarioId, Tally]
    opponents: list[HeadToHead]
    tournaments: list[EnteredTournament]


@dataclass(frozen=True)
class Players:
    db: Queries
    matches: MatchReader
    cache: TournamentCache

    async def record(self, name: str, caller: Caller) -> PlayerRecord:
        """A name that is only in what the caller may not see is as unknown as one that is nowhere."""
        key, reader = name_key(name), reader_of(caller)
        heads = await tournaments.entered_by(self.db, reader, key, MOST_TOURNAMENTS)
        events = [(await self.cache.at(head)).tournament for head in heads]
        newest = (await self.matches.page(caller, name=name, limit=1)).matches
        spellings = [
            *(shown_name(player) for match in newest for player in match.players),
            *(team.label for event in events for team in event.teams.values()),
        ]
        spelling = next((each for each in spellings if key and name_key(each) == key), None)
        if spelling is None:
            raise NotFound(Phrase("name_unknown"))

        entered = [_entered(event, key) for event in events]
        met = {name_key(counted.opponent) for each in entered for counted in each.slips}
        recorded = await tallies.of_name(self.db, reader, key, most=MOST_OPPONENTS, also=met)
        scenarios = _by_scenario(recorded.scenarios, entered)
        opponents = _by_opponent(recorded.opponents, entered)
        return PlayerRecord(spelling, sum(scenarios.values(), NOTHING), scenarios, opponents, entered)

    async def note_teams(self, *, again: bool = False) -> None:
        """Note the teams' names in the tournaments that an older Flattop stored, or in all `again`."""
        for head in await tournaments.to_note_names_of(self.db, again=again):
            try:
                await tournaments.note_names(self.db, (await self.cache.at(head)).tournament)
            except (LookupError, ValueError, Unreadable):
                log.exception("Tournament %s can't be read, so no team's page has it.", head.tournament_id)


def _entered(tournament: Tournament, key: str) -> EnteredTournament:
    sheet, slips = tournament.sheet, list(_slips(tournament, key))
    return EnteredTournament(tournament.id, sheet.title, sheet.setup.scenario, tournament.created_at, slips)


def _slips(tournament: Tournament, key: str) -> Iterator[CountedSlip]:
    """A slip doesn't say which of a team's players took part, so it counts for the team alone."""
    own = {team.id for team in tournament.teams.values() if name_key(team.label) == key}
    for pairing in tournament.pairings:
        slip = pairing.slips.stands
        if slip and (pairing.red in own) != (pairing.blue in own):
            side = Side.RED if pairing.red in own else Side.BLUE
            opponent = tournament.teams[pairing.team(side.enemy)].label
            yield CountedSlip(pairing.round, opponent, side, _result_for(side, slip), slip)


def _result_for(side: Side, slip: Slip) -> SlipResult:
    if slip.winner is side:
        return SlipResult.WON
    return SlipResult.LOST if slip.winner or slip.forfeit else SlipResult.DRAWN


def _by_scenario(rows: Iterable[TallyRow], entered: Iterable[EnteredTournament]) -> dict[ScenarioId, Tally]:
    found = {ScenarioId(row.key): Tally(*row.figures) for row in rows}
    for tournament in entered:
        for counted in tournament.slips:
            found[tournament.scenario] = found.get(tournament.scenario, NOTHING) + counted.tally
    return {scenario: found[scenario] for scenario in ScenarioId if scenario in found}


def _by_opponent(rows: Iterable[TallyRow], entered: Iterable[EnteredTournament]) -> list[HeadToHead]:
    found = {row.key: HeadToHead(row.name, Tally(*row.figures)) for row in rows}
    for counted in (counted for tournament in entered for counted in tournament.slips):
        if key := name_key(counted.opponent):
            so_far = found.get(key, HeadToHead(counted.opponent, NOTHING))
            found[key] = HeadToHead(so_far.name, so_far.tally + counted.tally)
    return [found[key] for key in sorted(found, key=lambda k: (-found[k].tally.played, k))[:MOST_OPPONENTS]]
