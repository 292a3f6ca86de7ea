"""A server on a database that `flattop restore` has filled."""

from contextlib import contextmanager

import pytest

from tests.support.commands import flattop
from tests.support.postgres import scratch_database
from tests.support.servers import threaded_server


@contextmanager
def restored_server(postgres_url, backup, data):
    with scratch_database(postgres_url) as url:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("FLATTOP_DATABASE_URL", url)
            flattop("restore", backup, "--data", data)
        with threaded_server(url) as server:
            yield server
