"""Routes that take histories out."""

from http import HTTPStatus
from typing import Annotated
from uuid import UUID

from litestar import get
from litestar.params import FromPath, QueryParameter
from litestar.types import ASGIApp

from domain.text.narration import Language
from server.api.contract import Access, Contract, contract
from server.api.downloads import BulkDownload, MatchDownload
from server.api.parameters import Lang
from server.api.request import ApiRequest
from server.api.routes.tournaments import TOURNAMENT
from server.api.spools import is_open
from server.exports.export import MEDIA_TYPES, Export, Format
from server.exports.histories import Selection
from server.exports.tables import Table
from server.matches.portraits import Album

Kind = Annotated[Format, QueryParameter(name="format", description="The kind of file to make.")]
CsvTable = Annotated[Table, QueryParameter(description="The one that a CSV holds.")]
Player = Annotated[
    str | None,
    QueryParameter(min_length=1, max_length=120, description="Only the matches of this id or name."),
]


def _downloads(access: Access, *problems: HTTPStatus) -> dict[str, Contract]:
    return contract(access, downloads=tuple(MEDIA_TYPES.values()), problems=problems)


@get("/matches/{match_id:uuid}/export", opt=_downloads(Access.VIEWER))
async def export_match(
    request: ApiRequest, kind: Kind = Format.JSONL, table: CsvTable = Table.EVENTS, lang: Lang = None
) -> ASGIApp:
    """As much of the match as the caller may see. `jsonl` is its record, and `zip` adds its pictures."""
    view, language = request.view, lang or request.language
    # All that the file depends on. A zip has no name, as a picture may have been removed since it was made.
    portraits = await request.services.portraits.shown(Album.of_match(view)) if kind is Format.HTML else {}
    standing = (
        view.private,
        view.delay_s,
        view.origin,
        view.witnessed,
        view.tournament_id,
        *portraits.items(),
    )
    name = (
        None if kind is Format.ZIP else (view.events(view.seq - 1)[0].hash, standing, kind, table, language)
    )
    if not is_open(name):
        await _await_turn(request)
    selection = await request.services.selector.match(view)
    export = Export(selection, kind, table, language, in_thread=request.ration.run)
    return MatchDownload(export, view.seq, name, limited=not request.caller.organiser)


@get(f"{TOURNAMENT}/export", opt=_downloads(Access.VIEWER))
async def export_tournament(
    request: ApiRequest,
    tournament_id: FromPath[UUID],
    kind: Kind = Format.JSONL,
    table: CsvTable = Table.EVENTS,
    player: Player = None,
    lang: Lang = None,
) -> ASGIApp:
    """The tournament and its matches. `jsonl` is its archive, a zip; `html` is a zip of replays."""
    selection = await request.services.selector.tournament(str(tournament_id), request.caller, player)
    return await _download(request, selection, kind, table, lang)


@get("/export", opt=_downloads(Access.FILTERED, HTTPStatus.NOT_FOUND))
async def export_server(
    request: ApiRequest,
    kind: Kind = Format.JSONL,
    table: CsvTable = Table.EVENTS,
    player: Player = None,
    lang: Lang = None,
) -> ASGIApp:
    """Every match and tournament that the caller may see. `jsonl` and `html` come as a zip."""
    selection = await request.services.selector.server(request.caller, player)
    return await _download(request, selection, kind, table, lang)


async def _download(
    call: ApiRequest, selection: Selection, kind: Format, table: Table, lang: Language | None
) -> BulkDownload:
    await _await_turn(call)
    export = Export(selection, kind, table, lang or call.language, in_thread=call.ration.run)
    return BulkDownload(export, limited=not call.caller.organiser)


async def _await_turn(call: ApiRequest) -> None:
    """Once the answer has begun, it is too late to turn the caller away."""
    await call.rationed(lambda: None)


ROUTES = (export_match, export_tournament, export_server)
