"""Trying a write to a match or a tournament again: after a lost race, or for a caller who sends it twice."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from msgspec import Struct

from domain.model.refusal import Refusal, TournamentRefusal
from domain.model.setup.faults import SetupError
from domain.record.chain import canonical
from server.errors import Conflict, Forbidden, NotFound, TooMany
from server.store import appends
from server.store.appends import Attempt
from server.store.database import Queries

MOST_RACES = 100
_REFUSALS = (Refusal, TournamentRefusal, SetupError, Conflict, Forbidden, NotFound, TooMany)


class _AtHead(Protocol):
    @property
    def head(self) -> object: ...


State = TypeVar("State", bound=_AtHead)
Answer = TypeVar("Answer")


async def until_stored(
    noun: str,
    state: State,
    *,
    write: Callable[[State], Awaitable[Answer | None]],
    reload: Callable[[], Awaitable[State]],
    first_answer: Callable[[State], Awaitable[Answer | None]],
) -> Answer:
    """`write` decides on a state and appends, and gives None if the append fails.

    Only a failure or a refusal is worth asking the database what `state` couldn't know. The head is read
    before the key, so that a twin request which lands between the two is found.
    """
    for _ in range(MOST_RACES):
        refusal: Exception | None = None
        try:
            if answer := await write(state):
                return answer
        except _REFUSALS as raised:
            refusal = raised
        decided_on, state = state.head, await reload()
        if answer := await first_answer(state):
            return answer
        if refusal and state.head == decided_on:
            raise refusal
    raise Conflict(f"The {noun} keeps moving on. Try again.")


def attempt_at(command: Struct, holder: str, key: str | None) -> Attempt | None:
    if key is None:
        return None
    return Attempt(holder, key, hashlib.sha256(canonical([type(command).__name__, command])).digest())


async def use_key(
    transaction: Queries, match_id: str, attempt: Attempt | None, first: int, last: int
) -> None:
    """Note what a request wrote, for `already_written`. A twin request waits here, and then fails."""
    if attempt and not await appends.use_key(transaction, match_id, attempt, first, last):
        raise Conflict("This Idempotency-Key has been used before.")


async def already_written(db: Queries, record_id: str, attempt: Attempt | None) -> slice | None:
    """Which of the record's events the same request wrote, if it has been here before."""
    if not attempt or not (answered := await appends.read_answered(db, record_id, attempt)):
        return None
    if answered.request != attempt.request:
        raise Conflict("This Idempotency-Key has been used for a different request.")
    return slice(answered.first_seq - 1, answered.last_seq)
