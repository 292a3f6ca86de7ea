"""What a venue and a public server say to each other."""

import zlib
from gzip import BadGzipFile, GzipFile
from hashlib import sha256
from io import BytesIO
from typing import Annotated, Final, TypeAlias

import msgspec
from msgspec import Meta, Struct

from domain.model.declarations import Digest
from domain.record.receipt import Receipt
from domain.tournament.commands import Uuid
from server.errors import Malformed, TooLarge
from server.files.disk import MEGABYTE
from server.store.copies import Copy

MOST_BYTES: Final = 64 * MEGABYTE
MOST_UPDATES: Final = 200


class _Update(Struct, frozen=True, forbid_unknown_fields=True):
    id: Uuid
    """The id of the match or the tournament."""


class _Lines(_Update, frozen=True):
    after: Annotated[int, Meta(ge=0, le=2**31 - 1)]
    """The `seq` of the event that the lines follow, or 0 for a new copy."""
    lines: Annotated[list[str], Meta(min_length=1)]
    """Lines of the record, exactly as they were hashed."""
    receipt: Receipt
    """The venue's receipt for the last line."""


class MatchLines(_Lines, frozen=True, tag="match"):
    """Whole commits of a match."""


class TournamentLines(_Lines, frozen=True, tag="tournament"):
    """A tournament's events, which cite only what the venue's copies of matches already hold."""


class Withdrawal(_Update, frozen=True, tag="withdrawal"):
    """The match or tournament has been made private at the venue, or public again."""

    withdrawn: bool
    """True if it is now private, and false if it is public again."""


class PictureUpdate(_Update, frozen=True, tag="picture"):
    """A picture that the match names."""

    picture: Digest
    """The picture's SHA-256, in lower-case hex."""
    content: bytes | None
    """The JPEG in base64, or null if it has been removed."""


class PortraitUpdate(_Update, frozen=True, tag="portrait"):
    """A unit's portrait."""

    unit: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,200}$(?!\n)")]
    """The id of the unit."""
    content: bytes | None
    """The JPEG in base64, or null if it has none that spectators may see."""


Update: TypeAlias = MatchLines | TournamentLines | Withdrawal | PictureUpdate | PortraitUpdate


class Updates(Struct, frozen=True, forbid_unknown_fields=True):
    updates: Annotated[list[Update], Meta(max_length=MOST_UPDATES)]
    """What has changed at the venue, in the order in which to apply it."""


def read_updates(body: bytes, *, is_packed: bool) -> Updates:
    try:
        if is_packed:
            body = GzipFile(fileobj=BytesIO(body)).read(MOST_BYTES + 1)
        if len(body) > MOST_BYTES:
            raise TooLarge(f"The body may unpack to at most {MOST_BYTES} bytes.")
        return msgspec.json.decode(body, type=Updates)
    except (BadGzipFile, EOFError, zlib.error):
        raise Malformed("The body is not in gzip, though its Content-Encoding says so.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"The body is not a list of updates: {str(error)[:500]}") from None


class Copies(Struct, frozen=True):
    copies: list[Copy]

    @property
    def etag(self) -> str:
        """A venue works it out from what it believes, and so is sent the list only if it is wrong."""
        listed = msgspec.json.encode(sorted(self.copies, key=lambda copy: copy.id), order="sorted")
        return f'"{sha256(listed).hexdigest()[:32]}"'


class RefusedUpdate(Struct, frozen=True):
    """`index` counts from 0 in the request's `updates`."""

    index: int
    detail: str


class Updated(Struct, frozen=True):
    """`copies` are those that the updates were for, as they now stand."""

    copies: list[Copy]
    refused: list[RefusedUpdate]
