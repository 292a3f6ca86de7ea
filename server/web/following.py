"""The viewer's feed: a match's frames, from any event on and then live."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import msgspec
from litestar import get
from litestar.params import QueryParameter
from litestar.types import ASGIApp

from domain.model.events.base import Opening
from domain.text.narration import Language, Narrator
from server.api.contract import Access, contract
from server.api.event_stream import MEDIA_TYPE, EventStream
from server.api.parameters import After
from server.api.request import ApiRequest
from server.matches.pieces import Encoding
from server.matches.visibility import View
from server.replay.frames import frames


def _encode(language: Language, view: View, after: int, through: int) -> Iterator[bytes]:
    """A message ends only where a commit does, so that a page never holds half of one."""
    before = view.match(after) if after else None
    narrator = Narrator(view.match(through), language)
    opening = b"id: %d\ndata: [" % through
    for frame in frames(before, view.events(after, through - after), narrator):
        yield opening + msgspec.json.encode(frame)
        opening = b","
    ends_commit = all(isinstance(following.event, Opening) for following in view.events(through, 1))
    yield b"]\n\n" if ends_commit else b"]\n"


# Followers share what an encoder returns, so there is just one for each language.
_ENCODERS = {language: partial(_encode, language) for language in Language}


@get("/matches/{match_id:uuid}/feed", media_type=MEDIA_TYPE, opt=contract(Access.VIEWER))
async def follow_feed(
    request: ApiRequest,
    after: After = 0,
    lang: Annotated[Language, QueryParameter()] = Language.EN,
    portraits: Annotated[str, QueryParameter(max_length=64)] = "",
) -> ASGIApp:
    """`portraits` is the tag of those that the page holds. It is sent another whenever they differ."""
    return EventStream(request, after, Encoding(_ENCODERS[lang], deflated=request.takes_gzip), portraits)
