"""Commands about a match, rather than moves in it: disputes, rulings, and a change of server or key."""

from enum import StrEnum, auto
from typing import Annotated, TypeAlias

from msgspec import Meta

from domain.model.corrections import Correction
from domain.model.declarations import Declaration, Digest
from domain.model.setup.units import Referee
from domain.model.vocabulary import Count, Id, Label, Prose, Seconds, Seq, Side, Written

Pictures = Annotated[tuple[Digest, ...], Meta(max_length=4)]
"""Each is the SHA-256 of a picture that is kept beside the record."""


class Dispute(Written, frozen=True):
    """A challenge to an event, or to the refusal of a declaration."""

    seq: Seq
    """The `seq` of the event that is challenged, or of the last one before the refusal."""
    reason: Prose
    """What is said to be wrong."""
    refused: Declaration | None = None
    """The declaration that was refused, if the challenge is to its refusal."""
    appeal: bool = False
    """Whether it challenges a `ruled` event. Not every referee may decide an appeal."""
    pictures: Pictures = ()
    """The hashes that uploading its photographs gave."""


class Statement(Written, frozen=True):
    """An answer to an open dispute, or more to say on it."""

    dispute: Seq
    """The `seq` of the `disputed` event."""
    text: Prose
    """What its author has to say."""
    pictures: Pictures = ()
    """The hashes that uploading its photographs gave."""


class NewKey(Written, frozen=True):
    """The key that is to be an author's from now on."""

    author: Id
    """The id of the player or the referee."""
    key: Digest
    """Their Ed25519 public key, in lower-case hex."""


class Verdict(StrEnum):
    UPHELD = auto()
    DISMISSED = auto()


class RuledResult(Written, frozen=True):
    """A result that a referee awards."""

    winner: Side | None
    """The side that wins, or null for a draw."""
    forfeit: bool = False
    """Whether the match counts as forfeited."""


Dropped = Annotated[tuple[Seq, ...], Meta(max_length=1000)]


class Amendment(Written, frozen=True):
    """With real dice, one entry is replaced or struck out, and all later ones are entered again."""

    seq: Seq
    """The `seq` of the entry."""
    declaration: Declaration | None = None
    """What takes its place. With none, it is struck out."""
    drop: Dropped = ()
    """The `seq` of each later entry that is not to be entered again."""


_CENTURY_MS = 100 * 366 * 86_400_000


class SetClock(Written, frozen=True):
    """Puts a match's time right after a wrong clock or a sleep."""

    offset_ms: Annotated[int, Meta(ge=-_CENTURY_MS, le=_CENTURY_MS)] | None = None
    """From this ruling on, the match's time is the server's clock plus this. It replaces any earlier one."""
    leave_out_ms: Annotated[int, Meta(ge=0, le=_CENTURY_MS)] = 0
    """How much of one gap between commits is not time played. More than the gap means all of it."""
    before: Seq | None = None
    """The event that opens the commit after that gap. Otherwise, it is this ruling."""


class Ruling(Written, frozen=True, kw_only=True):
    """A referee's decision. It may have only one of `rewind_to`, `amend` and `take_back`."""

    reason: Prose
    """Why it is made, for the record."""
    dispute: Seq | None = None
    """The `seq` of the `disputed` event that it settles."""
    verdict: Verdict | None = None
    """By default, changing the game, accepting a key or renewing the dice upholds the dispute."""
    rewind_to: Seq | None = None
    """Set the game to what it was after the event with this `seq`, which must end a commit."""
    keep_roster: bool = False
    """Whether a rewind keeps the players and units that have joined, left or changed hands since."""
    amend: Amendment | None = None
    """With real dice, an entry to replace or strike out."""
    take_back: Seq | None = None
    """The `seq` of an earlier `ruled` event, to be undone as if it had never been made."""
    drop: Dropped = ()
    """The `seq` of each entry that `take_back` or `keep_roster` is not to keep."""
    corrections: Annotated[tuple[Correction, ...], Meta(max_length=100)] = ()
    """Direct changes to the game, which are made in order."""
    result: RuledResult | None = None
    """Awards or overturns the result."""
    pause: bool | None = None
    """True stops play and the clock, and false starts them again."""
    call_time: bool = False
    """Whether the turn in progress is to be the last."""
    extend_s: Seconds = 0
    """Seconds to add to the time limit. It also takes back a call of time."""
    extend_turns: Count = 0
    """Turns to add to the turn limit. It also takes back a call of time."""
    set_clock: SetClock | None = None
    """Puts the match's time right. A referee's overview of the match offers values for it."""
    appoint: Referee | None = None
    """Another referee for this match."""
    accept_key: NewKey | None = None
    """A person's new signing key."""
    renew_dice: bool = False
    """With joint dice, whether both captains must seal new shares. A waiting roll is voided."""

    @property
    def goes_back(self) -> bool:
        return any((self.rewind_to, self.amend, self.take_back))

    @property
    def changes_the_game(self) -> bool:
        return any((self.goes_back, self.corrections, self.result))

    @property
    def extends(self) -> bool:
        return bool(self.extend_s or self.extend_turns)


class Resume(Written, frozen=True):
    """Play goes on from a restored backup, so the old seed is given up."""


class Adopt(Written, frozen=True):
    """This server takes over a match that was recorded at `origin`, whose seed it doesn't hold."""

    origin: Label


Command: TypeAlias = Declaration | Dispute | Statement | Ruling | Resume | Adopt | NewKey
