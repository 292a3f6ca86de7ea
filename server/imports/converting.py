"""A checked file as something to export, with no server."""

from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path

from domain.projection import project
from server.exports.histories import MatchHistory, Selection, TournamentHistory, rounds_of
from server.imports.inspection import CheckedTournament, Inspection


def selection_from(inspection: Inspection) -> Selection:
    tournaments = [_tournament_history(checked) for checked in inspection.tournaments.values()]
    owners = {match: held.tournament.id for held in tournaments for match in held.tournament.matches}
    rounds, archive = rounds_of(tournaments), inspection.archive

    async def pictures(match_id: str) -> AsyncIterator[tuple[str, bytes]]:
        for digest, member in archive.pictures.get(match_id, {}).items():
            yield digest, member.read()

    async def matches() -> AsyncIterator[MatchHistory]:
        for match_id, checked in inspection.matches.items():
            events = checked.events()
            yield MatchHistory(
                project(events),
                events,
                checked.receipt,
                private=checked.member.marked_private,
                tournament=owners.get(match_id),
                round=rounds.get(match_id),
                pictures=partial(pictures, match_id),
                portraits=archive.portraits_of(match_id),
            )

    count = len(inspection.matches)
    return Selection(Path(archive.name).stem, count, matches(), tournaments, single=not archive.zipped)


def _tournament_history(checked: CheckedTournament) -> TournamentHistory:
    audited, receipt = checked.audited, checked.audited.chain.receipt
    return TournamentHistory(
        audited.tournament,
        audited.events,
        lambda last: receipt if receipt and receipt.seq == last.seq else None,
        checked.member.marked_private,
    )
