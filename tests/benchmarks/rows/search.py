"""Searching and sorting 20,000 matches against 2,000, and declarations while 500 people search at once."""

import asyncio
from functools import partial
from urllib.parse import quote

from domain.model.setup.scenario import ScenarioId
from server.store.database import CONNECT_TIMEOUT_S
from tests.benchmarks.rig.figures import Figure, median_ms
from tests.benchmarks.rig.matches import bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import check_answer, connected, request, request_for
from tests.support.postgres import query

MANY, FEW = 20_000, 2000
SEARCHERS = 500
ROUNDS = 30
SEARCHES = {
    "a word that all have": "skirmish",
    "a word that none has": "nowhere",
    "one match's name": "skirmish table1234",
    "a letter that one in 200 has": "\u4e07",
}
LISTS = {
    "the closest": "/matches?status=finished&limit=10&sort=closest",
    "the closest of a rare scenario": "/matches?limit=10&sort=closest&scenario=carrier-battle",
    "one player's": "/matches?status=finished&limit=10&name=red7",
    "one player's totals": "/player?name=red7",
}
# Each copy has words of its own, and one in ten is live. Each player has 20 matches.
COPY_LISTING = """
    WITH copies AS MATERIALIZED (SELECT gen_random_uuid() AS id, n FROM generate_series(1, $2) AS n),
    heads AS (
        INSERT INTO matches SELECT id, seq, hash, seed, private FROM copies, matches WHERE match_id = $1
    )
    INSERT INTO listings
    SELECT id, left(created_at, 11) || lpad(n::text, 8, '0'), n % 10 > 0, disputed, members,
           words || ' table' || n || ' ' || chr(19968 + n % 200) || chr(20224 + n % 997),
           convert_to(replace(convert_from(summary, 'UTF8'), '"id":"red"', '"id":"' || red || '"'), 'UTF8'),
           referees, dispute_keys, disputes, CASE WHEN n % 1999 = 1 THEN 'carrier-battle' ELSE scenario END,
           n % 101, '{blue}', '{3,2}', ARRAY[red, blue], ARRAY[red, blue], '{red,blue}'
    FROM copies, LATERAL (SELECT 'red' || n % ($2 / 20) AS red, 'blue' || n / 20 AS blue) AS seated,
         listings WHERE match_id = $1
"""


async def fill(url, db, matches):
    first = await store(db, bot_match(scenario=ScenarioId.HEX_SKIRMISH), through=1)
    query(url, COPY_LISTING, first.id, matches - 1)
    query(url, "VACUUM ANALYZE")


def search_for(text):
    """As the home page asks."""
    return request("GET", f"/matches?status=finished&limit=10&q={quote(text)}")


async def declared_among_searches(server, match):
    """The time of each declaration while the searches last. Any answer but a success stops the row."""
    asked = [search_for(text) for text in SEARCHES.values()]
    async with connected(server, SEARCHERS + 1) as [player, *crowd]:
        searching = asyncio.gather(*(each.send(asked[n % len(asked)]) for n, each in enumerate(crowd)))
        for commit in match.to_come:
            await player.send(request_for(match, commit))
            check_answer(commit, player.answers[-1])
            if searching.done():
                break
        await searching
    return player.milliseconds


async def measure(postgres):
    figures = []
    async with new_database(postgres) as (full_url, full), new_database(postgres) as (url, small):
        await fill(full_url, full, MANY)
        await fill(url, small, FEW)
        with running(flattop, full_url) as full_server, running(flattop, url) as server:
            async with connected(full_server) as [among_many], connected(server) as [among_few]:
                asked = {what: search_for(text) for what, text in SEARCHES.items()}
                asked |= {what: request("GET", path) for what, path in LISTS.items()}
                for what, sent in asked.items():
                    works = (partial(each.send, sent) for each in (among_many, among_few))
                    many, few = await median_ms(ROUNDS, *works)
                    work = f"searching {MANY:,} matches for {what}"
                    figures.append(Figure(work, "ms", many, f"{FEW:,} matches", few, at_most=3))
            slowest = max(
                await declared_among_searches(full_server, await store(full, bot_match(), through=1))
            )
    work = f"the slowest declaration while {SEARCHERS} search, none failing"
    return [
        *figures,
        Figure(work, "ms", slowest, "when one is given up", 1000 * CONNECT_TIMEOUT_S, at_most=1),
    ]
