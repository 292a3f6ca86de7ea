"""People who open a match's page: the requests that Chromium makes for it, sent again by a cheap client."""

import asyncio
import re
import zlib
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.benchmarks.rig.wire import HOST, PATIENCE_S
from tests.support.browser import Visitor, find_chromium, launch_chromium

CONNECTIONS = 6
LEAVING_APART_S = 0.002
_LENGTH = re.compile(rb"content-length: (\d+)")


class Fetched(NamedTuple):
    """`body` is as it came over the wire. A feed's ends with the match's last event."""

    path: str
    body: bytes


def paths_asked(server, match_id):
    """By a browser with an empty cache, in order, until the viewer shows."""
    paths = []
    with launch_chromium(find_chromium()) as browser:
        visitor = Visitor(browser, server.url)
        page = visitor.open("/health")
        page.on("request", lambda asked: paths.append(urlsplit(asked.url)._replace(scheme="", netloc="")))
        page.goto(f"{visitor.origin}/matches/{match_id}")
        page.wait_for_selector(".viewer", timeout=1000 * PATIENCE_S)
    return [path.geturl() for path in paths]


async def ask(stream, path):
    """Gives the length of the answer's body, if it has one."""
    reader, writer = stream
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200"), (path, head)
    return int(length[1]) if (length := _LENGTH.search(head)) else None


async def fetch(server, path, last):
    """`last` is the `seq` at which a feed has caught up."""
    reader, writer = stream = await asyncio.open_connection(HOST, server.port)
    try:
        if (length := await ask(stream, path)) is not None:
            return Fetched(path, await reader.readexactly(length))
        chunks, inflater, text = [], zlib.decompressobj(wbits=31), b""
        while b"id: %d\n" % last not in text:
            size = await reader.readline()
            chunk = await reader.readexactly(int(size, 16) + 2)
            chunks += [size, chunk]
            text = inflater.decompress(chunk[:-2])
        return Fetched(path, b"".join(chunks))
    finally:
        writer.close()


async def open_page(port, wanted, streams):
    """Each answer must be as long as that in `wanted`, and a feed the same. `streams` are left open."""
    to_come = iter(wanted)

    async def fetch_in_turn():
        streams.append(stream := await asyncio.open_connection(HOST, port, limit=2**20))
        for path, body in to_come:
            length, come = await ask(stream, path), await stream[0].readexactly(len(body))
            if length is None:
                assert come == body, path
                return
            assert length == len(body), path

    await asyncio.gather(*(fetch_in_turn() for _ in range(CONNECTIONS)))


async def arrive(port, wanted, people, apart_s):
    """Nobody leaves until all have the whole page. Then they go one by one, as a hall does."""
    streams, clock = [], asyncio.get_running_loop().time
    try:
        async with asyncio.timeout(PATIENCE_S), asyncio.TaskGroup() as crowd:
            began = clock()
            for number in range(people):
                await asyncio.sleep(began + number * apart_s - clock())
                crowd.create_task(open_page(port, wanted, streams))
        while streams:
            for _ in range(CONNECTIONS):
                streams.pop()[1].close()
            await asyncio.sleep(LEAVING_APART_S)
    finally:
        for _, writer in streams:
            writer.close()
