"""The match in a minute: each side's score, shooting, best unit and luck, and the key moments."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from domain.audit.luck import Luck, luck_of
from domain.audit.moments import Moment, Toll, moments_of, toll_of
from domain.audit.shots import ShotResult, ShotTaken, shots_of
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.record.lines import Recorded


class BestUnit(Struct, frozen=True):
    unit: str
    toll: Toll


class SideSummary(Struct, frozen=True):
    """`shots` are those that were rolled for at an enemy, one for each target."""

    side: Side
    carrier_hp: int | None
    kills: int
    shots: int
    hits: int
    best: BestUnit | None
    luck: Luck


class Summary(Struct, frozen=True):
    sides: list[SideSummary]
    moments: list[Moment]


def summary_of(match: Match, record: Sequence[Recorded]) -> Summary:
    shots = shots_of(match, record)
    sides = [
        _side_summary(match, [shot for shot in shots if shot.attacker.side is luck.side], luck)
        for luck in luck_of(match, record)
    ]
    return Summary(sides, moments_of(match, record, shots))


def _side_summary(match: Match, shots: list[ShotTaken], luck: Luck) -> SideSummary:
    side = luck.side
    carrier = match.game.carriers.get(side)
    rolled = [s for s in shots if s.chance is not None and s.target and s.target.side is not side]
    return SideSummary(
        side=side,
        carrier_hp=carrier.hp if carrier else None,
        kills=match.kills[side],
        shots=len(rolled),
        hits=sum(shot.result is ShotResult.HIT for shot in rolled),
        best=_best_unit(match, shots),
        luck=luck,
    )


def _best_unit(match: Match, shots: list[ShotTaken]) -> BestUnit | None:
    """Of equals, the one that attacked first."""
    by_unit = defaultdict[str, list[ShotTaken]](list)
    for shot in shots:
        by_unit[shot.attacker.id].append(shot)
    units = [BestUnit(unit, toll_of(match, its)) for unit, its in by_unit.items()]
    return max((unit for unit in units if any(unit.toll)), key=lambda unit: unit.toll, default=None)
