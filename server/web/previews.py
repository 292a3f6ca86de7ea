"""A page's title and Open Graph tags, which are always the public's, and the picture that they name."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from html import escape
from typing import Final

import msgspec
from litestar import Response, get

from server.api.contract import Access, contract
from server.api.etags import unless_unchanged
from server.api.language import stated_language
from server.api.parameters import At
from server.api.request import ApiRequest
from server.errors import RequestError
from server.matches.callers import ANYBODY
from server.previews.picture import HEIGHT, WIDTH
from server.previews.wording import (
    Wording,
    match_wording,
    moment_wording,
    player_wording,
    tournament_wordings,
)
from server.terminal import one_line

PATIENCE_S: Final = 2
_SEQ: Final = re.compile(r"[1-9][0-9]{0,9}")


@get("/matches/{match_id:uuid}/preview.png", opt=contract(Access.VIEWER))
async def read_preview_picture(request: ApiRequest, seq: At = None) -> Response[bytes]:
    view = request.view
    picture = await request.services.preview_pictures.at(view, seq or view.seq, request.rationed)
    headers = {"Cache-Control": "no-store" if request.token else "no-cache", "Vary": "Authorization"}
    return unless_unchanged(request, picture, "image/png", headers)


async def about_match(request: ApiRequest) -> str | None:
    services, language = request.services, stated_language(request)
    async with _if_possible():
        # A match that is slow to load goes on loading, as the page is about to ask for it.
        view = await asyncio.shield(services.match_reader.view(request.match_id, ANYBODY))
        seq = _linked_seq(request)
        # An event that is held back is treated just like one that hasn't happened.
        if seq is None or seq > view.seq:
            seq, wording = view.seq, match_wording(view, language)
        else:
            wording = await services.rations.of(ANYBODY).ask(moment_wording, view, seq, language)
        # Sites keep a picture by its address, so each event's has its own.
        return tags(request, wording, f"/matches/{view.id}/preview.png?seq={seq}")
    return None


async def about_tournament(request: ApiRequest) -> str | None:
    tournament_id, language = str(request.path_params["tournament_id"]), stated_language(request)
    async with _if_possible():
        bulletin = await request.services.bulletins.read(tournament_id, ANYBODY, tournament_wordings)
        wordings = msgspec.json.decode(bulletin.content, type=list[Wording])
        return tags(request, next(each for each in wordings if language in (each.language, None)))
    return None


async def about_player(request: ApiRequest) -> str | None:
    async with _if_possible():
        record = await request.services.players.record(request.query_params.get("name", ""), ANYBODY)
        return tags(request, player_wording(record, stated_language(request)))
    return None


@asynccontextmanager
async def _if_possible() -> AsyncIterator[None]:
    """The page opens without its tags if what it shows is private or missing, or if the server is busy."""
    with suppress(RequestError, TimeoutError):
        async with asyncio.timeout(PATIENCE_S):
            yield


def _linked_seq(request: ApiRequest) -> int | None:
    """Whoever hides the result, or sends the highlights, wants the match to be seen before it is told."""
    query = request.query_params
    if query.get("spoilers") == "off" or query.get("show") == "highlights":
        return 1
    asked = _SEQ.fullmatch(query.get("seq", ""))
    return int(asked[0]) if asked else None


def tags(request: ApiRequest, wording: Wording, picture: str | None = None) -> str:
    origin, query = _origin(request), request.scope["query_string"].decode("latin-1")
    title, description = one_line(wording.title), one_line(wording.description)
    properties = {
        "og:site_name": "Flattop",
        "og:type": "website",
        "og:url": f"{origin}{request.scope['path']}?{query}".removesuffix("?"),
        "og:title": title,
        "og:description": description,
    }
    names = {"description": description, "twitter:card": "summary"}
    if picture:
        size = {"og:image:width": str(WIDTH), "og:image:height": str(HEIGHT)}
        properties |= {"og:image": origin + picture} | size
        names["twitter:card"] = "summary_large_image"
    tags = [
        f'<meta {attribute}="{key}" content="{escape(content)}">'
        for attribute, contents in (("name", names), ("property", properties))
        for key, content in contents.items()
    ]
    return "\n    ".join([f"<title>{escape(title)} · Flattop</title>", *tags])


def _origin(request: ApiRequest) -> str:
    """As the caller reached it. One who lies about that misleads only themselves, as no cache may keep it."""
    is_secure = request.headers.get("x-forwarded-proto", "").startswith("https")
    return f"{'https' if is_secure else 'http'}://{request.headers.get('host', '')}"
