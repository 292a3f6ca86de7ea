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


class _Lines(_Update, frozen=True):
    after: Annotated[int, Meta(ge=0, le=2**31 - 1)]
    lines: Annotated[list[str], Meta(min_length=1)]
    receipt: Receipt


class MatchLines(_Lines, frozen=True, tag="match"):
    """Whole commits, which follow event `after`. The `receipt` is for the last line."""


class TournamentLines(_Lines, frozen=True, tag="tournament"):
    """They follow event `after`, and cite only what the venue's copies of matches already hold."""


class Withdrawal(_Update, frozen=True, tag="withdrawal"):
    """The match or tournament has been made private at the venue, or public again."""

    withdrawn: bool


class PictureUpdate(_Update, frozen=True, tag="picture"):
    """A picture that the match names. It has no `content` if it has been removed."""

    picture: Digest
    content: bytes | None


class PortraitUpdate(_Update, frozen=True, tag="portrait"):
    """A unit's portrait. With no `content`, it has none that spectators may see."""

    unit: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,200}$(?!\n)")]
    content: bytes | None


Update: TypeAlias = MatchLines | TournamentLines | Withdrawal | PictureUpdate | PortraitUpdate


class Updates(Struct, frozen=True, forbid_unknown_fields=True):
    updates: Annotated[list[Update], Meta(max_length=MOST_UPDATES)]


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
