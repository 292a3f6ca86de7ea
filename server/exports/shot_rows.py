"""Each attack on each target, as a row. The fields are the columns."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from domain.audit.shots import ShotResult, shots_of
from domain.text.narration import Narrator
from server.exports.gear_types import gear_types
from server.exports.histories import MatchHistory
from server.exports.pieces import model_of

# Enough to tell apart the 1,296 ways that two rolls of two dice can fall.
_CHANCE_PLACES: Final = 6


class ShotRow(Struct, kw_only=True, gc=False):
    match: str
    seq: int
    turn: int
    kind: str
    side: str
    attacker: str
    attacker_name: str
    attacker_model: str | None
    target_side: str | None
    target: str | None
    target_name: str | None
    target_model: str | None
    gear: str | None
    gear_type: str | None
    range_mm: int | None
    chance: float | None
    result: str
    hit: bool | None
    damage: int
    knocked_out: bool
    sank: bool


def shot_rows(history: MatchHistory, narrator: Narrator) -> Iterator[ShotRow]:
    names, type_of = narrator.names, gear_types(history.match)
    for shot in shots_of(history.match, history.events):
        attacker, target = shot.attacker, shot.target
        yield ShotRow(
            match=history.match.id,
            seq=shot.seq,
            turn=shot.turn,
            kind=shot.kind,
            side=attacker.side,
            attacker=attacker.id,
            attacker_name=names.unit(attacker.id),
            attacker_model=model_of(attacker),
            target_side=target.side if target else None,
            target=target.id if target else None,
            target_name=names.unit(target.id) if target else None,
            target_model=model_of(target),
            gear=shot.gear,
            gear_type=shot.gear and type_of(shot.gear),
            range_mm=shot.range_mm,
            chance=None if shot.chance is None else round(float(shot.chance), _CHANCE_PLACES),
            result=shot.result,
            hit=None if shot.result is ShotResult.NO_ROLL else shot.result is ShotResult.HIT,
            damage=shot.damage,
            knocked_out=shot.knocked_out,
            sank=shot.sank,
        )
