"""A full offline audit of 5,000 events, against `eventsourcing`'s plain replay of them."""

from domain.audit.verify import verify
from domain.record.findings import Aspect, Status
from server.matches.signer import ReceiptSigner
from tests.benchmarks.rig import library
from tests.benchmarks.rig.figures import Figure, median_ms
from tests.benchmarks.rig.matches import bot_match
from tests.support.servers import SIGNING_KEY

EVENTS = 5000
ROUNDS = 21


def auditing(record):
    """Gives a function that checks the chain, every die, every rule and the signature."""
    signer = ReceiptSigner(SIGNING_KEY)
    receipt = signer.sign(record[0].event.match, record[-1])
    lines = [entry.line for entry in (*record, receipt)]

    def audit():
        findings = verify(lines, key=signer.public_key).findings
        assert {finding.aspect for finding in findings if finding.status is Status.VERIFIED} == set(
            Aspect
        ) - {Aspect.AUTHORS}

    return audit


async def measure(postgres):
    record = bot_match(events=EVENTS)
    with library.replaying(postgres, record) as library_replay:
        ours, theirs = await median_ms(ROUNDS, auditing(record), library_replay)
    work = f"time to audit {EVENTS:,} events"
    return [Figure(work, "ms", ours, "`eventsourcing` replaying them", theirs, at_most=1.3)]
