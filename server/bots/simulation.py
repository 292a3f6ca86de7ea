"""Whole matches between two bots, with no server."""

import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from domain.model.dice import SealedDice
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import DiceKind, Setup, Signatures
from domain.model.vocabulary import Side
from domain.record.chain import canonical, timestamp
from domain.rules.decide import Commit, create_match, decide
from server.bots.bot import next_declaration
from server.command_error import UNREADABLE, CommandError

# A clock of its own lets a time limit run out, and keeps a record the same from one run to the next.
_START: Final = datetime(2025, 1, 1, 12, tzinfo=UTC)
_PACE: Final = timedelta(seconds=15)
MOST_TURNS: Final = 200
"""Bots that can't hurt each other would otherwise play on to the most distant limit."""


class BotMatch(Struct, frozen=True):
    """A finished match, in the little that is worth passing between processes. `at` is when it ended."""

    id: str
    at: str
    events: int
    turns: int
    winner: Side | None
    record: bytes


def require_playable(setup: Setup) -> None:
    if setup.board_kind is BoardKind.TAPE:
        raise CommandError(
            "bots can't measure with a tape: take `board: tape` out of the set-up, "
            "and they will play it on the scenario's own board",
            UNREADABLE,
        )


def bot_match(setup: Setup, seed: int) -> BotMatch:
    lines: list[bytes] = []
    for commit in simulate(setup, seed):
        match = commit.match
        lines += [recorded.line + b"\n" for recorded in commit.events]
        if match.game.turn > MOST_TURNS:
            raise CommandError(
                f"with seed {seed}, the bots had no result after {MOST_TURNS} turns: "
                f"give the set-up a `turn_limit` of {MOST_TURNS} or less",
                UNREADABLE,
            )
    if match.game.result is None:
        raise CommandError(f"with seed {seed}, the bots found nothing to declare in turn {match.game.turn}")
    return BotMatch(match.id, match.at, match.seq, match.game.turn, match.game.result.winner, b"".join(lines))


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
