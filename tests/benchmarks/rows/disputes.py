"""The size of the feed and of a saved replay, with ten times the disputes or the rewinds."""

import zlib

from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.viewers import fetch
from tests.support.client import Client
from tests.support.contested import disputed_match, rewound_match

FEW, MANY = 100, 1000


def text_of(chunked):
    """Compression would hide what repeats, though the page still has to read it."""
    packed = b""
    while chunked:
        size, _, rest = chunked.partition(b"\r\n")
        packed, chunked = packed + rest[: int(size, 16)], rest[int(size, 16) + 2 :]
    return zlib.decompressobj(wbits=31).decompress(packed)


async def sizes_kb(server, db, record):
    path = f"/matches/{(await store(db, record)).id}"
    feed = await fetch(server, f"{path}/feed?after=0&lang=en", len(record))
    with Client(server.url) as client:
        saved = client.get(f"{path}/export", format="html").raise_for_status()
    return len(text_of(feed.body)) / 1000, len(saved.content) / 1000


async def measure(postgres):
    figures = []
    async with new_database(postgres) as (url, db):
        with running(flattop, url) as server:
            for noun, record_with in (("disputes", disputed_match), ("rewinds", rewound_match)):
                few, many = [await sizes_kb(server, db, record_with(count)) for count in (FEW, MANY)]
                figures += [
                    Figure(f"{what} with {MANY:,} {noun}", "KB", large, f"with {FEW}", small, at_most=12)
                    for what, small, large in zip(("the feed", "the HTML export"), few, many, strict=True)
                ]
    return figures
