"""Notes each answer in the log and the metrics: its route, but none of the words that the caller sent."""

import logging
from http import HTTPMethod
from time import perf_counter
from typing import Final

from litestar.types import ASGIApp, Message, Receive, Scope, Send

from server.serving.metrics import Metrics

OTHER: Final = "other"
_METHODS: Final = frozenset(HTTPMethod)
_IDS: Final = ("match_id", "tournament_id", "draft_id")

log = logging.getLogger(__name__)


def observed(app: ASGIApp, metrics: Metrics | None) -> ASGIApp:
    if not (metrics or log.isEnabledFor(logging.INFO)):
        return app

    async def observing_app(scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()

        async def observing_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                _note(scope, int(message["status"]), perf_counter() - began, metrics)
            await send(message)

        await app(scope, receive, observing_send)

    return observing_app


def _note(scope: Scope, status: int, seconds: float, metrics: Metrics | None) -> None:
    route = scope.get("path_template") or OTHER
    method = str(scope.get("method")) if scope.get("method") in _METHODS else OTHER
    if metrics:
        metrics.answered(method, route, status, seconds)
    if log.isEnabledFor(logging.INFO):
        ids = {name: str(value) for name, value in scope.get("path_params", {}).items() if name in _IDS}
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        log.info("Answered.", extra=facts | ids)
