"""The routes under /api/v1. Each parses, calls one function and answers."""

from litestar import Router

from server.api.routes import (
    admin,
    advice,
    catalogue,
    demo,
    drafts,
    evidence,
    exports,
    files,
    hall,
    imports,
    matches,
    mending,
    organising,
    pictures,
    play,
    publishing,
    queue,
    rules,
    server,
    table,
    tournaments,
)

API = Router(
    "/api/v1",
    route_handlers=[
        *advice.ROUTES,
        *catalogue.ROUTES,
        *demo.ROUTES,
        *drafts.ROUTES,
        *evidence.ROUTES,
        *exports.ROUTES,
        *files.ROUTES,
        *hall.ROUTES,
        *imports.ROUTES,
        *matches.ROUTES,
        *admin.ROUTES,
        *mending.ROUTES,
        *organising.ROUTES,
        *pictures.ROUTES,
        *play.ROUTES,
        *queue.ROUTES,
        *publishing.ROUTES,
        *rules.ROUTES,
        *server.ROUTES,
        *table.ROUTES,
        *tournaments.ROUTES,
    ],
)
