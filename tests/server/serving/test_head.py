"""That HEAD gets GET's status and headers on every route is in the walk of every route."""

import logging
from unittest.mock import patch

import pytest

from server.exports.export import Export
from server.matches.streams import Streams
from tests.support.sheets import DUEL


def test_head_gets_the_length_of_a_body_that_it_is_not_sent(server):
    checked = server.http.head("/health")
    assert (checked.status_code, checked.content) == (200, b"")
    assert int(checked.headers["content-length"]) == len(server.http.get("/health").content)


@pytest.mark.parametrize(
    ("path", "work"),
    [
        ("/api/v1{match}/stream", (Streams, "_join")),
        ("{match}/feed", (Streams, "_join")),
        ("/api/v1{match}/export?format=xlsx", (Export, "chunks")),
        ("/api/v1/export?format=csv", (Export, "chunks")),
    ],
)
def test_head_starts_no_stream_or_export_and_leaves_its_connection_fit_for_use(server, caplog, path, work):
    url = path.format(match=server.create(DUEL).path)
    with patch.object(*work) as started:
        # More than there are places for exports, so none may keep its place.
        answers = [server.http.head(url) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [200] * 6
    assert len({id(answer.extensions["network_stream"]) for answer in answers}) == 1
    assert not started.called
    assert [record for record in caplog.records if record.levelno >= logging.ERROR] == []


def test_head_is_allowed_just_where_get_is(server):
    match = server.create(DUEL)
    for method in ("PUT", "OPTIONS"):
        assert "HEAD" in server.request(method, f"{match.path}/state").headers["allow"]
    refused = server.request("HEAD", f"{match.path}/declarations")
    assert refused.status_code == 405
    assert "HEAD" not in refused.headers["allow"]
