"""Routes that take histories out."""

from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import QueryParameter

from server.api.call import Call
from server.api.contract import Access, contract

JSON_LINES = "application/jsonl"


@get("/matches/{match_id:uuid}/export", media_type=JSON_LINES, opt=contract(Access.VIEWER))
async def export_match(
    request: Call, kind: Annotated[Literal["jsonl"], QueryParameter(name="format")] = "jsonl"
) -> Response[bytes]:
    """As much of the record as the caller may see, and a receipt for it."""
    view = request.view
    receipt = request.services.notary.receipt_for(view)
    lines = [recorded.line for recorded in view.events()] + ([receipt.line] if receipt else [])
    disposition = f'attachment; filename="{view.id}.{kind}"'
    return Response(b"\n".join(lines) + b"\n", headers={"Content-Disposition": disposition})


ROUTES = (export_match,)
