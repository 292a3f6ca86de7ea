"""Idempotency keys, which make a write to a match or a tournament safe to send again."""

import hashlib

from msgspec import Struct

from domain.record.chain import canonical
from server.errors import Conflict
from server.store.records import Attempt


def attempt_at(command: Struct, holder: str, key: str | None) -> Attempt | None:
    if key is None:
        return None
    return Attempt(holder, key, hashlib.sha256(canonical([type(command).__name__, command])).digest())


def require_same_request(attempt: Attempt, stored_request: bytes) -> None:
    if stored_request != attempt.request:
        raise Conflict("This Idempotency-Key has been used for a different request.")
