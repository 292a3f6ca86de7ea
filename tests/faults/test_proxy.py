"""deploy/nginx.conf, in front of a real server."""

from itertools import islice

import pytest

from tests.support.client import ORGANISER_TOKEN, Client
from tests.support.nginx import needs_nginx, nginx_before
from tests.support.sheets import ADVANCE, DUEL, END_PHASE

pytestmark = needs_nginx


@pytest.fixture(scope="module")
def proxy(server):
    with nginx_before(server.url) as url, Client(url) as client:
        yield client


def test_each_commit_comes_through_before_the_next_is_made(proxy):
    match = proxy.create(DUEL)
    with match.stream(after=match.state()["seq"]) as events:
        for declaration in (ADVANCE, END_PHASE):
            committed = match.declare(declaration)["events"]
            assert list(islice(events, len(committed))) == committed


def test_the_limit_on_a_body_is_the_servers_own_and_not_the_proxys(proxy):
    upload = proxy.request("POST", "/imports", ORGANISER_TOKEN, content=b"no record\n" * 200_000)
    assert (upload.status_code, upload.headers["content-type"]) == (422, "application/problem+json")


@pytest.mark.parametrize("path", ["/", "/static/lib/dom.js"])
def test_what_has_not_changed_is_not_sent_again_though_the_proxy_weakens_its_tag(proxy, path):
    tag = proxy.http.get(path).headers["etag"]
    assert tag.startswith("W/") or path != "/"
    assert proxy.http.get(path, headers={"If-None-Match": tag}).status_code == 304
