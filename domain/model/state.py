"""The state of a match: a game, which rewinds, and a ledger, which never does. All of it is immutable."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct, structs

from domain.model.corrections import Correction
from domain.model.deadlines import DutyTimer
from domain.model.declarations import Declaration
from domain.model.events.combat import Reaction
from domain.model.events.match import DiceRolled, Result
from domain.model.rulings import Dispute, Ruling, Statement, Verdict
from domain.model.setup.sheet import Setup
from domain.model.setup.units import Player, Referee
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import PhaseKind, Point, Side


class Phase(Struct, frozen=True, gc=False):
    """The phase in progress, and who has done what in it. Only a match's last is ever seen `closed`."""

    number: int
    side: Side
    kind: PhaseKind
    done: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()
    boosted: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    rallied: tuple[str, ...] = ()
    fired: dict[str, tuple[str, ...]] = {}
    sailed: bool = False
    catapult_angle: int = 0
    closed: bool = False


class Minefield(Struct, frozen=True, gc=False):
    side: Side
    at: Point | None


class Game(Struct, frozen=True, kw_only=True, gc=False):
    """Until play starts, `turn` is 0 and there is no `phase`."""

    players: dict[str, Player]
    units: dict[str, Unit]
    carriers: dict[Side, Carrier]
    # Every unit that has been a side's, from number 1 on. Leaving renumbers nobody.
    numbers: dict[Side, tuple[str, ...]] = {}
    minefields: tuple[Minefield, ...] = ()
    # The tape board's, in pairs. A board with coordinates measures them instead.
    melees: tuple[tuple[str, str], ...] = ()
    first: Side | None = None
    turn: int = 0
    phase: Phase | None = None
    reaction: Reaction | None = None
    result: Result | None = None

    def standing(self, side: Side | None = None) -> list[Unit]:
        """unit.out: the units that the rules still see."""
        return [u for u in self.units.values() if not u.out and (side is None or u.side is side)]

    def foes_of(self, unit: str) -> list[str]:
        """Those whom the record has in melee with a unit."""
        return [other for pair in self.melees if unit in pair for other in pair if other != unit]

    def captain(self, side: Side) -> str | None:
        return next((player.id for player in self.players.values() if player.side is side), None)


class Commitment(Struct, frozen=True, gc=False):
    """The dice in use. `seed` is None until it has been revealed.

    With joint dice, `sealed` has the hash of each side's next share, and `nonces` the shares of this roll.
    """

    digest: str
    nonces: dict[Side, str] = {}
    drawn: int = 0
    seed: str | None = None
    sealed: dict[Side, str] = {}


class Gap(Struct, frozen=True, gc=False):
    """A referee has left out so much of the time just `before` this event."""

    before: int
    left_out_ms: int


class Clock(Struct, frozen=True, gc=False):
    """The limits of play. Time played is `elapsed_ms`, and all since `running_since`.

    The match's time is the server's clock plus `offset_ms`.
    """

    turn_limit: int | None
    time_limit_s: int | None
    elapsed_ms: int = 0
    running_since: str | None = None
    last_turn: int | None = None
    offset_ms: int = 0
    gaps: tuple[Gap, ...] = ()


class Case(Struct, frozen=True, gc=False):
    """A dispute, raised at `seq` and signed with `key`, and the ruling that settled it."""

    seq: int
    by: str
    dispute: Dispute
    verdict: Verdict | None = None
    ruling: int | None = None
    key: str | None = None


class StatementNote(Struct, frozen=True, gc=False):
    seq: int
    by: str
    statement: Statement
    key: str | None = None


class RulingNote(Struct, frozen=True, omit_defaults=True, gc=False):
    seq: int
    by: str
    reason: str
    taken_back: bool = False


class Rewind(Struct, frozen=True, gc=False):
    seq: int
    to: int


class Ledger(Struct, frozen=True, kw_only=True, gc=False):
    referees: dict[str, Referee]
    clock: Clock
    commitment: Commitment | None = None
    paused: bool = False
    disputes: tuple[Case, ...] = ()
    rulings: tuple[RulingNote, ...] = ()
    rewinds: tuple[Rewind, ...] = ()
    # Every id that has been a player's, even one withdrawn or rewound away: none can become a referee's.
    player_ids: tuple[str, ...] = ()
    # When each referee who isn't in the set-up was appointed.
    appointed: dict[str, int] = {}
    statements: tuple[StatementNote, ...] = ()
    # Each author's own key, and the `seq` of their last entry under every key that they have used.
    keys: dict[str, str] = {}
    last_signed: dict[str, dict[str, int]] = {}
    # The last `phase_started`, `rewound` or `dice_committed`, which whoever signs must have seen.
    least_seen: int = 1
    # The `seq` of the declaration that waits for a joint roll, and of those that never got theirs.
    waiting: int | None = None
    abandoned: tuple[int, ...] = ()
    timers: tuple[DutyTimer, ...] = ()

    @property
    def people(self) -> tuple[str, ...]:
        """Every id that is a referee's, or has been a player's."""
        return (*self.referees, *self.player_ids)

    @property
    def open_disputes(self) -> list[Case]:
        return [case for case in self.disputes if case.verdict is None]

    @property
    def awaited_sides(self) -> list[Side]:
        """The sides that have yet to answer the dice commitment."""
        if self.commitment is None:
            return []
        answered = self.commitment.sealed or self.commitment.nonces
        return [] if len(answered) == len(Side) else [side for side in Side if side not in answered]

    @property
    def awaited_shares(self) -> list[Side]:
        """The sides whose captains a joint roll is waiting for."""
        if self.commitment is None or self.waiting is None:
            return []
        return [side for side in Side if side not in self.commitment.nonces]


def waiting_for(game: Game, ledger: Ledger) -> list[Side]:
    if ledger.paused or game.result is not None:
        return []
    to_play = game.reaction or game.phase
    return ledger.awaited_sides or ledger.awaited_shares or ([to_play.side] if to_play else [])


class Entry(Struct, frozen=True):
    """A declaration or a correction that the game as it stands was built from."""

    seq: int
    author: str
    act: Declaration | Correction
    previous: "Step | None"
    replaces: int | None = None
    rolls: tuple[DiceRolled, ...] = ()


class Award(Struct, frozen=True):
    """A result that a referee gave."""

    seq: int
    result: Result
    previous: "Step | None"
    replaces: int | None = None


Step: TypeAlias = Entry | Award


def steps_back_from(step: Step | None) -> Iterator[Step]:
    while step is not None:
        yield step
        step = step.previous


class Checkpoint(Struct, frozen=True):
    """The game after event `seq`, kept for a rewind. Games share all that didn't change, so this is small.

    `commit` is where the next event's commit opens, and `ruling` what opens it, if it is one.
    While a joint roll `is_awaited`, no rewind may come back to it.
    `at` is the time of that commit, which found these `timers`, and play `waiting_for` these sides.
    The commit before it was at `since`, and in between the `clock_ran` or stood still.
    """

    seq: int
    game: Game
    step: Step | None
    last_turn: int | None
    commit: int
    ruling: Ruling | None
    previous: "Checkpoint | None"
    is_awaited: bool = False
    at: str = ""
    timers: tuple[DutyTimer, ...] = ()
    waiting_for: tuple[Side, ...] = ()
    since: str = ""
    clock_ran: bool = False


def commits_back_from(checkpoint: Checkpoint | None, seq: int = 0) -> Iterator[Checkpoint]:
    """What each commit found as it opened, latest first, and no further back than event `seq`."""
    while checkpoint is not None and checkpoint.commit >= seq:
        if checkpoint.commit == checkpoint.seq + 1:
            yield checkpoint
        checkpoint = checkpoint.previous


def checkpoint_at(latest: Checkpoint | None, seq: int) -> Checkpoint | None:
    checkpoint = latest
    while checkpoint is not None and checkpoint.seq > seq:
        checkpoint = checkpoint.previous
    return checkpoint if checkpoint is not None and checkpoint.seq == seq else None


class Match(Struct, frozen=True):
    """A match after event `seq`, whose time and hash are `at` and `hash`."""

    id: str
    rules: int
    setup: Setup
    seq: int
    at: str
    hash: str
    game: Game
    ledger: Ledger
    step: Step | None = None
    checkpoint: Checkpoint | None = None
    # The declaration that waits for a joint roll. It becomes a step only once it is rolled.
    waiting: Entry | None = None

    def checkpoint_at(self, seq: int) -> Checkpoint | None:
        return checkpoint_at(self.checkpoint, seq)

    @property
    def kills(self) -> dict[Side, int]:
        """unit.out: how many each side is credited with."""
        kills = {Side.RED: 0, Side.BLUE: 0}
        for unit in self.game.units.values():
            if unit.out and self.is_a_kill(unit):
                kills[unit.side.enemy] += 1
        return kills

    def is_a_kill(self, unit: Unit) -> bool:
        """unit.out: whether it counts once it is out."""
        return not unit.profile.summon or self.setup.behaviours.summons_are_kills

    @property
    def waiting_for(self) -> list[Side]:
        """The sides that play can't go on without. Nobody is waited for during a pause, or after the end."""
        return waiting_for(self.game, self.ledger)

    def entries(self) -> Iterator[Entry]:
        """The entries that stand, latest first."""
        return (step for step in steps_back_from(self.step) if isinstance(step, Entry))

    @property
    def entry(self) -> Entry | None:
        return next(self.entries(), None)

    def __repr__(self) -> str:
        # The default would recurse through every checkpoint.
        return f"Match(id={self.id!r}, seq={self.seq})"


class State(Game, frozen=True, kw_only=True):
    """A match as it is shown: the game's fields, with the ledger beside them."""

    match: str
    rules: int
    seq: int
    at: str
    kills: dict[Side, int]
    ledger: Ledger


def snapshot(match: Match) -> State:
    return State(
        match=match.id,
        rules=match.rules,
        seq=match.seq,
        at=match.at,
        kills=match.kills,
        ledger=match.ledger,
        **structs.asdict(match.game),
    )
