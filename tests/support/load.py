"""Players who keep declaring, in threads, and who retry as the API tells them to."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event

import httpx

from domain.audit.verify import verify
from domain.record.receipt import Receipt
from tests.support.client import PATIENCE_S
from tests.support.sheets import END_PHASE
from tests.support.waiting import eventually


class Declarer:
    """Ends phase after phase, as the referee. `match` may be changed to one that is reached another way."""

    def __init__(self, match):
        self.match = match
        self.acknowledged = []
        self.statuses = set()

    def run(self, stopping):
        while not stopping.is_set():
            self.acknowledged.append(self._declare_once(uuid.uuid4().hex))
            time.sleep(0.002)

    def _declare_once(self, key):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError, RuntimeError):  # The second is of a client that was closed.
                answer = self.match.post("declarations", END_PHASE, key=key)
                self.statuses.add(answer.status_code)
                if answer.status_code == 201:
                    return answer.json()
                assert answer.status_code == 503, answer.text
            time.sleep(0.1)
        raise AssertionError("the server never came back")


@contextmanager
def declaring(matches):
    """Gives a `Declarer` for each match. Each sees its last declaration through before the block ends."""
    declarers, stopping = [Declarer(match) for match in matches], Event()
    with ThreadPoolExecutor(len(declarers)) as threads:
        running = [threads.submit(declarer.run, stopping) for declarer in declarers]
        try:
            yield declarers
        finally:
            stopping.set()
            for work in running:
                work.result()


def await_progress(declarers, more=5):
    goals = [len(declarer.acknowledged) + more for declarer in declarers]
    eventually(lambda: all(len(d.acknowledged) >= goal for d, goal in zip(declarers, goals, strict=True)))


def stored_as_acknowledged(match, after, declarers):
    """The record after event `after` is the acknowledged commits and nothing else, and it verifies."""
    answers = [answer for d in declarers if d.match.id == match.id for answer in d.acknowledged]
    answers.sort(key=lambda answer: answer["receipt"]["seq"])
    report = verified(match, receipts=[Receipt(**answer["receipt"]) for answer in answers])
    acknowledged = [event for answer in answers for event in answer["events"]]
    assert [event.hash for event in report.events[after:]] == [event["hash"] for event in acknowledged]
    return acknowledged


def verified(match, **proofs):
    report = verify(match.get("export").content.splitlines(), **proofs)
    assert report.failures == []
    return report
