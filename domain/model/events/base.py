"""The two kinds of event: those that open a commit, and their consequences."""

from msgspec import Struct


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Opening(Event, frozen=True):
    """The first event of a commit. The rest of the commit follows from it by the rules."""


class UnitEvent(Event, frozen=True):
    unit: str
