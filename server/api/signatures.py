"""The three headers that sign an entry."""

import re
from typing import Final

from domain.model.events.authorship import Signed
from domain.record.lines import Unreadable
from domain.record.links import parse_line
from server.api.request import ApiRequest
from server.errors import Malformed

HEADERS: Final = {
    "Flattop-Key": ("[0-9a-f]{64}", "The signer's Ed25519 public key, in lower-case hex."),
    "Flattop-Signature": ("[0-9a-f]{128}", "The entry's signature, in lower-case hex."),
    "Flattop-Seen": ("[1-9][0-9]{0,8}", "The `seq` of the last event that the signer has seen."),
}


async def signature_on(request: ApiRequest) -> Signed | None:
    """Its author is left for the token to tell. The body must have been parsed already."""
    values = [request.headers.get(name) for name in HEADERS]
    if values == [None] * len(HEADERS):
        return None
    for (name, (pattern, meaning)), value in zip(HEADERS.items(), values, strict=True):
        if not re.fullmatch(pattern, value or ""):
            raise Malformed(f"A signed entry needs the header {name}. {meaning}")
    try:
        body, _ = parse_line(await request.bounded_body(), 1)
    except Unreadable as error:
        raise Malformed(f"This body can't be signed, as it has no one meaning: {error.__cause__}") from None
    key, signature, seen = map(str, values)
    return Signed("", key, int(seen), signature, body)
