"""Keeps a venue's copies up to date. It stores nothing: the public server says what it holds."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Final, NoReturn

from msgspec.structs import replace

from server.publishing.link import Link, Outage
from server.publishing.planning import Planner
from server.publishing.updates import (
    MOST_BYTES,
    MOST_UPDATES,
    Copies,
    MatchLines,
    PictureUpdate,
    PortraitUpdate,
    TournamentLines,
    Update,
    Withdrawal,
)
from server.store.copies import Copy

PAUSE_S: Final = 1
COMPARE_EVERY_S: Final = 15
# The server may have been upgraded since it refused.
OFFER_AGAIN_S: Final = 120
# About 60 KB once compressed, so that a backlog never keeps play waiting for long.
BYTES_A_REQUEST: Final = 300_000
PORTRAITS_A_REQUEST: Final = 10


class Publisher:
    """`say` is told of each change in how things stand."""

    def __init__(self, planner: Planner, link: Link, say: Callable[[str], None]) -> None:
        self._planner = planner
        self._link = link
        self._say = say
        self._held: dict[str, Copy] = {}
        self._refused_until: dict[tuple[str, str], float] = {}
        self._compared_at: float | None = None
        self._is_failing = False
        self._causes_told: set[str] = set()
        self._is_up_to_date = False

    async def run(self) -> NoReturn:
        """Pictures go apart from lines, as one can take a minute."""
        loops = [asyncio.create_task(_repeat(step)) for step in (self._keep_up, self._keep_up_pictures)]
        try:
            await asyncio.gather(*loops)
        finally:
            for loop in loops:
                loop.cancel()
        raise AssertionError("neither loop ends")

    async def compare(self) -> None:
        """Finds out what the server holds. It may have been restored, or stored what went unanswered."""
        believed = Copies(list(self._held.values()))
        found = await self._link.copies(believed)
        if found is not believed:
            self._held = {copy.id: copy for copy in found.copies}
            self._refused_until.clear()
        self._compared_at = time.monotonic()

    async def send_lines(self) -> bool:
        """One request's worth. Whether there may be more to send at once."""
        batch: list[Update] = []
        size = 0
        async for update in self._planner.updates(self._held):
            if self._was_refused(update):
                continue
            if (more := _size(update)) > MOST_BYTES // 2:
                self._refuse(update, "It has a commit that is too large to send.")
                continue
            batch.append(update)
            size += more
            if size >= BYTES_A_REQUEST or len(batch) == MOST_UPDATES:
                await self._send(batch)
                return True
        is_new = any(update.id not in self._held for update in batch)
        if batch:
            await self._send(batch)
        # A tournament goes a round at a time, and after the matches that it tells of.
        return is_new or any(isinstance(update, TournamentLines) for update in batch)

    async def send_picture(self) -> bool:
        """One picture, or a few portraits. Whether there was any to send."""
        batch: list[Update] = []
        async for portrait in self._planner.portrait_updates(self._held):
            if not self._was_refused(portrait):
                batch.append(portrait)
            if len(batch) == PORTRAITS_A_REQUEST:
                break
        if batch:
            await self._send(batch)
            return True
        async for update in self._planner.picture_updates(self._held):
            if not self._was_refused(update):
                await self._send([update])
                return True
        return False

    async def _keep_up(self) -> bool:
        try:
            if self._compared_at is None or time.monotonic() > self._compared_at + COMPARE_EVERY_S:
                await self.compare()
            is_behind = await self.send_lines()
        except Outage as outage:
            self._note_outage(str(outage))
            return False
        self._is_failing = False
        self._causes_told.clear()
        if not is_behind and not self._is_up_to_date:
            self._is_up_to_date = True
            self._say(f"Up to date. {_tally(self._held)}")
        return is_behind

    def _note_outage(self, cause: str) -> None:
        # A single failure may be only an idle connection that has been closed.
        if self._is_failing and cause not in self._causes_told:
            self._causes_told.add(cause)
            self._is_up_to_date = False
            self._say(f"The server {cause}. Play here goes on, and publishing keeps trying.")
        self._is_failing, self._compared_at = True, None

    async def _keep_up_pictures(self) -> bool:
        try:
            return self._compared_at is not None and await self.send_picture()
        except Outage:
            await asyncio.sleep(COMPARE_EVERY_S)
            return False

    async def _send(self, batch: Sequence[Update]) -> None:
        answer = await self._link.send(batch)
        for copy in answer.copies:
            if not isinstance(batch[0], PictureUpdate | PortraitUpdate):
                self._held[copy.id] = copy
            elif held := self._held.get(copy.id):
                # The rest of this answer may be older than one that has overtaken it.
                held.pictures.update(copy.pictures)
                self._held[copy.id] = replace(held, portraits=copy.portraits)
        for gone in {update.id for update in batch} - {copy.id for copy in answer.copies}:
            self._held.pop(gone, None)
        refusals = {refusal.index: refusal.detail for refusal in answer.refused}
        for index, update in enumerate(batch):
            if index in refusals:
                self._refuse(update, refusals[index])
            elif isinstance(update, Withdrawal):
                self._say(f"{'Withdrew' if update.withdrawn else 'Published again'}: {update.id}")

    def _was_refused(self, update: Update) -> bool:
        return time.monotonic() < self._refused_until.get(_subject(update), 0)

    def _refuse(self, update: Update, why: str) -> None:
        self._refused_until[_subject(update)] = time.monotonic() + OFFER_AGAIN_S
        what = "A picture of " if isinstance(update, PictureUpdate | PortraitUpdate) else "The record "
        self._planner.warn(f"{what}{update.id} can't be published. {why}")


async def _repeat(step: Callable[[], Awaitable[bool]]) -> None:
    while True:
        if not await step():
            await asyncio.sleep(PAUSE_S)


def _subject(update: Update) -> tuple[str, str]:
    """Lines that are refused must not keep a withdrawal or a picture's removal from being sent."""
    if isinstance(update, PictureUpdate):
        return update.id, f"{update.picture} {update.content is None}"
    if isinstance(update, PortraitUpdate):
        return update.id, f"portrait {update.unit} {update.content is None}"
    return update.id, type(update).__name__


def _size(update: Update) -> int:
    return sum(map(len, update.lines)) if isinstance(update, MatchLines | TournamentLines) else 0


def _tally(held: dict[str, Copy]) -> str:
    shown = [copy.is_tournament for copy in held.values() if not copy.withdrawn]
    return f"Matches published: {shown.count(False)}. Tournaments: {shown.count(True)}."
