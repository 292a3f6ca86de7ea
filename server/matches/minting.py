"""Ids and first tokens. They follow from a write's idempotency key, so that a retry gets them again."""

import hmac
import secrets
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, field

from domain.record.chain import canonical


@dataclass(frozen=True)
class Mint:
    """The same key gives other ids and tokens for each `kind` of thing. With no key, they are random."""

    kind: str
    secret: bytes = field(repr=False)

    def id(self, key: str | None) -> str:
        return str(uuid.UUID(bytes=self._derive("id", key)[:16], version=4))

    def tokens(self, key: str | None, occasion: str, holders: Iterable[str]) -> dict[str, str]:
        """`occasion` tells this write from every other that may have had the same key."""
        return {holder: self._derive("token", key, occasion, holder)[:20].hex() for holder in holders}

    def secret_for(self, record_id: str) -> bytes:
        return self._derive("secret", record_id)

    def _derive(self, purpose: str, key: str | None, *more: str) -> bytes:
        said = [self.kind, purpose, key or secrets.token_hex(), *more]
        return hmac.digest(self.secret, canonical(said), "sha256")
