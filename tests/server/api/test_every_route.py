"""Every route, as every role. Requests come from the schema, so a new route is walked with no edit here."""

import io
import re
import zipfile
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import httpx
import pytest

from server.api.contract import contracts
from server.app import create_app
from tests.support.guarded import OUTSIDERS, Guarded, StoppedClock, Target
from tests.support.postgres import migrated_database
from tests.support.schema_requests import CannotDerive, Request, requests_for
from tests.support.servers import threaded_server

EVENT_STREAM = "text/event-stream"
SILENT_STREAM_S = 5
OPEN_RULES = ("public", "filtered", "viewer")
CHECKERS = ("anonymous", "organiser")
"""Those who ask for each GET again with HEAD."""
ADMITS = {
    **dict.fromkeys(OPEN_RULES, lambda role, target: True),
    "holder": lambda role, target: role != "anonymous",
    "member": lambda role, target: role in target.members,
    "insider": lambda role, target: role == "organiser" or role in target.members,
    "official": lambda role, target: role == "organiser" or (role == "referee" and role in target.members),
    "organiser": lambda role, target: role == "organiser",
    "venue": lambda role, target: False,  # What a venue's token can reach is in test_publishing_tokens.py.
}


class Visit(NamedTuple):
    route: str
    access: str
    target: Target
    role: str
    request: Request

    def __str__(self):
        return f"{self.request.method} {self.request.url} ({self.access}; {self.target.name}) as {self.role}"

    @property
    def admitted(self):
        hidden = self.target.private and self.role not in {*self.target.members, "organiser"}
        return self.access == "public" or (ADMITS[self.access](self.role, self.target) and not hidden)

    @property
    def may_write(self):
        return self.admitted and self.request.method != "GET" and self.access not in OPEN_RULES


class Answer(NamedTuple):
    status: int
    content: bytes
    headers: bytes

    @property
    def steady_headers(self):
        """Without what may vary: a spreadsheet notes the time, and a busy server drops a page's tags."""
        lines = re.sub(rb"(?m)^(date|content-length|etag):.*", rb"\1", self.headers).splitlines()
        return [line for line in lines if not line.startswith(b"transfer-encoding:")]

    def holding(self, texts):
        return [text for text in texts if text.encode() in self.content or text.encode() in self.headers]


class Walk(NamedTuple):
    world: Guarded
    answers: list[tuple[Visit, Answer]]
    leaks: list[str]
    changed_by_unseen_play: list[str]
    written_without_leave: bool
    heads_unlike_gets: list[str]


def operations(server):
    """Those in the schema, and then pages and files, which state an access rule but are left out of it."""
    document = server.get("/openapi.json").json()
    described = {(m.upper(), path): o for path, item in document["paths"].items() for m, o in item.items()}
    for route in contracts(create_app(server.services)):
        described.setdefault((route.method, route.path), {"x-access": route.contract.access})
    return document, described


def plan(world):
    document, described = operations(world.server)
    for (method, path), operation in described.items():
        route, access = f"{method} {path}", operation.get("x-access")
        assert access in ADMITS, f"{route} states the access rule {access!r}: say in ADMITS whom that lets in"
        kind = next((name for name in world.targets if f"{{{name}}}" in path), None)
        # Other parameters can't open a door that is shut, and could leave a stream with nothing to say.
        plain_only = EVENT_STREAM in operation.get("responses", {}).get("200", {}).get("content", {})
        for target in world.targets[kind]:
            try:
                requests = requests_for(method, path, operation, document, target.known)
            except CannotDerive as error:
                pytest.fail(f"{route} can't be walked: {error}")
            for role in world.tokens:
                visit = Visit(route, access, target, role, requests[0])
                plain = plain_only or visit.may_write or not visit.admitted or access == "public"
                yield from [visit] if plain else (visit._replace(request=request) for request in requests)


def send(world, visit):
    token, (method, url, body) = world.tokens[visit.role], visit.request
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with world.server.http.stream(method, url, content=body, headers=headers) as response:
        streaming = response.headers.get("content-type", "").startswith(EVENT_STREAM)
        content = first_message(response) if streaming else unpacked(response.read())
    return Answer(response.status_code, content, b"\n".join(map(b": ".join, response.headers.raw)))


def head_differs(world, visit, got):
    checked = send(world, visit._replace(request=visit.request._replace(method="HEAD")))
    return (checked.status, checked.steady_headers) != (got.status, got.steady_headers)


def first_message(response):
    """A stream's backlog comes in one write."""
    content = b""
    response.request.extensions["timeout"]["read"] = SILENT_STREAM_S
    with suppress(httpx.ReadTimeout):
        for chunk in response.iter_bytes():
            content += chunk
            if b"data:" in content and content.endswith(b"\n\n"):
                break
    return content


def unpacked(content):
    """What is in a zip or a spreadsheet, but for a spreadsheet's note of when it was made."""
    if not content.startswith(b"PK\x03\x04"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if not name.startswith("docProps/")]
        return b"".join(name.encode() + unpacked(archive.read(name)) for name in names)


def leaks_in(answers, secrets):
    return [f"{visit} shows {secret}" for visit, answer in answers for secret in answer.holding(secrets)]


@pytest.fixture(scope="module")
def walk(postgres_url):
    numbers = count(1)
    sources = {"clock": StoppedClock(), "new_seed": lambda: b"seed%028d" % next(numbers)}
    with migrated_database(postgres_url) as url, threaded_server(url, **sources) as server:
        world = Guarded(server)
        visits = list(plan(world))
        looks = [visit for visit in visits if not visit.may_write]
        watched = [v for v in looks if v.role in OUTSIDERS and v.admitted and v.access != "public"]
        earlier = {str(visit): send(world, visit) for visit in watched}
        world.play_unseen()

        stored = world.stored()
        answers = [(visit, send(world, visit)) for visit in looks]
        gets = {(v.route, v.target.name, v.role): (v, a) for v, a in answers if v.request.method == "GET"}
        unlike = [str(v) for v, a in gets.values() if v.role in CHECKERS and head_differs(world, v, a)]
        written = world.stored() != stored
        changed = [str(v) for v, answer in answers if earlier.get(str(v), answer)[:2] != answer[:2]]
        leaks = leaks_in(answers, world.secrets())

        writes = [(visit, send(world, visit)) for visit in visits if visit.may_write]
        leaks += leaks_in(writes, world.secrets())
        return Walk(world, answers + writes, leaks, changed, written, unlike)


def test_every_route_admits_those_that_its_rule_names_and_turns_away_the_rest(walk):
    def fits(visit, status):
        if visit.admitted and (visit.role, visit.route.rpartition("portraits")[2]) == (
            "blue player",
            "/{unit}",
        ):
            return status in (403, 404)  # The unit is Red's.
        if visit.admitted:
            return status not in (401, 403) and status < 500
        return status in ((401, 403, 404) if visit.target.private else (401, 403))

    assert [f"{v}: {a.status} {a.content[:200]}" for v, a in walk.answers if not fits(v, a.status)] == []


def test_the_walk_gets_past_the_parsing_of_every_route_that_reads(walk):
    reads = [
        (v.route, a.status) for v, a in walk.answers if v.access != "public" and v.route.startswith("GET")
    ]
    unreached = {route for route, _ in reads} - {route for route, status in reads if status != 400}
    assert not unreached, "Each answered 400: bound its parameters in the schema, or give values in Guarded."


def test_no_route_leaks_a_seed_a_token_or_the_signing_key(walk):
    assert walk.leaks == []


@pytest.mark.parametrize(
    "name", ["the delayed match", "the private match", "the private tournament", "the draft"]
)
def test_no_route_shows_outsiders_what_is_delayed_or_private(walk, name):
    [target] = (t for targets in walk.world.targets.values() for t in targets if t.name == name)
    seen_by = {}
    for visit, answer in walk.answers:
        # An answer may repeat what the request itself said.
        if answer.holding(text for text in walk.world.telltales[name] if text not in visit.request.url):
            seen_by.setdefault(visit.role, []).append(str(visit))
    insiders = {*target.members, "organiser"}
    assert [visit for role in seen_by.keys() - insiders for visit in seen_by[role]] == []
    assert seen_by.keys() == insiders


def test_play_that_outsiders_may_not_see_changes_nothing_that_they_do_see(walk):
    """This catches what is derived from hidden events without quoting them: a count, a score, an option."""
    assert walk.changed_by_unseen_play == []


def test_head_gets_the_status_and_headers_of_get_on_every_route(walk):
    assert walk.heads_unlike_gets == []


def test_nothing_is_written_by_a_read_or_by_a_caller_who_is_turned_away(walk):
    assert not walk.written_without_leave
