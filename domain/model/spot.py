"""A modifier that a referee adds on the spot, to one attack or evasion."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from domain.model.vocabulary import Id, Written

SpotName = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"^(?=.*\S)[^\x00-\x1f\x7f]*$(?!\n)")]


class SpotRoll(StrEnum):
    ATTACK = auto()
    EVASION = auto()


class SpotModifier(Written, frozen=True):
    """`value` is added to the number that the `roll` needs: against one `target`, or else against all."""

    name: SpotName
    value: Annotated[int, Meta(ge=-20, le=20)]
    roll: SpotRoll = SpotRoll.ATTACK
    target: Id | None = None
    own_doing: bool = False


SpotModifiers = Annotated[tuple[SpotModifier, ...], Meta(max_length=8)]
