import pytest

from tests.support.servers import server_process


@pytest.fixture
def live_server(tmp_path, database_url):
    """`flattop serve`, in a process of its own. Tests that must shrink a limit use a server in a thread."""
    with server_process(tmp_path, database_url=database_url) as running:
        yield running
