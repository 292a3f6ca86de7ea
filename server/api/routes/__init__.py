"""The routes under /api/v1. Each parses, calls one function and answers."""

from litestar import Router

from server.api.routes import catalogue, exports, matches, office, play, server

API = Router(
    "/api/v1",
    route_handlers=[
        *catalogue.ROUTES,
        *exports.ROUTES,
        *matches.ROUTES,
        *office.ROUTES,
        *play.ROUTES,
        *server.ROUTES,
    ],
)
