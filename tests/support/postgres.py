"""A real Postgres for the tests, and scratch databases on it."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import asyncpg

from server.postgres.embedded import embedded_postgres
from server.store.schema import migrate


@contextmanager
def any_postgres(folder):
    """The URL from the environment, else a container if a Docker engine answers, else the embedded one."""
    if url := os.environ.get("FLATTOP_TEST_DATABASE_URL"):
        yield url
    elif _docker_answers():
        from testcontainers.postgres import PostgresContainer

        with PostgresContainer("postgres:16-alpine", driver=None) as container:
            yield container.get_connection_url()
    else:
        with embedded_postgres(folder) as url:
            yield url


@contextmanager
def scratch_database(postgres_url):
    name = f"flattop_test_{uuid.uuid4().hex}"
    query(postgres_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(postgres_url)._replace(path=f"/{name}").geturl()
    finally:
        query(postgres_url, f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def migrated_database(postgres_url):
    with scratch_database(postgres_url) as url:
        off_loop(lambda: migrate(url))
        yield url


@contextmanager
def run_out_of_room(url):
    """Has Postgres refuse new events in the words of a host whose quota is used up."""
    query(
        url,
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END $$""",
    )
    for table in ("events", "tournament_events"):
        query(url, f"CREATE TRIGGER no_room BEFORE INSERT ON {table} EXECUTE FUNCTION no_room()")
    yield
    query(url, "DROP FUNCTION no_room CASCADE")


def query(url, statement, *args):
    """Run one statement, from a test that is async or not."""

    async def fetch():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement, *args)
        finally:
            await connection.close()

    return off_loop(lambda: asyncio.run(fetch()))


def off_loop(work):
    """Call something that starts an event loop, though this thread may be running one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def _docker_answers():
    import docker

    try:
        return docker.from_env(timeout=2).ping()
    except docker.errors.DockerException:
        return False
