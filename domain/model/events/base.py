"""The two kinds of event: those that open a commit, and their consequences."""

from abc import abstractmethod

from msgspec import Struct

from domain.model.rulings import Command


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class Opening(Event, frozen=True):
    """The first event of a commit. The rest of the commit follows from it by the rules."""

    @abstractmethod
    def command(self) -> Command | None:
        """What an audit gives to the rules again. Only a match's creation has none."""


class UnitEvent(Event, frozen=True):
    unit: str
