import pytest

from tests.support.postgres import migrated_database
from tests.support.servers import threaded_server


@pytest.fixture(scope="module")
def elsewhere(postgres_url):
    """A server with a database of its own, empty at first."""
    with migrated_database(postgres_url) as url, threaded_server(url) as running:
        yield running
