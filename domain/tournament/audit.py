"""Checking a tournament offline, from its lines and its matches' records alone."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain import projection
from domain.model.refusal import TournamentRefusal
from domain.model.state import Match
from domain.model.tournament_causes import TournamentCause
from domain.model.versions import VERSIONS
from domain.record.lines import Recorded
from domain.record.links import Chain, follow_chain
from domain.setup.resolve import draft
from domain.tournament import events
from domain.tournament.admission import admit, admit_sheet, require_fit_to_attach
from domain.tournament.events import Pairing, TournamentEvent, read_tournament_line
from domain.tournament.fold import apply, begin
from domain.tournament.outcomes import Outcome, outcomes_of
from domain.tournament.pairing import as_cited
from domain.tournament.rosters import match_sheet
from domain.tournament.standings import Standings, standings
from domain.tournament.state import Tournament

Records: TypeAlias = Mapping[str, Sequence[Recorded]]


class Inconsistent(Exception):
    """Event `seq` of the tournament is the first that can't be true."""

    def __init__(self, seq: int, refusal: TournamentRefusal) -> None:
        super().__init__(seq, refusal)
        self.seq = seq
        self.refusal = refusal


class Audited(Struct, frozen=True):
    """`chain` has the receipt, if there is one, for `check_signature`."""

    chain: Chain
    events: list[Recorded[TournamentEvent]]
    tournament: Tournament
    standings: Standings


def audit(lines: Sequence[bytes], records: Records) -> Audited:
    """`records` are by match id, and are taken on trust: verify each. Raises Inconsistent or Unreadable."""
    chain = follow_chain(lines)
    if chain.fault is not None:
        raise Inconsistent(
            len(chain.links) + 1, TournamentRefusal(TournamentCause.BROKEN_CHAIN, note=chain.fault.note)
        )
    record = [read_tournament_line(link.line) for link in chain.links]
    tournament, evidence = begin(record[0]), Evidence(records)
    for recorded in record:
        try:
            check_event(tournament, recorded.event, evidence)
        except TournamentRefusal as refusal:
            raise Inconsistent(recorded.seq, refusal) from None
        tournament = apply(tournament, recorded) if recorded.seq > 1 else tournament
    latest = (projection.project(records[match_id]) for match_id in tournament.counted_matches)
    return Audited(chain, record, tournament, standings(tournament, outcomes_of(latest)))


class Evidence:
    """The matches' records. Round after round cites the same result, which is replayed only once."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._outcomes: dict[tuple[str, int], Outcome | None] = {}

    def match_at(self, match_id: str, seq: int) -> Match:
        record = self._records.get(match_id, ())
        if not 1 <= seq <= len(record) or (match := projection.project(record[:seq])).id != match_id:
            raise TournamentRefusal(TournamentCause.RECORD_MISSING, match=match_id, through=seq)
        return match

    def bears_out(self, tournament: Tournament, result: Outcome) -> bool:
        cited = (result.match, result.seq)
        if cited not in self._outcomes:
            self._outcomes[cited] = outcomes_of([self.match_at(*cited)]).get(result.match)
        found = self._outcomes[cited]
        return found is not None and as_cited(tournament, found) == result


def check_event(tournament: Tournament, event: TournamentEvent, evidence: Evidence) -> None:
    if isinstance(event, events.TournamentCreated):
        admit_sheet(event.sheet)
        return
    # First, since admitting a round goes by the results that it cites.
    if isinstance(event, events.RoundPaired) and not all(
        evidence.bears_out(tournament, result) for result in event.results
    ):
        raise TournamentRefusal(TournamentCause.OTHER_RESULTS, round=event.round)
    admit(tournament, event)
    if isinstance(event, events.RoundPaired):
        for pairing in event.pairings:
            if pairing.match:
                _check_setup(tournament, event.round, pairing, evidence.match_at(pairing.match, 1))
    elif isinstance(event, events.MatchAttached) and event.pairing.match:
        require_fit_to_attach(tournament, event.pairing, evidence.match_at(event.pairing.match, event.seq))


def _check_setup(tournament: Tournament, number: int, pairing: Pairing, match: Match) -> None:
    if match.rules not in VERSIONS:
        return  # Unknown rules may deploy otherwise. Verifying the match reports it as not audited.
    found = match.setup
    # The stock catalogue may have changed since, so go by the copy in the match's record.
    sheet = replace(
        match_sheet(tournament, number, pairing), catalogue=found.catalogue, private=found.private
    )
    if replace(draft(sheet)[0], catalogue=found.catalogue) != found:
        raise TournamentRefusal(TournamentCause.OTHER_SETUP, match=pairing.match)
