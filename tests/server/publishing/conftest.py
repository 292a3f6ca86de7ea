import pytest

from tests.support.postgres import migrated_database
from tests.support.publishing import Publishing, venue_token
from tests.support.servers import threaded_server


@pytest.fixture(scope="module")
def public(postgres_url):
    with migrated_database(postgres_url) as url, threaded_server(url) as running:
        yield running


@pytest.fixture
def venue(empty_server):
    return empty_server


@pytest.fixture
def publishing(venue, public):
    return Publishing(venue, public, venue_token(public))
