"""The one projection: a plain fold of events into state, with no rules and no dice."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.model.declarations import Share
from domain.model.events.base import Event, Opening
from domain.model.events.match import (
    Corrected,
    Declared,
    DiceKept,
    DiceRolled,
    MatchCreated,
    MatchEnded,
    Redeclared,
    Result,
    Rewound,
    RollAbandoned,
    RollAwaited,
    Ruled,
    ShareGiven,
)
from domain.model.rule_ids import AWARDED
from domain.model.state import (
    Award,
    Checkpoint,
    Clock,
    Entry,
    Game,
    Ledger,
    Match,
    Step,
    checkpoint_at,
    waiting_for,
)
from domain.model.units import Carrier, fielded
from domain.projection import (  # noqa: F401 (they register folds)
    authorship,
    combat,
    corrections,
    dice,
    flow,
    movement,
    supply,
)
from domain.projection.folds import GAME_FOLDS, LEDGER_FOLDS, numbered
from domain.record.lines import FORMAT, Recorded, Unreadable


def project(record: Iterable[Recorded]) -> Match:
    events = iter(record)
    first = next(events, None)
    if first is None:
        raise Unreadable("the record has no events")
    return advance(begin(first), list(events))


def begin(recorded: Recorded) -> Match:
    """The match after its first event."""
    created = recorded.event
    if not isinstance(created, MatchCreated):
        raise Unreadable("the first event is not match_created")
    if created.format != FORMAT:
        raise Unreadable(f"unknown record format {created.format}")
    setup = replace(created.setup, rules=created.rules)
    players = {player.id: player for player in setup.players}
    if any(profile.player not in players for profile in setup.units):
        raise Unreadable("a unit in the set-up has no player")
    game = Game(
        players=players,
        units={profile.id: fielded(profile, players[profile.player].side) for profile in setup.units},
        carriers={
            side: Carrier(side.carrier_id, side, carrier.hp, carrier.at, carrier.facing)
            for side, carrier in sorted(setup.carriers.items(), reverse=True)
        },
    )
    ledger = Ledger(
        referees={referee.id: referee for referee in setup.referees},
        clock=Clock(setup.turn_limit, setup.time_limit_s),
        player_ids=tuple(players),
    )
    return Match(
        created.match, created.rules, setup, recorded.seq, recorded.at, recorded.hash, numbered(game), ledger
    )


def apply(match: Match, recorded: Recorded) -> Match:
    """The match after one more event."""
    return advance(match, (recorded,))


def advance(match: Match, events: Sequence[Recorded]) -> Match:
    """The match after the events that come next."""
    if not events:
        return match
    game, ledger, step, checkpoint = match.game, match.ledger, match.step, match.checkpoint
    waiting = match.waiting
    try:
        for recorded in events:
            event = recorded.event
            kind = type(event)
            if kind in _CHECKPOINTED:
                checkpoint = _checkpoint_before(recorded, game, ledger, step, checkpoint, match.at)
            if kind in _STEPPING:
                step = _step_after(recorded, ledger, step)
            elif kind in _RESTEPPING:
                if isinstance(event, Rewound):
                    game, step = _restored(checkpoint, event.to)
                else:
                    step, waiting = _around_a_wait(event, ledger, step, waiting)
            if kind in GAME_FOLDS:
                game = GAME_FOLDS[kind](game, event)
            if kind in LEDGER_FOLDS:
                ledger = LEDGER_FOLDS[kind](ledger, event, recorded)
    except LookupError as error:
        raise Unreadable(
            f"event {recorded.seq} refers to something that the match doesn't have: {error}"
        ) from error
    seq, at, digest = recorded.seq, recorded.at, recorded.hash
    return Match(match.id, match.rules, match.setup, seq, at, digest, game, ledger, step, checkpoint, waiting)


_CHECKPOINTED = frozenset({*Opening.__subclasses__(), Redeclared, Corrected})
_STEPPING = frozenset({Declared, Redeclared, Corrected, DiceRolled, DiceKept, MatchEnded})
_RESTEPPING = frozenset({Rewound, RollAwaited, ShareGiven, RollAbandoned})


def _checkpoint_before(
    recorded: Recorded, game: Game, ledger: Ledger, step: Step | None, last: Checkpoint | None, began: str
) -> Checkpoint:
    event = recorded.event
    if last is None or isinstance(event, Opening):
        commit, ruling = recorded.seq, event.ruling if isinstance(event, Ruled) else None
    else:
        commit, ruling = last.commit, last.ruling
    return Checkpoint(
        recorded.seq - 1,
        game,
        step,
        ledger.clock.last_turn,
        commit,
        ruling,
        last,
        ledger.waiting is not None,
        recorded.at,
        ledger.timers,
        tuple(waiting_for(game, ledger)),
        last.at if last else began,
        ledger.clock.running_since is not None,
    )


def _step_after(recorded: Recorded, ledger: Ledger, last: Step | None) -> Step | None:
    event = recorded.event
    if isinstance(event, Declared):
        is_share = type(event.declaration) is Share
        return last if is_share else Entry(recorded.seq, recorded.by, event.declaration, last)
    if isinstance(event, DiceRolled) and isinstance(last, Entry):
        return replace(last, rolls=(*last.rolls, event))
    if isinstance(event, Redeclared):
        return Entry(recorded.seq, event.author, event.declaration, last, event.replaces)
    if isinstance(event, Corrected):
        return Entry(recorded.seq, ledger.rulings[-1].by, event.correction, last, event.replaces)
    if isinstance(event, MatchEnded) and event.rule in AWARDED:
        return Award(recorded.seq, Result(event.winner, event.rule), last, event.replaces)
    return last


def _around_a_wait(
    event: Event, ledger: Ledger, step: Step | None, waiting: Entry | None
) -> tuple[Step | None, Entry | None]:
    """A declaration is set aside while it waits for a joint roll, so abandoning it leaves nothing to undo."""
    if isinstance(event, RollAwaited) and isinstance(step, Entry):
        return step.previous, step
    if isinstance(event, ShareGiven):
        return (waiting, None) if ledger.awaited_shares == [event.side] else (step, waiting)
    return step, None


def _restored(latest: Checkpoint | None, seq: int) -> tuple[Game, Step | None]:
    restored = checkpoint_at(latest, seq)
    if restored is None:
        raise LookupError(f"a commit that ends at {seq}")
    return restored.game, restored.step
