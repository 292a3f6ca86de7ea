import asyncpg
import pytest

from server.command_error import CommandError
from server.store.schema import migrate
from tests.support.postgres import query
from tests.support.sheets import DUEL


@pytest.mark.parametrize(
    "statement", ["UPDATE events SET seq = seq", "DELETE FROM events", "TRUNCATE events"]
)
def test_postgres_itself_refuses_to_change_events(server, statement):
    server.create(DUEL)
    with pytest.raises(asyncpg.RestrictViolationError, match="events is append-only"):
        query(server.database_url, statement)


def test_migrating_again_changes_nothing(server):
    match = server.create(DUEL)
    migrate(server.database_url)
    assert match.state()["turn"] == 1


def test_a_schema_from_a_newer_flattop_is_refused(database_url):
    query(database_url, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(CommandError, match="newer Flattop"):
        migrate(database_url)


@pytest.mark.parametrize("url", ["mysql://me:hunter2@127.0.0.1/db", "postgresql://me:hunter2/x@127.0.0.1/db"])
def test_a_malformed_url_is_named_without_its_password(url):
    with pytest.raises(CommandError, match="must look like") as raised:
        migrate(url)
    assert "hunter2" not in str(raised.value)
