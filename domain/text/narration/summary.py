"""A match's summary in words, as the API, the viewer and the report give it."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from msgspec import Struct

from domain.audit.luck import Rarity
from domain.audit.moments import MOST_MOMENTS, Moment, MomentKind, Reason, toll_of
from domain.audit.shots import MISSILE, ShotKind, ShotResult, ShotTaken
from domain.audit.summary import BestUnit, SideSummary, Summary
from domain.model.events.combat import CarrierDamaged, UnitKnockedOut
from domain.model.events.match import Corrected, MatchEnded, Result
from domain.model.rule_ids import Rule
from domain.model.state import Match
from domain.model.units import Carrier
from domain.model.vocabulary import Side
from domain.rules.turn.victory import leader
from domain.text.narration.narrator import Narrator
from domain.text.narration.prominence import rule_cited

_MOST_SENTENCES: Final = 3
_CHANGE_THE_SCORE: Final = (CarrierDamaged, Corrected, MatchEnded, UnitKnockedOut)


class ToldUnit(Struct):
    """What a unit did to the enemy. `damage` includes `carrier_damage`."""

    unit: str
    name: str
    carrier_damage: int
    kills: int
    damage: int
    text: str


class ToldSide(Struct):
    """It passed `successes` of its `checks`, where fair dice would pass `expected`, as in the luck report."""

    side: Side
    carrier_hp: int | None
    kills: int
    shots: int
    hits: int
    best_unit: ToldUnit | None
    checks: int
    successes: int
    expected: float
    luck: Rarity


class ToldMoment(Struct):
    """It runs from event `start` to `seq`. If it is a shot, `unit` had that `chance` to hit `target`."""

    start: int
    seq: int
    turn: int
    kinds: list[MomentKind]
    side: Side | None
    unit: str | None
    target: str | None
    chance: float | None
    title: str
    text: str


class ToldSummary(Struct):
    """The match through event `seq`. `method` says how the moments and the best units are chosen."""

    seq: int
    turn: int
    result: Result | None
    text: str
    sides: list[ToldSide]
    moments: list[ToldMoment]
    method: str


def tell_summary(narrator: Narrator, match: Match, summary: Summary) -> ToldSummary:
    game = match.game
    return ToldSummary(
        seq=match.seq,
        turn=game.turn,
        result=game.result,
        text=_standing(narrator, match),
        sides=[_side(narrator, side) for side in summary.sides],
        moments=[_moment(narrator, match, moment) for moment in summary.moments],
        method=narrator.terms.say("summary.method", {"most": MOST_MOMENTS, "at_sea": match.setup.at_sea}),
    )


def _standing(narrator: Narrator, match: Match) -> str:
    say, result = narrator.terms.say, match.game.result
    if result is not None:
        disputed = bool(match.ledger.open_disputes)
        return say("summary.result", {"result": narrator.result(result), "disputed": disputed})
    if match.game.phase is None:
        return say("summary.not_started")
    return say("summary.leads", {"side": side}) if (side := leader(match)) else say("summary.level")


def _side(narrator: Narrator, side: SideSummary) -> ToldSide:
    return ToldSide(
        side=side.side,
        carrier_hp=side.carrier_hp,
        kills=side.kills,
        shots=side.shots,
        hits=side.hits,
        best_unit=_unit(narrator, side.best) if side.best else None,
        checks=side.luck.checks,
        successes=side.luck.successes,
        expected=side.luck.expected,
        luck=side.luck.rarity,
    )


def _unit(narrator: Narrator, best: BestUnit) -> ToldUnit:
    words, (carrier_damage, kills, damage) = narrator.terms, best.toll
    deeds = {"carrier_damage": carrier_damage, "kills": kills, "damage": damage - carrier_damage}
    text = words.listed(
        words.say(f"summary.deed.{deed}", {"count": count}, "one" if count == 1 else "")
        for deed, count in deeds.items()
        if count
    )
    return ToldUnit(best.unit, narrator.names.unit(best.unit), carrier_damage, kills, damage, text)


def _moment(narrator: Narrator, match: Match, moment: Moment) -> ToldMoment:
    passage, words = moment.passage, narrator.terms
    shots = _shots_worth_telling(match, moment)
    shot = next(iter(shots), None)
    told = sorted([*_shot_sentences(narrator, shots), *_other_sentences(narrator, moment)])
    return ToldMoment(
        start=passage.events[0].seq,
        seq=passage.after.seq,
        turn=passage.after.game.turn,
        kinds=[reason.kind for reason in moment.reasons],
        side=moment.reasons[0].side,
        unit=shot.attacker.id if shot else None,
        target=shot.target.id if shot and shot.target else None,
        chance=float(shot.chance) if shot and shot.chance is not None else None,
        title=words.say("summary.between_titles").join(_title(narrator, match, r) for r in moment.reasons),
        text=words.paragraph(text for _, text in told),
    )


def _title(narrator: Narrator, match: Match, reason: Reason) -> str:
    values = {"side": reason.side, "enemy": reason.side and reason.side.enemy}
    return narrator.terms.say(f"summary.title.{reason.kind}", values, "" if match.game.result else "so_far")


def _shots_worth_telling(match: Match, moment: Moment) -> list[ShotTaken]:
    """Those that it was chosen for, then any others that changed the score."""
    shots = [reason.shot for reason in moment.reasons if reason.shot]
    shots += [shot for shot in moment.passage.shots if shot.knocked_out or toll_of(match, [shot]).scores]
    return list({id(shot): shot for shot in shots}.values())[:_MOST_SENTENCES]


def _shot_sentences(narrator: Narrator, shots: list[ShotTaken]) -> Iterator[tuple[int, str]]:
    """Like shots, such as a pair of missiles, share a sentence."""

    def likeness(shot: ShotTaken) -> object:
        return shot.attacker.id, shot.target and shot.target.id, shot.gear, shot.chance, shot.result

    for _, alike in groupby(sorted(shots, key=lambda shot: shot.seq), likeness):
        salvo = list(alike)
        yield salvo[0].seq, _salvo_sentence(narrator, salvo)


def _salvo_sentence(narrator: Narrator, salvo: list[ShotTaken]) -> str:
    names, say, last = narrator.names, narrator.terms.say, salvo[-1]
    unit, target = last.attacker.id, last.target
    if last.gear == MISSILE and last.kind is ShotKind.MISSILE:
        gear = say("summary.gear.missiles", {"count": len(salvo)}, "one" if len(salvo) == 1 else "")
    else:
        gear = say("summary.gear.named", {"name": names.gear(unit, last.gear)}) if last.gear else ""
    odds = {"percent": round(100 * (last.chance or 0)), "each": len(salvo) > 1}
    values = {
        "unit": names.unit(unit),
        "target": names.unit(target.id) if target else "",
        "gear": gear,
        "damage": sum(shot.damage for shot in salvo),
        "hp": max(0, target.hp - last.damage) if isinstance(target, Carrier) else None,
        "odds": "" if last.chance is None else say("summary.odds", odds),
        "counter": last.kind is ShotKind.COUNTER,
    }
    if last.result in (ShotResult.MISSED, ShotResult.EVADED):
        return say(f"summary.shot.{last.result}", values)
    return say("summary.shot", values, "sank" if last.sank else "knocked_out" if last.knocked_out else "")


def _other_sentences(narrator: Narrator, moment: Moment) -> list[tuple[int, str]]:
    """What no shot did is told as the log tells it: a minefield, a correction, the result."""
    told = [
        (recorded.seq, narrator.line(recorded).text)
        for recorded in moment.passage.events
        if isinstance(recorded.event, _CHANGE_THE_SCORE) or rule_cited(recorded.event) is Rule.CARRIER_MINES
        if not any(shot.seq <= recorded.seq <= shot.last_seq for shot in moment.passage.shots)
        or isinstance(recorded.event, MatchEnded)
    ]
    return told[-_MOST_SENTENCES:]
