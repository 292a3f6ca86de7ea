"""A whole match between two bots, with no server."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from typing import Final

from msgspec.structs import replace

from domain.model.dice import SealedDice
from domain.model.setup.sheet import DiceKind, Setup, Signatures
from domain.model.vocabulary import Side
from domain.record.chain import canonical, timestamp
from domain.rules.decide import Commit, create_match, decide
from server.bots.bot import next_declaration

# A clock of its own lets a time limit run out, and keeps a record the same from one run to the next.
_START: Final = datetime(2025, 1, 1, 12, tzinfo=UTC)
_PACE: Final = timedelta(seconds=15)


def simulate(setup: Setup, seed: int) -> Iterator[Commit]:
    """Each commit, from the match's creation to its result, on server dice.

    The same set-up and seed give the same record, id and all.
    """
    setup = replace(setup, dice=DiceKind.SERVER, signatures=Signatures.OPTIONAL)
    random, clock = Random(str(seed)), (timestamp(_START + ticks * _PACE) for ticks in count())
    match_id = uuid.UUID(bytes=Random(b"%d%b" % (seed, canonical(setup))).randbytes(16), version=4)
    secret = random.randbytes(32)
    dice = SealedDice(secret, spare=secret)

    commit = create_match(str(match_id), setup, next(clock), dice)
    yield commit
    while said := (
        next_declaration(commit.match, Side.RED, random) or next_declaration(commit.match, Side.BLUE, random)
    ):
        author, declaration = said
        commit = decide(commit.match, declaration, author, next(clock), dice)
        yield commit
