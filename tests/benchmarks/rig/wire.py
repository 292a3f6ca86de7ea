"""An HTTP client that does next to nothing, as it shares the processors with what it measures."""

import asyncio
import re
import time
import uuid
from contextlib import asynccontextmanager

import msgspec

from domain.model.events.match import Ruled
from domain.record.chain import canonical
from domain.record.lines import data_of
from domain.record.receipt import Receipt

HOST = "127.0.0.1"
PATIENCE_S = 120
_LENGTH = re.compile(rb"content-length: (\d+)")


def request(method, path, body=b"", headers=()):
    lines = [f"{method} /api/v1{path} HTTP/1.1", f"Host: {HOST}", f"Content-Length: {len(body)}", *headers]
    return "\r\n".join([*lines, "", ""]).encode() + body


def request_for(match, commit, *more_headers):
    """What a player's browser would send to make this commit."""
    opening = commit[0]
    route = "rulings" if isinstance(opening.event, Ruled) else "declarations"
    headers = [
        f"Authorization: Bearer {match.tokens[opening.by]}",
        "Content-Type: application/json",
        f"Idempotency-Key: {uuid.uuid4().hex}",
        *more_headers,
    ]
    return request("POST", f"/matches/{match.id}/{route}", canonical(data_of(opening.event)), headers)


def check_answer(commit, answer):
    """The server must have come to the events that the bots did offline, and signed for them."""
    answer = msgspec.json.decode(answer)
    due = [(r.seq, canonical(data_of(r.event))) for r in commit]
    assert [(event["seq"], canonical(event["data"])) for event in answer["events"]] == due
    receipt = Receipt(**answer["receipt"])
    assert receipt.hash == answer["events"][-1]["hash"]
    assert receipt.is_genuine


class Connection:
    """It keeps the body of each answer, and how long each took."""

    def __init__(self, reader, writer):
        self._reader, self._writer = reader, writer
        self.answers, self.milliseconds, self._head = [], [], b""

    @property
    def etag(self):
        """That of the latest answer, if it had one."""
        found = re.search(rb"etag: (.+)\r", self._head)
        return found and found[1].decode()

    async def send(self, message):
        began = time.perf_counter()
        self._writer.write(message)
        head = await self._reader.readuntil(b"\r\n\r\n")
        is_held = head.startswith(b"HTTP/1.1 304")
        body = b"" if is_held else await self._reader.readexactly(int(_LENGTH.search(head)[1]))
        self.milliseconds.append(1000 * (time.perf_counter() - began))
        assert is_held or head.startswith(b"HTTP/1.1 20"), head + body
        self._head = head
        self.answers.append(body)

    async def send_each(self, messages):
        for message in messages:
            await self.send(message)


@asynccontextmanager
async def connected(server, count=1):
    """Connections that last for `PATIENCE_S` at most."""
    streams = [await asyncio.open_connection(HOST, server.port) for _ in range(count)]
    try:
        async with asyncio.timeout(PATIENCE_S):
            yield [Connection(reader, writer) for reader, writer in streams]
    finally:
        for _, writer in streams:
            writer.close()
