"""A page of the organiser's queue over 2,000 disputed matches, against replaying those matches."""

from domain.model.rulings import Dispute
from domain.model.setup.scenario import ScenarioId
from domain.projection import project
from domain.record.lines import read_line
from domain.rules.decide import decide
from tests.benchmarks.rig.figures import Figure, median_ms
from tests.benchmarks.rig.matches import DICE, REFEREE, bot_match, store
from tests.benchmarks.rig.servers import flattop, new_database, running
from tests.benchmarks.rig.wire import connected, request
from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query

MATCHES = 2000
EVENTS = 100
ROUNDS = 20


def disputed_record():
    record = bot_match(scenario=ScenarioId.HEX_SKIRMISH)
    played = record[: next(each.seq for each in record[EVENTS:] if each.type == "declared") - 1]
    dispute = Dispute(seq=len(played), reason="That was out of range.")
    return [*played, *decide(project(played), dispute, REFEREE, played[-1].at, DICE).events]


async def measure(postgres):
    record, headers = disputed_record(), [f"Authorization: Bearer {ORGANISER_TOKEN}"]
    [replay_ms] = await median_ms(ROUNDS, lambda: project(read_line(each.line) for each in record))
    figures = []
    async with new_database(postgres) as (url, db):
        for _ in range(MATCHES):
            await store(db, record)
        query(url, "VACUUM ANALYZE")
        with running(flattop, url) as server:
            async with connected(server) as [connection]:
                for path, what in (("/disputes", "disputes"), ("/waiting", "waiting matches")):
                    asked = request("GET", f"{path}?limit=50", headers=headers)
                    [page_ms] = await median_ms(ROUNDS, lambda asked=asked: connection.send(asked))
                    assert b'"total":%d' % MATCHES in connection.answers[-1]
                    work = f"a page of 50 among {MATCHES:,} {what}"
                    figures.append(
                        Figure(work, "ms", page_ms, "replaying them", MATCHES * replay_ms, at_most=0.05)
                    )
    return figures
