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
    """A challenge to event `seq`, or to the refusal of a declaration just after it.

    An `appeal` challenges a `ruled` event, and not every referee may decide it.
    """

    seq: Seq
    reason: Prose
    refused: Declaration | None = None
    appeal: bool = False
    pictures: Pictures = ()


class Statement(Written, frozen=True):
    """An answer to an open dispute, or more to say on it. `dispute` is the `seq` of its `disputed` event."""

    dispute: Seq
    text: Prose
    pictures: Pictures = ()


class NewKey(Written, frozen=True):
    """The Ed25519 public key that is to be an author's from now on."""

    author: Id
    key: Digest


class Verdict(StrEnum):
    UPHELD = auto()
    DISMISSED = auto()


class RuledResult(Written, frozen=True):
    """A draw has `winner: null`."""

    winner: Side | None
    forfeit: bool = False


Dropped = Annotated[tuple[Seq, ...], Meta(max_length=1000)]


class Amendment(Written, frozen=True):
    """Replace the entry at `seq`, or strike it out, and enter again all later ones not in `drop`."""

    seq: Seq
    declaration: Declaration | None = None
    drop: Dropped = ()


class Ruling(Written, frozen=True, kw_only=True):
    """`dispute` is the `seq` of a `disputed` event. With no `verdict`, changing the game upholds it.

    `take_back` is the `seq` of a `ruled` event. `drop` names entries that it, or `keep_roster`, would keep.
    """

    reason: Prose
    dispute: Seq | None = None
    verdict: Verdict | None = None
    rewind_to: Seq | None = None
    keep_roster: bool = False
    amend: Amendment | None = None
    take_back: Seq | None = None
    drop: Dropped = ()
    corrections: Annotated[tuple[Correction, ...], Meta(max_length=100)] = ()
    result: RuledResult | None = None
    pause: bool | None = None
    call_time: bool = False
    extend_s: Seconds = 0
    extend_turns: Count = 0
    appoint: Referee | None = None
    accept_key: NewKey | None = None
    renew_dice: bool = False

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
