"""The API as tests use it."""

import json
import os
from contextlib import contextmanager

import httpx

ORGANISER_TOKEN = "organiser-token-for-tests"
PATIENCE_S = int(os.environ.get("PATIENCE_S", "60"))


class Client:
    """Paths are under /api/v1. `http` reaches everything else."""

    def __init__(self, url):
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=PATIENCE_S, trust_env=False, verify=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def request(self, method, path, token=None, headers=None, **options):
        return self.http.request(method, f"/api/v1{path}", headers=_headers(token, headers), **options)

    def get(self, path, token=None, **params):
        return self.request("GET", path, token, params=params)

    def post(self, path, token=None, body=None, key=None, **params):
        headers = {"Idempotency-Key": key} if key else None
        return self.request("POST", path, token, headers, json=body, params=params)

    def create(self, setup=None, **fields):
        return self.opened(self.post("/matches", ORGANISER_TOKEN, {**(setup or {}), **fields}))

    def opened(self, answer):
        """The match that an answer has created or adopted."""
        body = body_of(answer, 201)
        return RemoteMatch(self, body["id"], body["tokens"]["referees"] | body["tokens"]["players"])


class RemoteMatch:
    """`by` is a player's or referee's id, "organiser", or None for a spectator."""

    def __init__(self, client, match_id, tokens):
        self.client = client
        self.id = match_id
        self.path = f"/matches/{match_id}"
        self.tokens = {**tokens, "organiser": ORGANISER_TOKEN, None: None}

    def through(self, client):
        """The same match, on another server."""
        return RemoteMatch(client, self.id, self.tokens)

    def get(self, what, by=None, **params):
        return self.client.get(f"{self.path}/{what}".rstrip("/"), self.tokens[by], **params)

    def post(self, what, body=None, by="referee", key=None, **params):
        return self.client.post(f"{self.path}/{what}", self.tokens[by], body, key, **params)

    def declare(self, declaration, by="referee", **options):
        return body_of(self.post("declarations", declaration, by, **options), 201)

    def dispute(self, seq, by, reason="That was out of range."):
        return body_of(self.post("disputes", {"seq": seq, "reason": reason}, by), 201)

    def rule(self, by="referee", reason="Measured again.", **ruling):
        return body_of(self.post("rulings", {"reason": reason, **ruling}, by), 201)

    def state(self, by=None, **params):
        return body_of(self.get("state", by, **params), 200)

    def events(self, by=None, **params):
        return body_of(self.get("events", by, **{"limit": 5000, **params}), 200)["events"]

    def set_private(self, private):
        answer = self.client.request(
            "PUT", f"{self.path}/privacy", ORGANISER_TOKEN, json={"private": private}
        )
        return body_of(answer, 200)

    @contextmanager
    def stream(self, by=None, headers=None, **params):
        """An iterator of events, which ends when the server ends the stream."""
        with self.client.http.stream(
            "GET", f"/api/v1{self.path}/stream", headers=_headers(self.tokens[by], headers), params=params
        ) as answer:
            assert answer.status_code == 200, answer.read()
            yield _events(answer.iter_lines())


def _events(lines):
    seq = None
    for line in lines:
        if line.startswith("id: "):
            seq = int(line.removeprefix("id: "))
        elif line.startswith("data: "):
            event = json.loads(line.removeprefix("data: "))
            assert event["seq"] == seq
            yield event


def _headers(token, others):
    return ({"Authorization": f"Bearer {token}"} if token else {}) | (others or {})


def body_of(answer, status):
    assert answer.status_code == status, answer.text
    return answer.json()
