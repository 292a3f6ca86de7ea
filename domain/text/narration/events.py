"""Each event in words. Its sentence is `event.<type>`, in the variant for its rule unless chosen here."""

import re
from typing import Final, TypeAlias

from msgspec.structs import asdict

from domain.model.deadlines import Remedy, TimeLeft
from domain.model.declarations import Attack, Decline
from domain.model.events import authorship, combat, match, movement, supply
from domain.model.events.base import Event
from domain.model.rule_ids import Rule
from domain.model.rulings import Ruling
from domain.model.setup.gear import Weapon
from domain.model.vocabulary import TORSO, Place, Side
from domain.record.keys import fingerprint
from domain.record.lines import Recorded
from domain.text.narration.commands import aim_phrase, correction_phrase, declaration_in_full, spot_phrase
from domain.text.narration.voice import Voice

Telling: TypeAlias = tuple[str, dict[str, object]]
"""A variant of the sentence, and the values that it needs besides the event's own."""

_LINE_BREAKS: Final = re.compile(r"[\r\n\t]+")


def event_sentence(voice: Voice, recorded: Recorded) -> str:
    event = recorded.event
    values = asdict(event)
    variant, more = (
        _of_commands(voice, event, recorded.by)
        or _of_authorship(voice, event)
        or _of_the_match(voice, event)
        or _of_the_clock(event)
        or _of_movement(voice, event)
        or _of_combat(voice, event)
        or _of_damage(event)
        or ("", {})
    )
    values.update(more, by=recorded.by)
    return voice.say(f"event.{recorded.type}", values, variant or values.get("rule", ""))


def _of_commands(voice: Voice, event: Event, by: str) -> Telling | None:
    match event:
        case match.Declared(Attack(aim=aim) as attack) if aim and (aimed := aim_phrase(voice, attack)):
            return "aimed", {"unit": attack.unit, "targets": attack.named_targets[:1], "aim": aimed}
        case match.Declared(Decline() as decline):
            return _way_of_declining(voice, decline, by), {"unit": decline.unit, "side": decline.side}
        case match.Declared(declaration) | match.Redeclared(declaration=declaration):
            return "", {"declaration": declaration_in_full(voice, declaration)}
        case match.ModifierAdded(spot):
            return "", {"spot": spot_phrase(voice, spot)}
        case match.Disputed(dispute):
            refused = dispute.refused and declaration_in_full(voice, dispute.refused)
            values = {"seq": dispute.seq, "refused": refused, "reason": _LINE_BREAKS.sub(" ", dispute.reason)}
            variant = "appeal" if dispute.appeal else "refusal" if refused else ""
            return variant, {**values, "pictures": len(dispute.pictures) or None}
        case match.StatementMade(statement):
            text, pictures = _LINE_BREAKS.sub(" ", statement.text), len(statement.pictures) or None
            return "", {"dispute": statement.dispute, "text": text, "pictures": pictures}
        case match.Ruled(ruling):
            return "", {"reason": _LINE_BREAKS.sub(" ", ruling.reason), **_struck_out(ruling)}
        case match.RulingTakenBack(seq) | match.RulingRestored(seq):
            return "", {"reason": _LINE_BREAKS.sub(" ", voice.names.ruling(seq))}
        case match.Corrected(correction, replaces):
            return "kept" if replaces else "", {"correction": correction_phrase(voice, correction)}
    return None


def _way_of_declining(voice: Voice, decline: Decline, by: str) -> str:
    if voice.names.is_referee(by):
        # A referee only enters what the players chose, and with no unit, for all who were asked.
        return "unit_declined" if decline.unit else "all_declined"
    return "declined_for" if decline.side and voice.names.side_of(by) is decline.side.enemy else "declined"


def _struck_out(ruling: Ruling) -> dict[str, object]:
    """What a ruling strikes out has no event of its own."""
    if (amendment := ruling.amend) is None:
        return {"struck": tuple(map(str, ruling.drop))}
    struck = amendment.drop if amendment.declaration else (amendment.seq, *amendment.drop)
    return {"amended": amendment.declaration and amendment.seq, "struck": tuple(map(str, struck))}


def _of_authorship(voice: Voice, event: Event) -> Telling | None:
    if isinstance(event, authorship.LinkUsed):
        return "", {"issuer": voice.names.issuer(event.issued_by)}
    key = getattr(event, "key", None)
    return None if key is None else ("", {"fingerprint": fingerprint(key)})


def _of_the_match(voice: Voice, event: Event) -> Telling | None:
    match event:
        case match.MatchCreated(setup=setup):
            rosters = {
                str(side): voice.terms.together(
                    [voice.terms.name_of(player) for player in setup.players if player.side is side]
                )
                for side in Side
            }
            deadline = setup.deadline and {
                "phase_s": setup.deadline.phase_s,
                "claim": setup.deadline.remedy is Remedy.CLAIM,
                "end_phase": setup.deadline.remedy is Remedy.END_PHASE,
            }
            return "", {**asdict(setup), **rosters, **(deadline or {})}
        case match.TimersSet(timers):
            told = voice.terms.paragraph(_timer_sentence(voice, timer) for timer in timers)
            return "" if timers else "none", {"timers": told}
        case match.DeadlineMissed(overdue_ms=overdue_ms):
            return "", {"overdue_s": overdue_ms // 1000}
        case match.MatchEnded(winner, rule):
            return "", {"result": voice.terms.result(match.Result(winner, rule))}
        case match.RefereeAppointed(referee):
            return "head" if referee.head else "", {"name": voice.terms.name_of(referee)}
        case match.RollAbandoned(unanswered=sides):
            return "", {"sides": voice.terms.together([voice.terms.of(side) for side in sides])}
    return None


def _of_the_clock(event: Event) -> Telling | None:
    match event:
        case match.ClockStopped(elapsed_ms):
            return "", {"elapsed_s": elapsed_ms // 1000}
        case match.ClockSet(offset_ms):
            seconds = round(offset_ms / 1000)
            return "ahead" if seconds > 0 else "behind" if seconds else "", _span(abs(seconds))
        case match.GapLeftOut(left_out_ms=left_out_ms):
            return "" if left_out_ms else "counted", _span(left_out_ms // 1000)
    return None


def _span(seconds: int) -> dict[str, object]:
    days, rest = divmod(seconds, 86_400)
    return {"days": days or None, "rest_s": rest}


def _timer_sentence(voice: Voice, timer: TimeLeft) -> str:
    values = asdict(timer) | {"time_s": abs(timer.left_ms) // 1000, "stopped": not timer.runs}
    return voice.say("timer", values, "" if timer.left_ms > 0 else "overdue")


def _of_movement(voice: Voice, event: Event) -> Telling | None:
    match event:
        case movement.UnitJoined(profile):
            place = Place(profile.at, profile.facing, profile.level, profile.deck)
            return "", {"name": voice.terms.name_of(profile), "player": profile.player, "to": place}
        case movement.UnitMoved(to=to, steps=steps):
            return "" if steps else "no_step", {"facing": None if to.at is None else to.facing}
        case movement.MeleeStated(foes=()):
            return "clear", {}
        case movement.CarrierSailed(at=at, passengers=passengers):
            return "", {"aboard": len(passengers) or None} | ({"facing": None} if at is None else {})
        case movement.CatapultAimed(angle=angle):
            return "port" if angle > 0 else "starboard" if angle else "", {"angle": abs(angle)}
        case movement.LaunchStopped(cause=cause):
            return "", {"why": voice.say(f"cause.{cause}", asdict(event))}
        case movement.UnitLanded(ditched=True):
            return "ditched", {}
        case supply.ResupplyInterrupted(in_melee=True):
            return "in_melee", {}
    return None


def _of_combat(voice: Voice, event: Event) -> Telling | None:
    match event:
        case combat.AttackMade():
            return _way_of_attack(voice, event), {}
        case combat.AbilityUsed(unit, targets=targets) if targets == (unit,):
            return "", {"targets": None}
        case combat.AttackHit(modifiers=modifiers) if len(modifiers) < 2:
            return "", {"modifiers": None}
        case combat.ConditionGained(condition=condition) | combat.ConditionEnded(condition=condition):
            return condition, {"turns": voice.house.effect_turns}
        case combat.ReactionAwaited(reaction):
            return reaction.kind, asdict(reaction)
    return None


def _of_damage(event: Event) -> Telling | None:
    match event:
        case combat.UnitDamaged(hp=None):
            return "suit", {}
        case combat.UnitDamaged(suit_hp=0):
            return "", {"suit_hp": None}
        case combat.CarrierDamaged(hp=hp):
            return "", {"sunk": hp == 0}
        case combat.PartStruck(weapon=str()):
            return "weapon", {}
        case combat.PartStruck(wrecked=True):
            return "wrecked", {"torso": TORSO}
        case combat.ArmorDamaged(protection=protection) if protection:
            return "protected", {}
        case combat.DamageMultiplied(protection=protection) if protection:
            return "protected", {}
        case combat.NothingSuffered(outcome=outcome):
            return outcome, {}
    return None


def _way_of_attack(voice: Voice, attack: combat.AttackMade) -> str:
    weapon = voice.names.sheet(attack.unit, attack.weapon)
    if attack.rule is Rule.RATING_COUNTER or not isinstance(weapon, Weapon):
        return ""
    if weapon.aims_at_point:
        return "placed" if weapon.placed else "area"
    if weapon.piercing and len(attack.targets) > 1:
        return "piercing"
    return "melee" if weapon.melee else ""
