from urllib.parse import urlsplit

from tests.support.postgres import query
from tests.support.sheets import ADVANCE, DUEL
from tests.support.waiting import eventually


def test_while_the_database_is_away_callers_get_503_and_streams_wait_for_it(empty_server, postgres_url):
    name = urlsplit(empty_server.database_url).path.lstrip("/")
    match = empty_server.create(DUEL)
    with match.stream(after=match.state()["seq"]) as events:
        query(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        query(
            postgres_url,
            "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = $1",
            name,
        )
        answers = [
            empty_server.http.get("/health"),
            match.get("state"),
            match.post("declarations", ADVANCE, key="k"),
        ]
        assert [(answer.status_code, answer.headers["retry-after"]) for answer in answers] == [(503, "1")] * 3
        query(postgres_url, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        eventually(lambda: empty_server.http.get("/health").status_code == 200)
        assert match.declare(ADVANCE, key="k")["events"][0] == next(events)
