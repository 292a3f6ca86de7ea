"""The walk of every route again, with every cache warm: the server's, nginx's and the reader's own."""

from contextlib import ExitStack
from typing import NamedTuple
from unittest.mock import patch

import httpx
import pytest

from tests.server.api.test_every_route import EVENT_STREAM, Answer, first_message, plan, unpacked
from tests.support.client import Client
from tests.support.guarded import OUTSIDERS, Guarded, StoppedClock
from tests.support.nginx import needs_nginx, nginx_before
from tests.support.postgres import migrated_database
from tests.support.servers import threaded_server

pytestmark = pytest.mark.slow

# The organiser sees everything, and so goes first and leaves it in any cache that would keep it.
ROLES = ("organiser", "anonymous", "idle entrant")
MAY_SHOW_IT = ("the private match", "the tournament", "the server")


class Seen(NamedTuple):
    answer: Answer
    headers: httpx.Headers


class Withdrawal(NamedTuple):
    """What each visit got: before it and after it, and from a `cold` server, which had never shown the match.

    Afterwards, each visit asks whether its copy still holds, as a browser would, and keeps it if it does.
    """

    telltales: dict
    before: list
    after: list
    cold: list
    on_plays_connections: set


def look(client, token, request, held=None):
    etag = held and held.headers.get("etag")
    headers = ({"If-None-Match": etag} if etag else {}) | (
        {"Authorization": f"Bearer {token}"} if token else {}
    )
    if request.body:  # nginx drops a connection whose request was refused before its body had come.
        headers["Connection"] = "close"
    with client.http.stream(request.method, request.url, content=request.body, headers=headers) as response:
        if response.status_code == 304:
            return held
        streaming = response.headers.get("content-type", "").startswith(EVENT_STREAM)
        content = first_message(response) if streaming else unpacked(response.read())
    return Seen(Answer(response.status_code, content, repr(response.headers.raw).encode()), response.headers)


def shows(visit, seen, telltales):
    """An answer may repeat what the request itself said."""
    return bool(seen.answer.holding(text for text in telltales if text not in visit.request.url))


@pytest.fixture(scope="module")
def world(postgres_url):
    with migrated_database(postgres_url) as url, threaded_server(url, clock=StoppedClock()) as server:
        guarded = Guarded(server)
        guarded.play_unseen()
        yield guarded


@pytest.fixture(scope="module", params=["directly", pytest.param("through nginx", marks=needs_nginx)])
def withdrawal(request, world):
    visits = [v for v in plan(world) if v.role in ROLES and v.access != "public" and not v.may_write]
    visits.sort(key=lambda visit: ROLES.index(visit.role))
    with ExitStack() as stack:
        url = world.server.url
        client = stack.enter_context(
            Client(url if request.param == "directly" else stack.enter_context(nginx_before(url)))
        )
        # By way of another server, so that this one isn't even told at once.
        elsewhere = stack.enter_context(threaded_server(world.server.database_url, clock=world.server.clock))
        match = world.private.through(elsewhere)

        copies, on_plays_connections, whole_pool = {}, set(), world.server.services.play.db
        connecting = stack.enter_context(
            patch.object(whole_pool, "_connection", wraps=whole_pool._connection)
        )

        def walk(some):
            for visit in some:
                held, connections = copies.get(str(visit)), connecting.call_count
                copies[str(visit)] = look(client, world.tokens[visit.role], visit.request, held)
                if visit.request.method == "GET" and connecting.call_count > connections:
                    on_plays_connections.add(visit.route)
            return [(visit, copies[str(visit)]) for visit in some]

        match.set_private(False)
        before = walk([visit for visit in visits if visit.role != "idle entrant"])
        shown = {visit.request for visit in showing(before, world.telltales["the private match"], ROLES)}
        match.set_private(True)
        public = [visit for visit in visits if visit.role == "anonymous" and visit.target.name in MAY_SHOW_IT]
        after = walk([visit for visit in visits if visit.request in shown or visit in public])
        cold = [(visit, look(elsewhere, None, visit.request)) for visit in public]
        return Withdrawal(world.telltales, before, after, cold, on_plays_connections)


def showing(looks, telltales, roles=OUTSIDERS):
    return [visit for visit, seen in looks if visit.role in roles and shows(visit, seen, telltales)]


def test_no_route_still_shows_a_match_that_has_been_withdrawn(withdrawal):
    telltales = withdrawal.telltales["the private match"]
    had_shown = {visit.route.rpartition("/")[2] for visit in showing(withdrawal.before, telltales)}
    assert had_shown >= {"feed", "stream", "events", "export", "matches", "pairings"}
    assert list(map(str, showing(withdrawal.after, telltales))) == []
    assert showing(withdrawal.after, telltales, ["organiser"])


def test_the_public_is_then_shown_just_what_a_server_with_nothing_cached_shows(withdrawal):
    """This catches what was derived from the match without quoting it, such as its result in a table."""
    warm = {str(visit): seen.answer[:2] for visit, seen in withdrawal.after}
    assert [str(visit) for visit, seen in withdrawal.cold if seen.answer[:2] != warm[str(visit)]] == []


@pytest.mark.parametrize("name", ["the delayed match", "the private tournament", "the draft"])
def test_what_the_organiser_has_just_read_reaches_no_outsider(withdrawal, name):
    looks, telltales = withdrawal.before + withdrawal.after, withdrawal.telltales[name]
    assert showing(looks, telltales, ["organiser"])
    assert list(map(str, showing(looks, telltales))) == []


def test_no_browser_or_proxy_may_show_an_answer_again_without_asking(withdrawal):
    def is_forbidden(seen):
        return any(word in seen.headers.get("cache-control", "") for word in ("no-store", "no-cache"))

    looks = withdrawal.before + withdrawal.after
    assert {
        visit.route for visit, seen in looks if seen.answer.status == 200 and not is_forbidden(seen)
    } == set()
    assert [str(visit) for visit, seen in looks if seen.answer.status >= 500] == []


def test_every_read_keeps_to_a_share_of_the_pool(withdrawal):
    assert withdrawal.on_plays_connections == set()
