"""The queue of open disputes, across every match that a referee can rule on."""

from contextlib import suppress

from msgspec import Struct

from domain.model.rulings import Dispute
from domain.model.setup.units import Referee
from domain.rules.referee.disputes import deciders
from server.errors import NotFound
from server.matches.callers import Caller
from server.matches.reading import MatchReader
from server.matches.visibility import Role, View
from server.store.database import Queries
from server.store.disputes import disputed_matches


class OpenDispute(Struct, frozen=True, kw_only=True):
    """`seq` is the `disputed` event, which a ruling names as its `dispute`. `name` is its author's.

    `deciders` are the referees who may settle it, which for an appeal are not all of them.
    """

    match: str
    title: str | None
    tournament: str | None
    seq: int
    at: str
    by: str
    name: str | None
    dispute: Dispute
    deciders: list[Referee]


class DisputeQueue(Struct, frozen=True):
    disputes: list[OpenDispute]


async def dispute_queue(db: Queries, match_reader: MatchReader, caller: Caller) -> DisputeQueue:
    """Whoever has waited longest comes first. The organiser sees every match's."""
    queue: list[OpenDispute] = []
    for match_id in await disputed_matches(db, caller.grant):
        with suppress(NotFound):
            view = await match_reader.view(match_id, caller)
            if view.role in (Role.REFEREE, Role.ORGANISER):
                queue += _open_in(view)
    return DisputeQueue(sorted(queue, key=lambda entry: (entry.at, entry.match, entry.seq)))


def _open_in(view: View) -> list[OpenDispute]:
    match = view.match()
    names = {player.id: player.name for player in match.game.players.values()}
    names |= {referee.id: referee.name for referee in match.ledger.referees.values()}
    return [
        OpenDispute(
            match=view.id,
            title=match.setup.title,
            tournament=view.tournament_id,
            seq=case.seq,
            at=view.events(after=case.seq - 1, limit=1)[0].at,
            by=case.by,
            name=names.get(case.by),
            dispute=case.dispute,
            deciders=[match.ledger.referees[referee] for referee in deciders(match.ledger, case)],
        )
        for case in match.ledger.open_disputes
    ]
