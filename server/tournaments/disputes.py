"""A referee's queue, across every match that they can rule on: open disputes, and who keeps play waiting."""

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.units import Player
from domain.model.vocabulary import Side
from domain.rules.turn.clock import left_ms, run_ms
from server.matches.callers import Caller
from server.matches.listing import Listing
from server.matches.queue import Awaited, OpenDispute
from server.matches.reading import MatchReader
from server.store import disputes
from server.store.database import Queries
from server.store.records import Reckoning


class DisputeQueue(Struct, frozen=True):
    """Only a page, which `limit` asks for, has the `total` and the `before` of the `next` page."""

    disputes: list[OpenDispute]
    total: int | UnsetType = UNSET
    next: str | UnsetType | None = UNSET


class AwaitedSide(Struct, frozen=True):
    """`left_s` is the time to its deadline, if there is one, and is negative once that has passed."""

    side: Side
    captain: Player | None
    since: str
    waited_s: int
    left_s: int | None


class HeldUpMatch(Struct, frozen=True):
    match: str
    title: str | None
    scenario: ScenarioId
    tournament: str | None
    waiting_for: list[AwaitedSide]


class WaitingQueue(Struct, frozen=True):
    """`next` is the `before` of the following page, if there is one."""

    matches: list[HeldUpMatch]
    total: int
    next: str | None


async def dispute_queue(db: Queries, caller: Caller, before: str | None, limit: int | None) -> DisputeQueue:
    """Whoever has waited longest comes first. The organiser sees every match's."""
    page = await disputes.open_disputes(db, caller.grant, before or "", limit)
    found = [
        replace(msgspec.json.decode(row.dispute, type=OpenDispute), tournament=row.tournament_id)
        for row in page.rows
    ]
    return DisputeQueue(found) if limit is None else DisputeQueue(found, page.total, page.next)


async def waiting_queue(
    db: Queries, reader: MatchReader, caller: Caller, before: str | None, limit: int
) -> WaitingQueue:
    """The match that has waited longest comes first."""
    page = await disputes.waiting_matches(db, caller.grant, before or "", limit)
    matches = []
    for row in page.rows:
        listing = msgspec.json.decode(row.summary, type=Listing)
        matches.append(_held_up(row, listing, await reader.time_in(listing.id, Reckoning(*row.reckoning))))
    return WaitingQueue(matches, page.total, page.next)


def _held_up(row: disputes.WaitingRow, listing: Listing, now: str) -> HeldUpMatch:
    sides = [
        AwaitedSide(
            awaited.side,
            awaited.captain,
            awaited.since,
            waited_s=max(run_ms(awaited.since, now), 0) // 1000,
            left_s=min((left_ms(timer, now) // 1000 for timer in awaited.timers), default=None),
        )
        for awaited in msgspec.json.decode(row.awaited, type=list[Awaited])
    ]
    return HeldUpMatch(listing.id, listing.title, listing.scenario, row.tournament_id, sides)
