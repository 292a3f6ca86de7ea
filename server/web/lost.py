"""An address with no route: a page for a browser, and a problem document for anything else."""

from http import HTTPStatus
from typing import Any

from litestar import Request, Response

from server.api.problems import answer_problem
from server.web.shell import shell


def answer_lost(call: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if "text/html" in call.headers.get("accept", "") and not call.scope["path"].startswith("/api/"):
        return shell("lost", HTTPStatus.NOT_FOUND)
    return answer_problem(call, error)
