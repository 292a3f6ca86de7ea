"""The route for the match in a minute."""

from litestar import get

from domain.text.narration.summary import ToldSummary
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest


@get("/matches/{match_id:uuid}/summary", opt=contract(Access.VIEWER, answer=ToldSummary))
async def read_summary(request: ApiRequest) -> Json:
    """The score, each side's best unit and luck, and the key moments, as far as the caller may see."""
    return json(await request.services.summaries.of(request.view, request.language, request.rationed))


ROUTES = (read_summary,)
