"""The routes under /api/v1. Each parses, calls one function and answers."""

from litestar import Router

from server.api.routes import (
    advice,
    catalogue,
    exports,
    matches,
    office,
    organising,
    play,
    server,
    tournaments,
)

API = Router(
    "/api/v1",
    route_handlers=[
        *advice.ROUTES,
        *catalogue.ROUTES,
        *exports.ROUTES,
        *matches.ROUTES,
        *office.ROUTES,
        *organising.ROUTES,
        *play.ROUTES,
        *server.ROUTES,
        *tournaments.ROUTES,
    ],
)
