"""The answers that advice gives."""

from fractions import Fraction

from msgspec import Struct

from domain.model.declarations import Aim, Declaration, Leg
from domain.model.rolls import Roll
from domain.model.vocabulary import Place, Point

Polygon = tuple[Point, ...]


class Advised(Struct, frozen=True, omit_defaults=True):
    pass


class Chance(Advised, frozen=True):
    """An exact fraction, in its lowest terms."""

    numerator: int
    denominator: int

    @classmethod
    def of(cls, fraction: Fraction) -> "Chance":
        return cls(fraction.numerator, fraction.denominator)


class Victim(Advised, frozen=True):
    """`chance` is that of a hit, over the attack roll and any `evasion` together."""

    target: str
    chance: Chance
    evasion: Roll | None = None


class CheckOdds(Advised, frozen=True):
    """A roll against a target number, and the chance that it succeeds."""

    roll: Roll
    chance: Chance
    victims: tuple[Victim, ...] = ()


class AimOdds(Advised, frozen=True):
    """With this aim the attack roll needs `target`, and `chance` is that of a hit."""

    aim: Aim
    target: int
    chance: Chance


class MoveForecast(Advised, frozen=True):
    """Where a move ends if no roll stops it. `cost` and `allowance` are millimetres, at 150 a step or hex."""

    to: Place
    path: tuple[Point, ...]
    steps: int
    cost: int
    allowance: int
    engaged: bool
    minefields: int


class SailForecast(Advised, frozen=True):
    at: Point | None
    facing: int
    cost: int
    allowance: int
    minefields: int


class Hex(Advised, frozen=True):
    """A hex that can be chosen and, for a move, a cheapest path to it."""

    at: Point
    path: tuple[Point, ...] | None = None


class Ground(Advised, frozen=True):
    """The `hexes` that can be chosen or, on the table, the points in an outline and in no hole."""

    hexes: tuple[Hex, ...] = ()
    outlines: tuple[Polygon, ...] = ()
    holes: tuple[Polygon, ...] = ()


class SailingCourse(Advised, frozen=True):
    """One way to sail, and where it takes the carrier. Its last leg may be shortened."""

    legs: tuple[Leg, ...]
    at: Point
    facing: int


class TargetChoice(Advised, frozen=True):
    """What `targets` may hold."""

    among: tuple[str, ...]
    fewest: int
    most: int
    repeats: bool


class Option(Advised, frozen=True):
    """A declaration that the rules accept, and those of its fields that its author may `vary`."""

    declaration: Declaration
    vary: tuple[str, ...] = ()
    text: str = ""
    rolls: bool = False
    needs_referee: bool = False
    checks: tuple[CheckOdds, ...] = ()
    aims: tuple[AimOdds, ...] = ()
    choose: TargetChoice | None = None
    ground: Ground | None = None
    courses: tuple[SailingCourse, ...] = ()
    angles: tuple[int, int] | None = None
    facts: tuple[str, ...] = ()
    most_steps: int | None = None
    catapult: Point | None = None
