"""The least that Litestar can do for a declaration or a spectator: no token, rules, hash or receipt."""

import asyncio
from collections import Counter
from uuid import UUID

import asyncpg
import uvicorn
import uvloop
from litestar import Litestar, Request, get, post
from litestar.params import FromPath
from litestar.types import ASGIApp

from server.api.event_stream import GREETING, HEADERS
from server.serving.listener import BACKLOG
from server.store.database import POOL_SIZE

INSERT = """INSERT INTO events (match_id, seq, line)
            SELECT $1, $2 + n, line FROM unnest($3::bytea[]) WITH ORDINALITY AS lines (line, n)"""


def inserting(listener, database_url, lines):
    """Answers each declaration by inserting the same `lines`, in one statement."""

    async def no_reset(_connection):
        pass

    async def serve():
        pool = await asyncpg.create_pool(database_url, max_size=POOL_SIZE, reset=no_reset)
        heads = Counter()

        @post("/api/v1/matches/{match_id:uuid}/declarations")
        async def declare(request: Request, match_id: FromPath[UUID]) -> bytes:
            await request.body()
            await pool.execute(INSERT, match_id, heads[match_id], lines)
            heads[match_id] += len(lines)
            return b"{}"

        await _serve(listener, declare)

    uvloop.run(serve())


def broadcasting(listener):
    """Sends the body of each broadcast to every open stream. It has no database."""
    queues = []

    @post("/api/v1/broadcasts")
    async def broadcast(request: Request) -> bytes:
        body = await request.body()
        for queue in queues:
            queue.put_nowait(body)
        return b"{}"

    async def stream(_scope, _receive, send):
        queues.append(queue := asyncio.Queue())
        queue.put_nowait(GREETING)
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        while True:
            await send({"type": "http.response.body", "body": await queue.get(), "more_body": True})

    @get("/api/v1/stream")
    async def follow() -> ASGIApp:
        return stream

    uvloop.run(_serve(listener, broadcast, follow))


def serving(listener, bodies):
    """Answers each path, with its query, by the bytes that `bodies` has for it."""

    @get("/{path:path}")
    async def read(request: Request) -> bytes:
        query = request.scope["query_string"].decode()
        return bodies[request.scope["path"] + (query and f"?{query}")]

    uvloop.run(_serve(listener, read))


@get("/health")
async def _health() -> bytes:
    return b"{}"


async def _serve(listener, *routes):
    app = Litestar([*routes, _health], openapi_config=None, logging_config=None)
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=BACKLOG,
        timeout_keep_alive=75,
    )
    await uvicorn.Server(config).serve([listener])
