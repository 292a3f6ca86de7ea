"""A match's key moments, chosen by a fixed rule from the score and the exact odds. See docs/viewer.md."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from fractions import Fraction
from itertools import pairwise
from typing import Final, NamedTuple

from msgspec import Struct

from domain.audit.shots import ENTRY_STARTS, ShotResult, ShotTaken
from domain.model.events.match import MatchEnded
from domain.model.state import Match
from domain.model.units import Carrier, Unit
from domain.model.vocabulary import Side
from domain.projection import advance, begin
from domain.projection.voided import is_voided, voided_spans
from domain.record.lines import Recorded
from domain.rules.turn.victory import leader

MOST_MOMENTS: Final = 8
_EVEN: Final = Fraction(1, 2)


class MomentKind(StrEnum):
    """Why a moment was chosen, in order of precedence."""

    RESULT = auto()
    SINKING = auto()
    LEAD = auto()
    FIRST_KILL = auto()
    HEAVIEST_BLOW = auto()
    LONG_SHOT = auto()
    LIKELIEST_MISS = auto()
    BLOW = auto()


class Toll(NamedTuple):
    """What some shots cost the enemy. Tolls compare as victory is judged, and then by damage."""

    carrier_damage: int = 0
    kills: int = 0
    damage: int = 0

    @property
    def scores(self) -> bool:
        return bool(self.carrier_damage or self.kills)


class Passage(Struct, frozen=True):
    """A declaration or a ruling that stands, with its consequences, and the match on either side of it."""

    events: Sequence[Recorded]
    shots: Sequence[ShotTaken]
    before: Match
    after: Match


class Reason(Struct, frozen=True):
    """`side` is the one that it tells of, and `shot` the one that it was chosen for."""

    kind: MomentKind
    side: Side | None
    shot: ShotTaken | None = None


class Moment(Struct, frozen=True):
    passage: Passage
    reasons: list[Reason]


_Choice = tuple[Passage, Reason]


def moments_of(match: Match, record: Sequence[Recorded], shots: Sequence[ShotTaken]) -> list[Moment]:
    """In the order of play. A passage that is chosen for several reasons is one moment."""
    passages = list(_passages(match, record, shots))
    chosen: dict[int, Moment] = {}
    for passage, reason in (*_turning_points(match, passages), *_notable_shots(match, passages)):
        seq = passage.after.seq
        if seq not in chosen and len(chosen) < MOST_MOMENTS:
            chosen[seq] = Moment(passage, [reason])
        elif seq in chosen and reason.kind is not MomentKind.BLOW:
            chosen[seq].reasons.append(reason)
    return [chosen[seq] for seq in sorted(chosen)]


def toll_of(match: Match, shots: Iterable[ShotTaken]) -> Toll:
    """Friendly fire counts for nothing, and nor does damage beyond a carrier's last HP."""
    carrier_damage = kills = damage = 0
    for shot in shots:
        target = shot.target
        if isinstance(target, Carrier) and target.side is not shot.attacker.side:
            carrier_damage += min(shot.damage, target.hp)
        elif isinstance(target, Unit) and target.side is not shot.attacker.side:
            kills += shot.knocked_out and match.is_a_kill(target)
            damage += shot.damage
    return Toll(carrier_damage, kills, carrier_damage + damage)


def _passages(match: Match, record: Sequence[Recorded], shots: Sequence[ShotTaken]) -> Iterator[Passage]:
    """`before` is what the last passage that stands left, so a rewind changes nothing by itself."""
    spans, seqs = voided_spans(match.ledger), [shot.seq for shot in shots]
    starts = [index for index, recorded in enumerate(record) if isinstance(recorded.event, ENTRY_STARTS)]
    before = after = begin(record[0])
    for start, end in pairwise([*starts, len(record)]):
        after = advance(after, record[after.seq : end])
        if not any(after.seq in span for span in spans):
            events = [recorded for recorded in record[start:end] if not is_voided(recorded, spans)]
            yield Passage(events, shots[bisect_right(seqs, start) : bisect_right(seqs, end)], before, after)
            before = after


def _turning_points(match: Match, passages: list[Passage]) -> Iterator[_Choice]:
    """These go by the score, so a minefield or a referee's correction can make one."""
    if (result := match.game.result) is not None:
        endings = [p for p in passages if any(isinstance(r.event, MatchEnded) for r in p.events)]
        yield from ((passage, Reason(MomentKind.RESULT, result.winner)) for passage in endings[-1:])
    for side, carrier in match.game.carriers.items():
        if carrier.is_sunk:
            afloat = [p for p in passages if not p.before.game.carriers[side].is_sunk]
            yield from ((passage, Reason(MomentKind.SINKING, side.enemy)) for passage in afloat[-1:])
    if (ahead := _ahead(match)) is not None and ahead is leader(match):
        behind = (passage for passage in reversed(passages) if leader(passage.before) is not ahead)
        if (passage := next(behind, None)) is not None:
            yield passage, Reason(MomentKind.LEAD, ahead)
    for passage in passages:
        if killers := [side for side in Side if passage.after.kills[side] > passage.before.kills[side]]:
            yield passage, Reason(MomentKind.FIRST_KILL, killers[0] if len(killers) == 1 else None)
            break


def _notable_shots(match: Match, passages: list[Passage]) -> Iterator[_Choice]:
    """Of equals, the latest is chosen."""
    latest_first = [passage for passage in reversed(passages) if passage.shots]
    blows = _blows(match, latest_first)
    for side in Side:
        if heaviest := next((blow for blow in blows if blow[1].side is side), None):
            yield heaviest[0], Reason(MomentKind.HEAVIEST_BLOW, side, heaviest[1].shot)

    rolled = [(shot.chance, p, shot) for p in latest_first for shot in p.shots if shot.chance is not None]
    rolled.sort(key=lambda each: each[0])
    for chance, passage, shot in rolled:
        if chance < _EVEN and toll_of(match, [shot]).scores:
            yield passage, Reason(MomentKind.LONG_SHOT, shot.attacker.side, shot)
            break
    rolled.sort(key=lambda each: -each[0])
    for chance, passage, shot in rolled:
        if chance > _EVEN and _is_a_lost_chance(match, passage, shot):
            yield passage, Reason(MomentKind.LIKELIEST_MISS, shot.attacker.side, shot)
            break
    yield from (blow for blow in blows if _scored(match, blow[0], blow[1].side))


def _blows(match: Match, passages: list[Passage]) -> list[_Choice]:
    """All that one side did in one passage is a blow. The heaviest come first."""
    blows: list[tuple[Toll, _Choice]] = []
    for passage in passages:
        for side in Side:
            shots = [shot for shot in passage.shots if shot.attacker.side is side]
            if any(toll := toll_of(match, shots)):
                best = max(shots, key=lambda shot: toll_of(match, [shot]))
                blows.append((toll, (passage, Reason(MomentKind.BLOW, side, best))))
    return [choice for _, choice in sorted(blows, key=lambda blow: blow[0], reverse=True)]


def _scored(match: Match, passage: Passage, side: Side | None) -> bool:
    return toll_of(match, (shot for shot in passage.shots if shot.attacker.side is side)).scores


def _is_a_lost_chance(match: Match, passage: Passage, shot: ShotTaken) -> bool:
    """A miss at what victory is judged by, which left a side that isn't ahead with nothing."""
    target, side = shot.target, shot.attacker.side
    if target is None or target.side is side or shot.result is ShotResult.HIT or side is _ahead(match):
        return False
    counts = not target.is_sunk if isinstance(target, Carrier) else not match.setup.at_sea
    return counts and not _scored(match, passage, side)


def _ahead(match: Match) -> Side | None:
    return leader(match) if match.game.result is None else match.game.result.winner
