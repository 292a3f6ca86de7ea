"""All that a picture shows, small enough to be sent to the process that draws it."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from domain.model.events import combat, movement
from domain.model.setup.house import House
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import BoardSize
from domain.model.setup.terrain import Terrain
from domain.model.state import Match, Minefield
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import Place, Point, Side
from domain.text.narration import Language, terms
from server.matches.strength import Health, health_of, strength_of
from server.matches.visibility import View
from server.previews.moments import Moment, moment_at

# The fonts that ship have no Japanese.
WORDS = terms(Language.EN)


class Marker(Struct, frozen=True):
    """`path` is where it has just come from, and by way of."""

    id: str
    side: Side
    number: int
    place: Place
    health: Health
    out: bool
    path: tuple[Point, ...]


class SideScore(Struct, frozen=True):
    strength: Health
    kills: int


class Scene(Struct, frozen=True, kw_only=True):
    """`shots` are pairs of an attacker's id and a target's. `damage` is by id, and is None for a miss."""

    board: BoardKind
    size: BoardSize | Literal["tape"]
    terrain: Terrain | None
    house: House
    carriers: list[Carrier]
    markers: list[Marker]
    minefields: tuple[Minefield, ...]
    shots: list[tuple[str, str]]
    damage: dict[str, int | None]
    scores: dict[Side, SideScore]
    headline: str
    subline: str
    is_over: bool


def scene_at(view: View, seq: int) -> Scene:
    moment = moment_at(view, seq)
    match, game = moment.after, moment.after.game
    headline, subline = _lines(match)
    return Scene(
        board=match.setup.board_kind,
        size=match.setup.board,
        terrain=match.setup.terrain,
        house=match.setup.house,
        carriers=list(game.carriers.values()),
        markers=[_marker(unit, moment) for unit in game.units.values()],
        minefields=game.minefields,
        shots=_shots(moment),
        damage=_damage(moment),
        scores={side: SideScore(strength_of(match, side), match.kills[side]) for side in Side},
        headline=headline,
        subline=subline,
        is_over=game.result is not None,
    )


def _lines(match: Match) -> tuple[str, str]:
    game = match.game
    if result := game.result:
        verdict = WORDS.say("result.win" if result.winner else "result.draw", {"winner": result.winner})
        return verdict, WORDS.turn(game.turn)
    if game.phase is None:
        return WORDS.say("preview.versus"), WORDS.of(match.setup.scenario)
    return WORDS.turn(game.turn), WORDS.phase(game.phase.side, game.phase.kind)


def _marker(unit: Unit, moment: Moment) -> Marker:
    was = moment.before.game.units.get(unit.id, unit).at
    moves = (each.event for each in moment.events if isinstance(each.event, movement.UnitMoved))
    via = [point for move in moves if move.unit == unit.id for point in move.path]
    path = (was, *via) if was and was != unit.at else ()
    number = moment.after.game.numbers[unit.side].index(unit.id) + 1
    return Marker(unit.id, unit.side, number, unit.place, health_of(unit), unit.out, path)


def _shots(moment: Moment) -> list[tuple[str, str]]:
    shots: list[tuple[str, str]] = []
    for recorded in moment.events:
        match recorded.event:
            case combat.AttackMade() | combat.AbilityUsed() as used:
                shots += [(used.unit, target) for target in used.targets]
            # After a reaction, a shot lands in a later commit than the one that fired it.
            case combat.MissilesFired() | combat.AttackHit() | combat.AttackMissed() as shot if shot.target:
                shots.append((shot.unit, shot.target))
    return [(attacker, target) for attacker, target in dict.fromkeys(shots) if attacker != target]


def _damage(moment: Moment) -> dict[str, int | None]:
    missed: dict[str, int | None] = {}
    taken = Counter[str]()
    for recorded in moment.events:
        match recorded.event:
            case combat.AttackMissed(unit=unit, target=target):
                aimed_at = [target] if target else [to for by, to in _shots(moment) if by == unit]
                missed |= dict.fromkeys(aimed_at)
            case combat.UnitDamaged() | combat.ArmorDamaged() | combat.WeaponDamaged() as harm:
                taken[harm.unit] += harm.damage
            case combat.DamageStopped(unit=unit):
                taken[unit] += 0
            case combat.CarrierDamaged(side=side, damage=damage):
                taken[side.carrier_id] += damage
    return missed | dict(taken)
