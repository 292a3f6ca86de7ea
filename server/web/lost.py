"""An address with no route: a page for a browser, and a problem document for anything else."""

from http import HTTPStatus
from typing import Any

from litestar import MediaType, Request, Response

from server.api.problems import answer_problem
from server.web.shell import SAFETY_HEADERS, shell


def answer_lost(call: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if "text/html" in call.headers.get("accept", "") and not call.scope["path"].startswith("/api/"):
        return Response(
            shell("lost"), status_code=HTTPStatus.NOT_FOUND, media_type=MediaType.HTML, headers=SAFETY_HEADERS
        )
    return answer_problem(call, error)
