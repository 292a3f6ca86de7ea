"""Following a match live. However many follow it, a commit is read once and encoded once.

A follower is only a `seq`: nothing queues up for one who is slow, and nobody waits for them.
"""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import AsyncGenerator
from contextlib import nullcontext, suppress

from server.errors import NotFound, Phrase, TooMany, Unavailable
from server.matches.cache import MatchCache
from server.matches.callers import Caller
from server.matches.clock import WatchedClock
from server.matches.pictures import portraits_shown, portraits_tag
from server.matches.pieces import Encoding, Piece, Pieces, end_of_piece
from server.matches.visibility import Role, View, view_of
from server.store import portraits, tokens
from server.store.database import Queries
from server.store.portraits import Portrait

MOST_FOLLOWERS = 10_000
WOKEN_AT_ONCE = 25
POLL_S = 1
PORTRAITS_POLL_S = 2
HEARTBEAT_S = 15

log = logging.getLogger(__name__)

_NO_QUEUE = nullcontext()


class _Channel:
    """The followers of one match, and what each kind of caller may see of it. None turns them away."""

    def __init__(self) -> None:
        self.followers: Counter[Caller] = Counter()
        self.views: dict[Caller, View | None] = {}
        self.portrait_tags: dict[Caller, str] = {}
        self.heartbeats = 0
        self.stale = asyncio.Event()
        self._waiting: deque[asyncio.Future[None]] = deque()

    def show(self, views: dict[Caller, View | None]) -> None:
        changed = any(_reach(view) != _reach(self.views.get(caller)) for caller, view in views.items())
        self.views.update(views)
        if changed:
            self.wake()

    def show_portraits(self, stored: list[Portrait]) -> None:
        tags = {who: portraits_tag(portraits_shown(view, stored)) for who, view in self.views.items() if view}
        changed, self.portrait_tags = tags != self.portrait_tags, tags
        if changed:
            self.wake()

    def news(self, role: Role) -> asyncio.Future[None]:
        """Those who are in the match hear before its crowd."""
        news: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        (self._waiting.append if role is Role.SPECTATOR else self._waiting.appendleft)(news)
        return news

    def wake(self) -> None:
        waiting, self._waiting = self._waiting, deque()
        _wake_in_groups(waiting)


def _wake_in_groups(waiting: deque[asyncio.Future[None]]) -> None:
    """A group to each round of the event loop, so that no declaration waits for a whole crowd."""
    for _ in range(min(len(waiting), WOKEN_AT_ONCE)):
        if not (news := waiting.popleft()).cancelled():
            news.set_result(None)
    if waiting:
        asyncio.get_running_loop().call_soon(_wake_in_groups, waiting)


class Streams:
    def __init__(self, db: Queries, cache: MatchCache, clock: WatchedClock) -> None:
        self._db = db
        self._cache = cache
        self._clock = clock
        self._channels: dict[str, _Channel] = {}
        self._watches: dict[str, asyncio.Task[None]] = {}
        self._pieces = Pieces()
        # The past is encoded a piece at a time. Each role has its queue, so that no player waits for a crowd.
        self._turns = {role: asyncio.Lock() for role in Role}
        self._closed = False
        self.followers = 0

    def changed(self, match_id: str) -> None:
        if channel := self._channels.get(match_id):
            channel.stale.set()

    def close(self) -> None:
        """End every stream, so that the server can stop."""
        self._closed = True
        for channel in self._channels.values():
            channel.wake()

    def follow(
        self, view: View, caller: Caller, after: int, encoding: Encoding, tag: str | None = None
    ) -> AsyncGenerator[Piece | str | None, None]:
        """Everything after `after`, as the caller comes to see it. None is a heartbeat.

        A follower who gives the `tag` of the portraits that they hold is sent each new one, as a string.
        That is a page, whose stream ends when the clock jumps or is set, so that it asks the time again.
        """
        if self.followers >= MOST_FOLLOWERS:
            raise TooMany(Phrase("streams_full", most=MOST_FOLLOWERS))
        return self._follow(view, caller, after, encoding, tag)

    async def _follow(
        self, first: View, caller: Caller, after: int, encoding: Encoding, tag: str | None
    ) -> AsyncGenerator[Piece | str | None, None]:
        channel = self._join(first, caller)
        heartbeats = channel.heartbeats
        try:
            while not self._closed and (view := channel.views[caller]):
                if view.seq > after:
                    through = end_of_piece(view, after)
                    turn = self._turns[view.role] if after < first.seq else _NO_QUEUE
                    piece = await self._pieces.of(encoding, view, after, through, turn)
                    if not channel.views[caller]:  # It was withdrawn during the wait for a turn.
                        return
                    yield piece
                    if (after := through) < view.seq:
                        await asyncio.sleep(0)  # Sending never waits for a reader who keeps up.
                elif tag is not None and view.clock_setting != first.clock_setting:
                    return
                elif tag is not None and tag != channel.portrait_tags.get(caller, tag):
                    tag = channel.portrait_tags[caller]
                    yield tag
                elif heartbeats != channel.heartbeats:
                    heartbeats = channel.heartbeats
                    yield None
                else:
                    await channel.news(view.role)
        finally:
            self._leave(first.id, caller)

    def _join(self, view: View, caller: Caller) -> _Channel:
        if view.id not in self._channels:
            self._channels[view.id] = _Channel()
            self._watches[view.id] = asyncio.create_task(self._watch(view.id, self._channels[view.id]))
        channel = self._channels[view.id]
        if channel.views.get(caller) is None:
            channel.views[caller] = view
            channel.stale.set()
        channel.followers[caller] += 1
        self.followers += 1
        return channel

    def _leave(self, match_id: str, caller: Caller) -> None:
        channel = self._channels[match_id]
        self.followers -= 1
        channel.followers[caller] -= 1
        if not channel.followers[caller]:
            del channel.followers[caller], channel.views[caller]
        if not channel.followers:
            del self._channels[match_id]
            self._watches.pop(match_id).cancel()

    async def _watch(self, match_id: str, channel: _Channel) -> None:
        now = asyncio.get_running_loop().time
        next_heartbeat, next_portraits = now() + HEARTBEAT_S, now()
        stored: list[Portrait] = []
        while True:
            # Polling makes up for a lost notice, and moves delayed spectators along.
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_S):
                    await channel.stale.wait()
            channel.stale.clear()
            try:
                channel.show(await self._views(match_id, channel))
                # They are outside the record, so nothing announces them, and no commit pays for reading them.
                if now() >= next_portraits:
                    stored = await portraits.of_match(self._db, match_id)
                    next_portraits = now() + PORTRAITS_POLL_S
                channel.show_portraits(stored)
            except (Unavailable, TooMany):
                pass  # Followers stay, and catch up when the database is back.
            except Exception:
                log.exception("Ending a match's streams.", extra={"match_id": match_id})
                channel.show(dict.fromkeys(channel.followers))
            if now() >= next_heartbeat:
                next_heartbeat = now() + HEARTBEAT_S
                channel.heartbeats += 1
                channel.wake()

    async def _views(self, match_id: str, channel: _Channel) -> dict[Caller, View | None]:
        held = await self._cache.current(match_id)
        digests = {caller.grant.digest for caller in channel.followers if caller.grant}
        revoked = digests - await tokens.unrevoked(self._db, digests) if digests else digests
        views: dict[Caller, View | None] = dict.fromkeys(channel.followers)
        for caller in views:
            if not (caller.grant and caller.grant.digest in revoked):
                with suppress(NotFound):
                    views[caller] = view_of(held, caller, self._clock.read())
        return views


def _reach(view: View | None) -> tuple[int, ...] | None:
    return (view.seq, *view.clock_setting) if view else None
