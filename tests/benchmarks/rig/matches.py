"""Bot matches, played offline. A server that is given the same dice seed accepts their declarations."""

import gc
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from random import Random

from msgspec.structs import replace

from domain.audit.commits import commits_of
from domain.model.declarations import Concede
from domain.model.dice import SealedDice
from domain.model.rulings import Ruling
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Side
from domain.projection import project
from domain.record.chain import GENESIS, timestamp
from domain.record.lines import Recorded, write_line
from domain.rules.decide import create_match, decide
from domain.setup.resolve import resolve
from server.bots.bot import next_declaration
from server.matches.callers import issue_tokens
from server.matches.listing import listing_row
from server.store import records
from server.store.records import Head

SEED = bytes(range(32))
DICE = SealedDice(SEED, spare=SEED)
REFEREE = "referee"


@dataclass(frozen=True)
class Stored:
    """A match on a server, and the commits that its bots have yet to make there."""

    id: str
    tokens: dict[str, str]
    to_come: list[list[Recorded]]


@cache
def bot_match(number=0, scenario=ScenarioId.CARRIER_BATTLE, events=None):
    """The record of a stock match. To last for so many `events`, it is rewound whenever it would end."""
    random = Random(number)
    commit = create_match(str(uuid.uuid4()), resolve(SetupSheet(scenario=scenario)), _now(), DICE)
    match, record, start = commit.match, [*commit.events], None
    while not match.game.result:
        if events and match.seq >= events:
            by, command = REFEREE, Concede(side=Side.RED)
        else:
            by, command = next(filter(None, (next_declaration(match, side, random) for side in Side)))
        commit = decide(match, command, by, _now(), DICE)
        if events and commit.match.game.result and match.seq < events:
            commit = decide(match, Ruling(reason="Once more.", rewind_to=start), REFEREE, _now(), DICE)
        match = commit.match
        record += commit.events
        start = start or (match.game.phase and match.seq)
    # What is kept here must not slow the garbage collector in what is timed.
    gc.freeze()
    return record


async def store(db, record, through=None):
    """Store a copy of a record under a new id, as far as the commit that holds event `through`."""
    commits = list(commits_of(record))
    past = [commit for commit in commits if through is None or commit[0].seq <= through]
    match_id = str(uuid.uuid4())
    events = _rechained(match_id, [recorded for commit in past for recorded in commit])
    match = project(events)
    head = Head(match_id, match.seq, match.hash, SEED, private=False)
    await records.create(db, head, events, listing_row(match, events[0].at))
    tokens = await issue_tokens(db, match_id, [REFEREE, *match.game.players])
    return Stored(match_id, tokens, commits[len(past) :])


def _rechained(match_id, record):
    previous, copy = GENESIS, []
    for recorded in record:
        event = recorded.event if copy else replace(recorded.event, match=match_id)
        copy.append(write_line(previous, recorded.seq, recorded.at, recorded.by, event))
        previous = copy[-1].hash
    return copy


def _now():
    return timestamp(datetime.now(UTC))
