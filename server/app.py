"""The web application: every route, behind its access rule."""

from functools import cache, partial

from litestar import Litestar
from litestar.datastructures import State
from litestar.exceptions import NotFoundException
from litestar.types import ControllerRouterHandler

from server.api.admission import admit
from server.api.contract import contracts
from server.api.openapi import describe
from server.api.problems import answer_problem
from server.api.request import MOST_BODY_BYTES, ApiRequest
from server.api.routes import API
from server.api.routes.server import check_health
from server.services import Services
from server.web.lost import answer_lost
from server.web.routes import WEB

DESCRIBED: list[ControllerRouterHandler] = [API, check_health]


def create_app(services: Services) -> Litestar:
    app = Litestar(
        [*DESCRIBED, WEB],
        before_request=admit,  # A guard would cost a copy of the route for each request.
        request_class=ApiRequest,
        request_max_body_size=MOST_BODY_BYTES,
        exception_handlers={Exception: answer_problem, NotFoundException: answer_lost},
        state=State({"services": services}),
        openapi_config=None,
        logging_config=None,
    )
    app.state["openapi"] = cache(partial(describe, app, DESCRIBED))
    list(contracts(app))  # Raises on a route that states no access rule.
    return app
