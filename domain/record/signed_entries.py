"""What a person's device signs when they make an entry."""

from typing import Any, Final

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.model.declarations import Spoken
from domain.model.events.authorship import Signed
from domain.model.rulings import Command, Dispute, Ruling, Statement
from domain.record.chain import canonical
from domain.record.keys import is_genuine

_ROUTES: Final = {Spoken: "declarations", Dispute: "disputes", Statement: "statements", Ruling: "rulings"}


def route_of(command: Command | None) -> str | None:
    """None for what only the server enters."""
    return next((route for kind, route in _ROUTES.items() if isinstance(command, kind)), None)


def sign_entry(
    key: Ed25519PrivateKey, match: str, author: str, command: Command, seen: int, seen_hash: str
) -> Signed:
    body = msgspec.json.decode(canonical(command))
    signature = key.sign(_message(match, author, command, seen_hash, body))
    return Signed(author, key.public_key().public_bytes_raw().hex(), seen, signature.hex(), body)


def signature_holds(signed: Signed, match: str, command: Command, seen_hash: str) -> bool:
    """`seen_hash` is that of event `signed.seen`, so the signature vouches for the history up to there."""
    return is_genuine(
        signed.key, signed.signature, _message(match, signed.author, command, seen_hash, signed.body)
    )


def _message(match: str, author: str, command: Command, seen_hash: str, body: dict[str, Any]) -> bytes:
    return canonical(
        {"flattop": route_of(command), "match": match, "by": author, "seen": seen_hash, "body": body}
    )
