import pytest


@pytest.fixture(scope="session")
def second_server(server):
    """Another server on the same database, with the same clock."""
    from tests.support.servers import threaded_server

    with threaded_server(server.database_url, clock=server.clock) as running:
        yield running
