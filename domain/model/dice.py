"""Server dice: fixed by a secret seed before play, and checkable once it is revealed."""

import hashlib
import hmac
from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from domain.model.vocabulary import Side


class Dice(Protocol):
    """All that the rules need from whoever keeps the seed."""

    def draw(self, nonces: Mapping[Side, str], number: int) -> int:
        """Die `number` of the current commitment."""

    def commit(self) -> str:
        """The commitment to a new seed."""

    def reveal(self) -> str:
        """The current seed, in hex."""


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def die(seed: bytes, nonces: Mapping[Side, str], number: int) -> int:
    message = f"{nonces[Side.RED]}:{nonces[Side.BLUE]}:{number}".encode()
    return 1 + int.from_bytes(hmac.digest(seed, message, "sha256"), "big") % 6


class SealedDice(Struct, frozen=True):
    """`seed` is behind the match's commitment. `spare` takes its place if a commit makes a new one."""

    seed: bytes | None
    spare: bytes

    def draw(self, nonces: Mapping[Side, str], number: int) -> int:
        return die(self._held_seed(), nonces, number)

    def commit(self) -> str:
        return commitment_to(self.spare)

    def reveal(self) -> str:
        return self._held_seed().hex()

    def _held_seed(self) -> bytes:
        if self.seed is None:
            raise LookupError("the seed behind this match's commitment was not supplied")
        return self.seed

    def __repr__(self) -> str:
        # A seed must not reach a log through a traceback.
        return "SealedDice(...)"
