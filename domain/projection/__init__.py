"""The one projection: a plain fold of events into state, with no rules and no dice."""

from collections.abc import Iterable

from domain.events.base import Opening
from domain.events.match import Corrected, Declared, MatchCreated, Redeclared, Rewound
from domain.projection import combat, corrections, flow, movement, supply  # noqa: F401 (they register folds)
from domain.projection.folds import GAME_FOLDS, LEDGER_FOLDS
from domain.record.lines import FORMAT, Recorded, Unreadable
from domain.state import Checkpoint, Clock, Entry, Game, Ledger, Match
from domain.units import Carrier, fielded


def project(record: Iterable[Recorded]) -> Match:
    events = iter(record)
    first = next(events, None)
    if first is None:
        raise Unreadable("the record has no events")
    match = begin(first)
    for recorded in events:
        match = apply(match, recorded)
    return match


def begin(recorded: Recorded) -> Match:
    """The match after its first event."""
    created = recorded.event
    if not isinstance(created, MatchCreated):
        raise Unreadable("the first event is not match_created")
    if created.format != FORMAT:
        raise Unreadable(f"unknown record format {created.format}")
    setup = created.setup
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
    return Match(created.match, created.rules, setup, recorded.seq, recorded.at, recorded.hash, game, ledger)


def apply(match: Match, recorded: Recorded) -> Match:
    """The match after one more event."""
    event, seq = recorded.event, recorded.seq
    kind = type(event)
    game, ledger, entry, checkpoint = match.game, match.ledger, match.entry, match.checkpoint
    try:
        if kind in _SHAPE_HISTORY:
            game, entry, checkpoint = _history_after(match, recorded)
        if (fold_game := GAME_FOLDS.get(kind)) is not None:
            game = fold_game(game, event)
        if (fold_ledger := LEDGER_FOLDS.get(kind)) is not None:
            ledger = fold_ledger(ledger, event, recorded)
    except LookupError as error:
        raise Unreadable(f"event {seq} refers to something that the match doesn't have: {error}") from error
    return Match(
        match.id, match.rules, match.setup, seq, recorded.at, recorded.hash, game, ledger, entry, checkpoint
    )


_SHAPE_HISTORY = frozenset({*Opening.__subclasses__(), Redeclared, Corrected, Rewound})


def _history_after(match: Match, recorded: Recorded) -> tuple[Game, Entry | None, Checkpoint | None]:
    event, entry = recorded.event, match.entry
    match event:
        case Rewound(to):
            restored = match.checkpoint_at(to)
            if restored is None:
                raise LookupError(f"a commit that ends at {to}")
            return restored.game, restored.entry, match.checkpoint
        case Declared(declaration):
            entry = Entry(recorded.seq, recorded.by, declaration, entry)
        case Redeclared(_, author, declaration):
            entry = Entry(recorded.seq, author, declaration, entry)
        case Corrected(correction):
            entry = Entry(recorded.seq, match.ledger.rulings[-1].by, correction, entry)
    return match.game, entry, Checkpoint(match.seq, match.game, match.entry, match.checkpoint)
