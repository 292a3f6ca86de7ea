"""A modifier that a referee adds on the spot, to one attack or evasion."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from domain.model.vocabulary import Id, Written

SpotName = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"^(?=.*\S)[^\x00-\x1f\x7f]*$(?!\n)")]


class SpotRoll(StrEnum):
    ATTACK = auto()
    EVASION = auto()
    COUNTER = auto()


class SpotModifier(Written, frozen=True):
    """A referee's modifier to one attack or evasion."""

    name: SpotName
    """What it is called among the terms of the roll."""
    value: Annotated[int, Meta(ge=-20, le=20)]
    """Added to the number that the roll needs, so a minus makes it harder. It can't be 0."""
    roll: SpotRoll = SpotRoll.ATTACK
    """The roll that it changes. Only a machine evades. `counter` is fire that a standing order returns."""
    target: Id | None = None
    """The id of the one target that it is for. By default, it is for them all."""
    own_doing: bool = False
    """Whether the target has lowered its own evasion, so that aiming at it costs half."""


SpotModifiers = Annotated[tuple[SpotModifier, ...], Meta(max_length=8)]
