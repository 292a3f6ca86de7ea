"""What a match puts in its referees' queue. It is kept with its listing, so reading it replays nothing."""

import msgspec
from msgspec import Struct

from domain.model.deadlines import DutyTimer
from domain.model.rulings import Dispute
from domain.model.setup.units import Player, Referee
from domain.model.state import Match, commits_back_from
from domain.model.vocabulary import Side
from domain.rules.referee.disputes import deciders
from server.store.listings import WaitingColumns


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


class Awaited(Struct, frozen=True):
    """Play has waited for `side` without a break `since` then. These of its `timers` are running."""

    side: Side
    captain: Player | None
    since: str
    timers: list[DutyTimer]


def open_disputes_in(match: Match) -> list[OpenDispute]:
    cases = match.ledger.open_disputes
    if not cases:
        return []
    names = {player.id: player.name for player in match.game.players.values()}
    names |= {referee.id: referee.name for referee in match.ledger.referees.values()}
    times = {found.commit: found.at for found in commits_back_from(match.checkpoint, cases[0].seq)}
    return [
        OpenDispute(
            match=match.id,
            title=match.setup.title,
            tournament=None,  # A tournament may take the match in later, so the reader says which.
            seq=case.seq,
            at=times[case.seq],
            by=case.by,
            name=names.get(case.by),
            dispute=case.dispute,
            deciders=[match.ledger.referees[referee] for referee in deciders(match.ledger, case)],
        )
        for case in cases
    ]


def waiting_in(match: Match, created_at: str) -> WaitingColumns:
    awaited = [
        Awaited(
            side,
            match.game.players.get(match.game.captain(side) or ""),
            next(
                (found.at for found in commits_back_from(match.checkpoint) if side not in found.waiting_for),
                created_at,
            ),
            [timer for timer in match.ledger.timers if timer.side is side and timer.running_since],
        )
        for side in match.waiting_for
    ]
    return WaitingColumns(min((each.since for each in awaited), default=None), msgspec.json.encode(awaited))


def waits_otherwise(before: Match, after: Match) -> bool:
    return before.ledger.timers is not after.ledger.timers or before.waiting_for != after.waiting_for
