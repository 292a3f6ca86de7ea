"""A match's events, and its rolls, as rows. The fields are the columns."""

from collections.abc import Iterator

from msgspec import Struct

from domain.audit.minefields import minefield_rolls
from domain.audit.shots import ENTRY_STARTS, MISSILE, Damage, Harm, is_missile_roll, victim_of
from domain.model.corrections import AddUnit
from domain.model.declarations import Aimed, Counter, FireMissile
from domain.model.events import combat
from domain.model.events.base import Event
from domain.model.events.match import Corrected, Declared, DiceRolled, Redeclared
from domain.model.events.movement import UnitJoined
from domain.model.state import Game
from domain.model.vocabulary import Side
from domain.projection import apply, begin
from domain.record.lines import Recorded
from domain.text.narration import Narrator
from server.exports.gear_types import gear_types
from server.exports.histories import MatchHistory

_STRIKES = (combat.AttackMade, combat.AbilityUsed)
_FOLLOW_A_STRIKE = (DiceRolled, combat.AttackHit, combat.AttackMissed)
_CARRIERS = {side.carrier_id: side for side in Side}


class EventRow(Struct, kw_only=True, gc=False):
    match: str
    seq: int
    at: str
    turn: int
    phase: str | None
    phase_side: str | None
    author: str
    type: str
    declaration: str | None
    side: str | None
    unit: str | None
    unit_name: str | None
    target: str | None
    target_name: str | None
    gear: str | None
    rule: str | None
    faces: str | None
    target_number: int | None
    success: bool | None
    damage: int | None
    voided: bool
    narration: str
    gear_type: str | None = None


class RollRow(Struct, kw_only=True, gc=False):
    match: str
    seq: int
    turn: int
    side: str
    unit: str | None
    unit_name: str | None
    gear: str | None
    rule: str
    dice: int
    faces: str | None
    total: int
    target_number: int | None
    modifiers: str | None
    success: bool | None
    voided: bool
    gear_type: str | None


class _Cast(Struct, frozen=True, gc=False):
    """Who acts in an event, on whom, and with what."""

    unit: str | None = None
    targets: tuple[str, ...] = ()
    gear: str | None = None


def event_rows(history: MatchHistory, narrator: Narrator) -> list[EventRow]:
    match, strike, rows = None, _Cast(), list[EventRow]()
    mines, type_of = minefield_rolls(history.events), gear_types(history.match)
    for recorded in history.events:
        match, event = apply(match, recorded) if match else begin(recorded), recorded.event
        if isinstance(event, ENTRY_STARTS):
            strike = _Cast()
        cast = _cast_of(event, strike)
        if isinstance(event, _STRIKES):
            strike = cast
        elif isinstance(event, DiceRolled) and is_missile_roll(event):
            # A missile that waited for an answer is rolled in a later entry than the one that fired it.
            strike = cast = _Cast(event.unit, (event.side.enemy.carrier_id,), MISSILE)
        elif recorded.seq in mines:
            strike, cast = _Cast(gear=mines[recorded.seq]), _Cast(cast.unit, gear=mines[recorded.seq])
        rows.append(_event_row(match.id, recorded, match.game, cast, narrator))
        if isinstance(event, combat.AttackMade) and match.entry and isinstance(match.entry.act, Counter):
            rows[match.entry.seq - 1].gear = event.weapon  # Its declaration may leave that to the rules.
    for row in rows:
        row.gear_type = row.gear and type_of(row.gear)
    return rows


def roll_rows(history: MatchHistory, narrator: Narrator, events: list[EventRow]) -> Iterator[RollRow]:
    for recorded, row in zip(history.events, events, strict=True):
        if isinstance(roll := recorded.event, DiceRolled):
            yield RollRow(
                match=row.match,
                seq=row.seq,
                turn=row.turn,
                side=roll.side,
                unit=row.unit,
                unit_name=row.unit_name,
                gear=row.gear,
                rule=roll.rule,
                dice=len(roll.faces),
                faces=row.faces,
                total=sum(roll.faces),
                target_number=roll.target,
                modifiers=narrator.modifiers(roll.modifiers) or None,
                success=roll.success,
                voided=row.voided,
                gear_type=row.gear_type,
            )


def _event_row(match_id: str, recorded: Recorded, game: Game, cast: _Cast, narrator: Narrator) -> EventRow:
    event, line, names = recorded.event, narrator.line(recorded), narrator.names
    roll = event if isinstance(event, DiceRolled) else None
    declared = event.declaration if isinstance(event, Declared | Redeclared) else None
    return EventRow(
        match=match_id,
        seq=recorded.seq,
        at=recorded.at,
        turn=game.turn,
        phase=game.phase.kind if game.phase else None,
        phase_side=game.phase.side if game.phase else None,
        author=recorded.by,
        type=recorded.type,
        declaration=str(declared.__struct_config__.tag) if declared else None,
        side=_side_of(recorded, cast, game),
        unit=cast.unit,
        unit_name=names.unit(cast.unit) if cast.unit else None,
        target=" ".join(cast.targets) or None,
        target_name=narrator.terms.listed(map(names.unit, cast.targets)) if cast.targets else None,
        gear=cast.gear,
        rule=line.rule,
        faces=" ".join(map(str, roll.faces)) if roll else None,
        target_number=roll.target if roll else None,
        success=roll.success if roll else None,
        damage=event.damage if isinstance(event, Damage) else None,
        voided=line.voided,
        narration=line.text,
    )


def _cast_of(event: Event, strike: _Cast) -> _Cast:
    """Harm is turned round, so that `unit` is always the doer. `strike` is the attack being resolved."""
    if isinstance(event, Harm):
        return _Cast(event.source, (victim_of(event),), strike.gear if event.source == strike.unit else None)
    subject = _subject_of(event)
    if isinstance(subject, AddUnit | UnitJoined):
        return _Cast(subject.unit.id if isinstance(subject, AddUnit) else subject.profile.id)
    unit = getattr(subject, "unit", None)
    if isinstance(subject, Aimed):
        targets = subject.named_targets
    else:
        target = getattr(subject, "target", None)
        targets = (target,) if isinstance(target, str) else getattr(subject, "targets", ())
    if isinstance(event, _FOLLOW_A_STRIKE) and unit == strike.unit:
        return _Cast(unit, targets or strike.targets, strike.gear)
    if isinstance(subject, FireMissile | combat.MissilesFired):
        return _Cast(unit, targets, MISSILE)
    gear = (getattr(subject, field, None) for field in ("weapon", "ability", "gear"))
    return _Cast(unit, targets, next(filter(None, gear), None))


def _side_of(recorded: Recorded, cast: _Cast, game: Game) -> Side | None:
    event = recorded.event
    if cast.unit in game.units:
        return game.units[cast.unit].side
    if isinstance(event, Damage):
        return _CARRIERS.get(cast.unit or "")
    if isinstance(event, Declared) and recorded.by in game.players:
        return game.players[recorded.by].side
    return getattr(_subject_of(event), "side", None)


def _subject_of(event: Event) -> object:
    """What was entered, if the event only carries that."""
    if isinstance(event, Corrected):
        return event.correction
    return event.declaration if isinstance(event, Declared | Redeclared) else event
