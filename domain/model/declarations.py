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
    """With real dice, the faces in the order that they were rolled."""
    facts: Facts | None = None
    """On the tape board, what the tape measure showed."""
    waive: Annotated[tuple[Rule, ...], Meta(max_length=20)] = ()
    """Referees only: the ids of the rules to set aside for this declaration."""


class ForUnit(Spoken, frozen=True):
    unit: Id
    """The id of the unit that acts."""


class ForSide(Spoken, frozen=True, kw_only=True):
    side: Side | None = None
    """The side that it is for. It may be left out where the author or the phase tells it."""


class Ready(ForSide, frozen=True, tag="ready"):
    """A side answers the server's commitment to its dice."""

    nonce: Nonce | None = None
    """Needed with server dice: 16 to 128 random lower-case hex digits."""
    commitment: Digest | None = None
    """The commitment that is being answered. If another has replaced it, this is refused."""
    next: Digest | None = None
    """Needed with joint dice: the SHA-256 of the 32 bytes of the captain's first share, in hex."""

    def __post_init__(self) -> None:
        if self.nonce is None and self.next is None:
            raise ValueError("Object missing required field `nonce`")


class Share(Spoken, frozen=True, tag="share"):
    """With joint dice, a captain's part of the roll that is waiting."""

    share: Digest
    """The 32 secret bytes whose hash was this side's last `next`, in lower-case hex."""
    next: Digest
    """The SHA-256 of the 32 bytes of the captain's next share, in lower-case hex."""


class RollFirst(Spoken, frozen=True, tag="roll_first"):
    """With real or joint dice, roll for who goes first."""


class Done(Spoken, frozen=True, tag="done"):
    """One player has finished the phase."""

    player: Id | None = None
    """The id of that player, if it isn't the author."""


class EndPhase(ForSide, frozen=True, tag="end_phase"):
    """The captain or a referee ends the phase for the whole side."""


class Concede(ForSide, frozen=True, tag="concede"):
    """`side` gives up the match."""


class Claim(ForSide, frozen=True, tag="claim"):
    """`side` takes the match, as the other has missed its deadline."""


class Move(ForUnit, frozen=True, tag="move"):
    """A unit moves, turns or changes its level."""

    path: Annotated[tuple[Point, ...], Meta(max_length=120)] = ()
    """Each hex entered, in axial coordinates, or the end of each straight leg, in millimetres."""
    facing: Facing | None = None
    """The way that it ends up facing, in degrees counter-clockwise from +x."""
    level: Level | None = None
    """The level that it ends at."""
    via: Literal["air", "underwater"] | None = None
    """The level on the way, for a move that takes off and lands, or dives and surfaces."""
    boost: bool = False
    """Whether it uses its booster to go further."""


class Leg(Written, frozen=True):
    """One part of a carrier's course. It has exactly one of the three fields."""

    ahead: Length | None = None
    """Millimetres to go forwards, or hexes where the scenario has them."""
    astern: Length | None = None
    """Millimetres to go backwards, or hexes where the scenario has them."""
    pivot: Degrees | None = None
    """Degrees to turn on the spot, counter-clockwise. On hexes, a multiple of 60."""


class Sail(ForSide, frozen=True, tag="sail"):
    """A side moves its carrier."""

    legs: Annotated[tuple[Leg, ...], Meta(max_length=12)] = ()
    """Its course, in order."""


class AimCatapult(ForSide, frozen=True, tag="aim_catapult"):
    """A side aims its catapult, which launches as the movement phase ends."""

    angle: Degrees
    """Degrees counter-clockwise from dead ahead, from -45 to 45."""


class AutoLand(ForUnit, frozen=True, tag="auto_land"):
    """A flyer is brought down on a deck."""

    at: Point | None = None
    """The spot on deck: `[x, y]` on the board in millimetres, or axial on hexes. The tape has none."""


class Aim(Written, frozen=True):
    """What an attack is aimed at. It has exactly one of the two fields."""

    part: PartId | None = None
    """The id of a part of the target's body."""
    weapon: Id | None = None
    """The id of one of the target's weapons."""


class Modifiable(ForUnit, frozen=True, kw_only=True):
    """It may roll to hit."""

    modifiers: SpotModifiers = ()
    """Referees only: named modifiers to this attack, or to its evasion."""


class Aimed(Modifiable, frozen=True, kw_only=True):
    """It is aimed in one of three ways."""

    target: Id | None = None
    """The id of its one target: a unit, `red-carrier` or `blue-carrier`."""
    targets: Annotated[tuple[Id, ...], Meta(max_length=9)] = ()
    """The ids of several targets, for a spray or Wide View."""
    at: Point | None = None
    """For an area or a mine, the point: `[x, y]` in millimetres, or axial on hexes."""

    @property
    def named_targets(self) -> tuple[str, ...]:
        return self.targets if self.target is None else (self.target, *self.targets)


class Attack(Aimed, frozen=True, tag="attack"):
    """A unit attacks with a weapon."""

    weapon: Id
    """The id of one of its weapons. Every unit has `unarmed`."""
    aim: Aim | None = None
    """In opposed combat, the part or the weapon to aim at."""
    wide_view: bool = False
    """Whether it spends SP on Wide View, to attack all of the `targets`."""


class Use(Aimed, frozen=True, tag="use"):
    """A unit uses an ability. An aid with no target is used on the unit itself."""

    ability: Id
    """The id of one of its abilities."""


class FireMissile(Modifiable, frozen=True, tag="fire_missile"):
    """A unit fires an anti-ship missile."""

    count: Annotated[int, Meta(ge=1, le=2)] = 1
    """The missiles to fire: 2 is a Double Missile salvo."""
    target: Id | None = None
    """The id of the enemy's carrier, which is also the default."""


class Resupply(ForUnit, frozen=True, tag="resupply"):
    """A unit on its own deck starts to resupply."""


class HandOver(ForUnit, frozen=True, tag="hand_over"):
    """A unit gives a weapon to a friend."""

    weapon: Id
    """The id of the weapon."""
    to: Id
    """The id of the unit that receives it."""


class Purge(ForUnit, frozen=True, tag="purge"):
    """A unit drops some gear. It doesn't take the action."""

    gear: Id
    """The id of a weapon, or of an ability that is gear."""


class Rally(ForUnit, frozen=True, tag="rally"):
    """A demoralised unit tries to rally. It doesn't take the action."""


class Substitute(ForUnit, frozen=True, tag="substitute"):
    """A reaction: a unit takes a missile in its carrier's place."""


class Counter(Modifiable, frozen=True, tag="counter"):
    """A reaction: a unit returns fire."""

    weapon: Id | None = None
    """The id of the weapon. By default, the first counter weapon that reaches."""


class Decline(ForSide, frozen=True, tag="decline"):
    """A reaction is passed up."""

    unit: Id | None = None
    """The id of the unit. By default, every waiting unit that the author may speak for."""


class SetOrder(ForUnit, frozen=True, tag="standing_order"):
    """A unit's standing order is changed, at any moment."""

    order: StandingOrder
    """Whether it reacts `always` or `never`, or waits to `ask` its player."""


class Award(Written, frozen=True):
    """What an adjudicated action does to one target."""

    target: Id
    """The id of a unit, `red-carrier` or `blue-carrier`."""
    damage: Count | Literal["rolled"] = 0
    """Points of damage before defences, or `rolled` for the sum of the action's dice."""
    part: PartId = TORSO
    """In opposed combat, the id of the part that the damage lands on."""
    effects: Effects = ()
    """What it does besides damage."""

    def __post_init__(self) -> None:
        settle_part(self, self.part)


class Adjudicate(ForUnit, frozen=True, tag="adjudicate"):
    """A referee's ruling on an action that no rule covers."""

    label: Label
    """What the action is called in the log."""
    rolls: Annotated[int, Meta(ge=0, le=20)] | None = None
    """How many dice the action itself rolls. By default, all of `dice`."""
    effects: Annotated[tuple[Award, ...], Meta(max_length=30)] = ()
    """What it does to each target."""
    sp: Count = 0
    """The SP that the unit spends."""
    takes_action: bool = True
    """Whether it uses up the unit's action."""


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
