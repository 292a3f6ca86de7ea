"""deploy/nginx.conf, in front of a real server."""

import re
from itertools import islice
from uuid import uuid4

import pytest

from server.web.routes import WEB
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


def test_a_links_picture_is_at_the_proxys_address_whatever_scheme_the_caller_claims(proxy, server):
    path = proxy.create(DUEL).path
    claim = {"Host": "flattop.test:8443", "X-Forwarded-Proto": "https"}
    assert f'"http://flattop.test:8443{path}/preview.png' in proxy.http.get(path, headers=claim).text
    assert f'"https://flattop.test:8443{path}/preview.png' in server.http.get(path, headers=claim).text


def test_of_all_the_pages_only_the_embed_may_be_framed(proxy):
    def may_be_framed(path):
        headers = proxy.http.get(re.sub(r"\{\w+:uuid}", str(uuid4()), path).replace("{seq:int}", "1")).headers
        return "frame-ancestors 'none'" not in headers["content-security-policy"]

    pages = [route.path for route in WEB.routes if "show_page" in str(route.route_handlers[0].fn)]
    assert list(filter(may_be_framed, pages)) == ["/matches/{match_id:uuid}/embed"]
