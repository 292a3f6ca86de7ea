"""Events that say who made an entry: its signature, the link that it came by, and whose key is whose."""

from typing import Any

from domain.model.events.base import Event, Opening
from domain.model.rulings import NewKey


class Signed(Event, frozen=True):
    """It comes straight after the entry, whose request had this `body`. `seen` is a `seq`."""

    author: str
    key: str
    seen: int
    signature: str
    body: dict[str, Any]


class LinkUsed(Event, frozen=True):
    """The entry came by a link other than its author's first. The organiser issues links as `system`."""

    author: str
    issued_by: str
    issued_at: str


class KeyClaimed(Event, frozen=True):
    """The first key to sign one of an author's declarations or rulings."""

    author: str
    key: str


class SignerDiffers(Event, frozen=True):
    """The entry has another key than its author's own `key`, or none."""

    author: str
    key: str


class KeyAccepted(Event, frozen=True):
    author: str
    key: str


class KeyVouched(Opening, frozen=True):
    """The organiser accepts a referee's new key."""

    author: str
    key: str

    def command(self) -> NewKey:
        return NewKey(self.author, self.key)
