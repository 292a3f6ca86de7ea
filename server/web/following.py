"""The viewer's feed: a match's frames, from any event on and then live."""

from functools import partial
from typing import Annotated

import msgspec
from litestar import get
from litestar.params import QueryParameter
from litestar.types import ASGIApp

from domain.text.narration import Language
from server.api.contract import Access, contract
from server.api.event_stream import MEDIA_TYPE, EventStream
from server.api.parameters import After
from server.api.request import ApiRequest
from server.matches.visibility import View
from server.replay.frames import frames


def _encode(language: Language, view: View, after: int, through: int) -> bytes:
    """One message for the whole run, so that a browser never holds half a commit."""
    run = frames(view.match(after) if after else None, view.events(after, through - after), language)
    return b"id: %d\ndata: %b\n\n" % (through, msgspec.json.encode(run))


# Followers share what an encoder returns, so there is just one for each language.
_ENCODERS = {language: partial(_encode, language) for language in Language}


@get("/matches/{match_id:uuid}/feed", media_type=MEDIA_TYPE, opt=contract(Access.VIEWER))
async def follow_feed(
    request: ApiRequest, after: After = 0, lang: Annotated[Language, QueryParameter()] = Language.EN
) -> ASGIApp:
    return EventStream(request.services.streams.follow(request.view, request.caller, after, _ENCODERS[lang]))
