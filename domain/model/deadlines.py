"""A set-up's deadline, and the timers that hold each side to it."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from domain.model.vocabulary import Side, Written


class Remedy(StrEnum):
    """What the other side may do about a phase or a reaction that is overdue."""

    END_PHASE = auto()
    CLAIM = auto()


class Deadline(Written, frozen=True, omit_defaults=False):
    """The time that a side has, in play over days."""

    phase_s: Annotated[int, Meta(ge=1, le=31_536_000)]
    """Seconds for each of its phases, and as long again for each thing that it must answer."""
    remedy: Remedy = Remedy.END_PHASE
    """What the other side may do after that: end the phase, or claim the match."""


class Duty(StrEnum):
    PHASE = auto()
    REACTION = auto()
    READY = auto()
    SHARE = auto()


class TimeLeft(Struct, frozen=True, gc=False):
    """A timer as an event states it, at that event's time."""

    side: Side
    duty: Duty
    left_ms: int
    runs: bool


class DutyTimer(Struct, frozen=True, gc=False):
    """A side has `left_ms` for a duty, less all since `running_since`. Below zero, it is overdue."""

    side: Side
    duty: Duty
    left_ms: int
    running_since: str | None
