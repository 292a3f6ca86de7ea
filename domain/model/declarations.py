"""Everything that a player, or a referee on their behalf, can declare."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from domain.model.facts import Facts
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Effects
from domain.model.spot import SpotModifiers
from domain.model.vocabulary import (
    TORSO,
    Count,
    Face,
    Facing,
    Id,
    Label,
    Length,
    Level,
    PartId,
    Point,
    Side,
    StandingOrder,
    Written,
    settle_part,
)

MOST_FACES: Final = 1000

Degrees = Annotated[int, Meta(ge=-360, le=360)]
Nonce = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,128}$(?!\n)")]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]


class Spoken(Written, frozen=True, kw_only=True, tag_field="type"):
    """What any declaration may bring: real dice, the tape's facts, and a referee's waivers."""

    dice: Annotated[tuple[Face, ...], Meta(max_length=MOST_FACES)] = ()
    facts: Facts | None = None
    waive: Annotated[tuple[Rule, ...], Meta(max_length=20)] = ()


class ForUnit(Spoken, frozen=True):
    unit: Id


class ForSide(Spoken, frozen=True, kw_only=True):
    """`side` may be left out where the author or the phase tells it."""

    side: Side | None = None


class Ready(ForSide, frozen=True, tag="ready"):
    """Server dice need a `nonce`. Joint dice need `next`: the SHA-256 of the captain's first share."""

    nonce: Nonce | None = None
    commitment: Digest | None = None
    next: Digest | None = None

    def __post_init__(self) -> None:
        if self.nonce is None and self.next is None:
            raise ValueError("Object missing required field `nonce`")


class Share(Spoken, frozen=True, tag="share"):
    """A captain's part of a joint roll, and the SHA-256 of their `next` one."""

    share: Digest
    next: Digest


class RollFirst(Spoken, frozen=True, tag="roll_first"):
    """With real or joint dice, roll for who goes first."""


class Done(Spoken, frozen=True, tag="done"):
    player: Id | None = None


class EndPhase(ForSide, frozen=True, tag="end_phase"):
    pass


class Concede(ForSide, frozen=True, tag="concede"):
    pass


class Claim(ForSide, frozen=True, tag="claim"):
    """`side` takes the match, as the other has missed its deadline."""


class Move(ForUnit, frozen=True, tag="move"):
    """`level` is where it ends. `via` is for a move that takes off and lands, or dives and surfaces."""

    path: Annotated[tuple[Point, ...], Meta(max_length=120)] = ()
    facing: Facing | None = None
    level: Level | None = None
    via: Literal["air", "underwater"] | None = None
    boost: bool = False


class Leg(Written, frozen=True):
    """Exactly one of the three."""

    ahead: Length | None = None
    astern: Length | None = None
    pivot: Degrees | None = None


class Sail(ForSide, frozen=True, tag="sail"):
    legs: Annotated[tuple[Leg, ...], Meta(max_length=12)] = ()


class AimCatapult(ForSide, frozen=True, tag="aim_catapult"):
    angle: Degrees


class AutoLand(ForUnit, frozen=True, tag="auto_land"):
    at: Point | None = None


class Aim(Written, frozen=True):
    """Exactly one of the two."""

    part: PartId | None = None
    weapon: Id | None = None


class Modifiable(ForUnit, frozen=True, kw_only=True):
    """It may roll to hit, and so a referee may add `modifiers` to it."""

    modifiers: SpotModifiers = ()


class Aimed(Modifiable, frozen=True, kw_only=True):
    """At a `target`, at several `targets` (a spray, Wide View), or at a point (an area, a mine)."""

    target: Id | None = None
    targets: Annotated[tuple[Id, ...], Meta(max_length=9)] = ()
    at: Point | None = None

    @property
    def named_targets(self) -> tuple[str, ...]:
        return self.targets if self.target is None else (self.target, *self.targets)


class Attack(Aimed, frozen=True, tag="attack"):
    weapon: Id
    aim: Aim | None = None
    wide_view: bool = False


class Use(Aimed, frozen=True, tag="use"):
    ability: Id


class FireMissile(Modifiable, frozen=True, tag="fire_missile"):
    count: Annotated[int, Meta(ge=1, le=2)] = 1
    target: Id | None = None


class Resupply(ForUnit, frozen=True, tag="resupply"):
    pass


class HandOver(ForUnit, frozen=True, tag="hand_over"):
    weapon: Id
    to: Id


class Purge(ForUnit, frozen=True, tag="purge"):
    gear: Id


class Rally(ForUnit, frozen=True, tag="rally"):
    pass


class Substitute(ForUnit, frozen=True, tag="substitute"):
    pass


class Counter(Modifiable, frozen=True, tag="counter"):
    """With no `weapon`, the first counter weapon that reaches."""

    weapon: Id | None = None


class Decline(ForSide, frozen=True, tag="decline"):
    """With no `unit`, for every waiting unit that the author may speak for."""

    unit: Id | None = None


class SetOrder(ForUnit, frozen=True, tag="standing_order"):
    order: StandingOrder


class Award(Written, frozen=True):
    """What an adjudicated action does to one target. `rolled` damage is the sum of the action's dice."""

    target: Id
    damage: Count | Literal["rolled"] = 0
    part: PartId = TORSO
    effects: Effects = ()

    def __post_init__(self) -> None:
        settle_part(self, self.part)


class Adjudicate(ForUnit, frozen=True, tag="adjudicate"):
    """A referee's ruling on something that no rule covers. `rolls` is how many dice it takes itself."""

    label: Label
    rolls: Annotated[int, Meta(ge=0, le=20)] | None = None
    effects: Annotated[tuple[Award, ...], Meta(max_length=30)] = ()
    sp: Count = 0
    takes_action: bool = True


Declaration: TypeAlias = (
    RollFirst
    | Ready
    | Share
    | Done
    | EndPhase
    | Concede
    | Claim
    | Move
    | Sail
    | AimCatapult
    | AutoLand
    | Attack
    | Use
    | FireMissile
    | Resupply
    | HandOver
    | Purge
    | Rally
    | Substitute
    | Counter
    | Decline
    | SetOrder
    | Adjudicate
)
