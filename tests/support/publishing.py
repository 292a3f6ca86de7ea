"""A venue that publishes only when a test says so, and keeps all that it sent."""

import gzip
import json
import uuid

import httpx

from server.publishing.link import Link
from server.publishing.planning import Planner
from server.publishing.publisher import Publisher
from tests.support.client import ORGANISER_TOKEN, body_of

COPIES = "/publishing/copies"


def venue_token(public, name=None):
    return body_of(public.post(f"/publishing/tokens/{name or uuid.uuid4()}", ORGANISER_TOKEN), 201)["token"]


def refusals(public, token, *updates):
    answer = body_of(public.post(COPIES, token, {"updates": list(updates)}), 200)
    return [refusal["detail"] for refusal in answer["refused"]]


class Publishing:
    """From the threaded server `venue`. `said` is what the command would print."""

    def __init__(self, venue, public, token):
        self.venue, self.public, self.token = venue, public, token
        self.said, self.sent = [], []

    def catch_up(self):
        """As a new run of the command would. Returns the updates that it sent."""
        self.said.clear()
        before = len(self.sent)
        self.venue.run(self._catch_up())
        return self.sent[before:]

    def has_said(self, *words):
        return any(all(word in line for word in words) for line in self.said)

    async def _catch_up(self):
        services, say = self.venue.services, self.said.append
        planner = Planner(services.db, services.match_reader, services.tournaments, services.signer, say)
        headers, hooks = {"Authorization": f"Bearer {self.token}"}, {"request": [self._note]}
        async with httpx.AsyncClient(
            headers=headers, event_hooks=hooks, trust_env=False, verify=False
        ) as http:
            publisher = Publisher(planner, Link(http, self.public.url), say)
            await publisher.compare()
            count = None
            while count != len(self.sent):
                count = len(self.sent)
                await publisher.send_lines()
                await publisher.send_picture()

    async def _note(self, request):
        if request.content:
            self.sent += json.loads(gzip.decompress(request.content))["updates"]
