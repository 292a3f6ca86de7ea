"""Every attack that stands in a match, on each of its targets: its exact odds, and what came of it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from itertools import pairwise
from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.model.declarations import Declaration, FireMissile, Modifiable
from domain.model.events import combat
from domain.model.events.base import Event, Opening
from domain.model.events.match import Corrected, DiceRolled, Redeclared
from domain.model.rule_ids import Rule
from domain.model.setup.gear import Strike
from domain.model.setup.scenario import BoardKind
from domain.model.state import Entry, Match
from domain.model.units import Carrier, Target, Unit
from domain.model.versions import NEWEST, VERSIONS
from domain.model.vocabulary import SYSTEM
from domain.projection import advance, begin
from domain.projection.voided import is_voided, voided_spans
from domain.record.lines import Recorded
from domain.rules.board.choice import board_of
from domain.rules.board.questions import Mark, id_of
from domain.rules.board.statement import Statement
from domain.rules.combat.choice import model_of
from domain.rules.combat.shot import Shot
from domain.rules.play import Play

MISSILE: Final = "anti_ship_missile"
"""The missile is in no catalogue, so this stands for its id."""

Damage: TypeAlias = combat.UnitDamaged | combat.ArmorDamaged | combat.WeaponDamaged | combat.CarrierDamaged
Harm: TypeAlias = Damage | combat.UnitKnockedOut

ENTRY_STARTS: Final = (Opening, Redeclared, Corrected)
_ATTACK_STARTS: Final = (combat.AttackMade, combat.AbilityUsed, combat.Adjudicated)


class ShotKind(StrEnum):
    ATTACK = auto()
    COUNTER = auto()
    ABILITY = auto()
    MISSILE = auto()
    ADJUDICATED = auto()


class ShotResult(StrEnum):
    HIT = auto()
    MISSED = auto()
    EVADED = auto()
    NO_ROLL = auto()


class ShotTaken(Struct, frozen=True, kw_only=True):
    """An attack runs from `seq` to `last_seq`, in answer to the declaration at `declared`.

    `attacker` and `target` are as they stood before it. One that caught nobody has no `target`.
    `chance` is that of hitting, evasion and all, before any die was rolled.
    """

    seq: int
    last_seq: int
    declared: int
    turn: int
    kind: ShotKind
    attacker: Unit
    target: Target | None
    gear: str | None
    range_mm: int | None
    chance: Fraction | None
    result: ShotResult
    damage: int
    knocked_out: bool
    sank: bool


def shots_of(match: Match, record: Sequence[Recorded]) -> list[ShotTaken]:
    """Voided play is left out. So is a minefield's damage, which the record credits to nobody."""
    spans, before, shots = voided_spans(match.ledger), begin(record[0]), list[ShotTaken]()
    starts = [
        index
        for index, recorded in enumerate(record)
        if _starts_an_attack(recorded.event) or isinstance(recorded.event, ENTRY_STARTS)
    ]
    runs = (record[start:end] for start, end in pairwise([*starts, len(record)]))
    for lead_up, run in pairwise(runs):
        if _starts_an_attack(run[0].event) and not is_voided(run[0], spans):
            before = advance(before, record[before.seq : run[0].seq - 1])
            shots += _Attack(before, run).shots(lead_up)
    return shots


def is_missile_roll(event: Event) -> bool:
    return isinstance(event, DiceRolled) and event.rule is Rule.MISSILE_ROLL


def victim_of(harm: Harm) -> str:
    return harm.side.carrier_id if isinstance(harm, combat.CarrierDamaged) else harm.unit


def trial_of(match: Match, entry: Entry | None) -> Play:
    """For asking the rules about this moment, with the facts and waivers that an entry stated."""
    if match.rules not in VERSIONS:  # Such a record is shown as the newest version would be.
        match = replace(match, rules=NEWEST)
    play = Play(match, SYSTEM, match.at, None)
    if entry is not None and isinstance(entry.act, Declaration):
        play.take_up(entry.act, entry.author)
    return play


def _starts_an_attack(event: Event) -> bool:
    return isinstance(event, _ATTACK_STARTS) or is_missile_roll(event)


class _Attack:
    """The events of one attack, and the match just before them."""

    def __init__(self, match: Match, run: Sequence[Recorded]) -> None:
        self._match, self._run = match, run
        self._events = [recorded.event for recorded in run]
        self._harms = [event for event in self._events if isinstance(event, Harm)]
        self._play = trial_of(match, match.entry)

    def shots(self, lead_up: Sequence[Recorded]) -> Iterator[ShotTaken]:
        units = self._match.game.units
        match self._events[0]:
            case combat.AttackMade(unit=unit, weapon=weapon, rule=rule) as made:
                held = units[unit].weapons.get(weapon)
                kind = ShotKind.COUNTER if rule is Rule.RATING_COUNTER else ShotKind.ATTACK
                yield from self._strike(kind, made, weapon, held.sheet if held else self._play.house.unarmed)
            case combat.AbilityUsed(unit=unit, ability=ability) as used:
                if (strike := units[unit].abilities[ability].sheet.strike) is not None:
                    yield from self._strike(ShotKind.ABILITY, used, ability, strike)
            case combat.Adjudicated(unit=unit):
                for victim in dict.fromkeys(map(victim_of, self._harms)):
                    yield self._shot(ShotKind.ADJUDICATED, units[unit], self._play.target(victim))
            case DiceRolled(unit=str(unit), target=int(needed)):
                guards = (r.event.unit for r in lead_up if isinstance(r.event, combat.UnitSubstituted))
                yield self._missile(units[unit], next(guards, None), needed)

    def _strike(
        self, kind: ShotKind, made: combat.AttackMade | combat.AbilityUsed, gear: str, strike: Strike
    ) -> Iterator[ShotTaken]:
        play, model = self._play, model_of(self._play)
        attacker, victims = play.unit(made.unit), tuple([play.target(target) for target in made.targets])
        rolls = (e for e in self._events if isinstance(e, DiceRolled) and e.rule is model.attack_rule)
        needed = next((roll.target for roll in rolls), None)
        spots = play.declaration.modifiers if isinstance(play.declaration, Modifiable) else ()
        shot = Shot(attacker, strike, victims, victims, spots=spots)
        for victim in victims or [None]:
            chance = None
            if needed is not None and victim and not (strike.harmless and isinstance(victim, Carrier)):
                chance = model.odds(shot, needed, victim).chance
            range_mm = _range_mm(play, attacker, made.at if strike.aims_at_point else victim)
            yield self._shot(kind, attacker, victim, gear, range_mm, chance)

    def _missile(self, attacker: Unit, guard: str | None, needed: int) -> ShotTaken:
        """Its range is in the declaration that fired it, which may be some answers back."""
        carrier = self._match.game.carriers[attacker.side.enemy]
        fired = next(entry for entry in self._match.entries() if isinstance(entry.act, FireMissile))
        range_mm = _range_mm(trial_of(self._match, fired), attacker, carrier)
        target = self._play.target(guard or carrier.id)
        chance = Fraction(needed, 6)
        return self._shot(ShotKind.MISSILE, attacker, target, MISSILE, range_mm, chance)

    def _shot(
        self,
        kind: ShotKind,
        attacker: Unit,
        target: Target | None,
        gear: str | None = None,
        range_mm: int | None = None,
        chance: Fraction | None = None,
    ) -> ShotTaken:
        suffered = [harm for harm in self._harms if target and victim_of(harm) == target.id]
        damage = sum(harm.damage for harm in suffered if isinstance(harm, Damage))
        entry = self._match.entry
        assert entry is not None
        return ShotTaken(
            seq=self._run[0].seq,
            last_seq=self._run[-1].seq,
            declared=entry.seq,
            turn=self._match.game.turn,
            kind=kind,
            attacker=attacker,
            target=target,
            gear=gear,
            range_mm=range_mm,
            chance=chance,
            result=ShotResult.NO_ROLL if chance is None or target is None else self._result(target),
            damage=damage,
            knocked_out=any(isinstance(harm, combat.UnitKnockedOut) for harm in suffered),
            sank=isinstance(target, Carrier) and 0 < target.hp <= damage,
        )

    def _result(self, target: Target) -> ShotResult:
        for event in self._events:
            if isinstance(event, combat.AttackHit) and event.target == target.id:
                return ShotResult.HIT
            if isinstance(event, combat.AttackMissed) and event.target == target.id:
                return ShotResult.MISSED if event.rule is Rule.MISSILE_ROLL else ShotResult.EVADED
        return ShotResult.MISSED


def _range_mm(play: Play, attacker: Unit, mark: Mark) -> int | None:
    """On the tape board it is known only if it was stated, and not for those caught along a line."""
    if play.setup.board_kind is not BoardKind.TAPE:
        return board_of(play).distance(attacker, mark).millimetres
    stated, target = Statement.of(play), id_of(mark)
    return None if target in stated.facts.caught and target not in stated.named else stated.millimetres
