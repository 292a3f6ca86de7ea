"""Fixtures for real Postgres and real servers. They import late, so that domain tests start quickly."""

import signal

import pytest

pytest.register_assert_rewrite("tests.support")
# A shell's background job ignores Ctrl-C, and so would every command that a test started.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres_url(tmp_path_factory):
    from tests.support.postgres import any_postgres

    with any_postgres(tmp_path_factory.mktemp("postgres")) as url:
        yield url


@pytest.fixture
def database_url(postgres_url):
    """A migrated database with nothing in it."""
    from tests.support.postgres import migrated_database

    with migrated_database(postgres_url) as url:
        yield url


@pytest.fixture(scope="session")
def server(postgres_url):
    """One server for the whole run. Other tests' matches are on it, and they move its clock forward."""
    from tests.support.postgres import migrated_database
    from tests.support.servers import threaded_server

    with migrated_database(postgres_url) as url, threaded_server(url) as running:
        yield running


@pytest.fixture
def empty_server(database_url):
    """A server and a database for one test alone."""
    from tests.support.servers import threaded_server

    with threaded_server(database_url) as running:
        yield running
