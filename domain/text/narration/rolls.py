"""Rolls in words: one that fell, and one that is still to be made."""

from msgspec.structs import asdict

from domain.model.events.match import DiceRolled
from domain.model.rolls import Roll
from domain.model.rule_ids import Rule
from domain.text.narration.voice import Voice


def roll_made(voice: Voice, roll: DiceRolled, *, bcdice: bool) -> str:
    values = asdict(roll) | _roller(voice, roll)
    if bcdice:
        return voice.say("roll.bcdice", values | {"printed": as_bcdice(voice, roll)})
    faces = "+".join(map(str, roll.faces))
    throw = voice.say("roll.throw", {"faces": faces, "sum": sum(roll.faces), "several": len(roll.faces) > 1})
    if roll.target is None:
        return voice.say("roll.number", values | {"throw": throw}, roll.rule)
    margin = roll.target - sum(roll.faces)
    outcome = voice.say("roll.outcome", {"margin": margin}, _outcome(roll))
    return voice.say("roll.check", values | {"throw": throw, "outcome": outcome}, roll.rule)


def roll_needed(voice: Voice, roll: Roll) -> str:
    return voice.say("roll.needed", asdict(roll) | _roller(voice, roll))


def as_bcdice(voice: Voice, roll: DiceRolled) -> str:
    """As the dice bot prints it: `(2D6<=7) ＞ 7[3,4] ＞ 7 ＞ 成功`. It shows no working for one die."""
    total = sum(roll.faces)
    steps = [f"({len(roll.faces)}D6{'' if roll.target is None else f'<={roll.target}'})"]
    if len(roll.faces) > 1:
        steps.append(f"{total}[{','.join(map(str, roll.faces))}]")
    steps.append(str(total))
    if roll.target is not None:
        steps.append(voice.say("roll.verdict", {}, "success" if roll.success else "failure"))
    return " ＞ ".join(steps)


def _roller(voice: Voice, roll: Roll | DiceRolled) -> dict[str, object]:
    """Who rolls, and what for. A number that nothing modified needs no working."""
    roller = roll.unit or (roll.side.carrier_id if roll.rule is Rule.CARRIER_MINES else None)
    return {
        "roller": voice.terms.of(roll.side) if roller is None else voice.names.unit(roller),
        "purpose": voice.say("roll.purpose", {}, roll.rule),
        "modifiers": roll.modifiers if len(roll.modifiers) > 1 else None,
    }


def _outcome(roll: DiceRolled) -> str:
    if not roll.success:
        return "failure"
    if roll.faces == (1, 1):
        return "double_one"
    # Only the two opposed rolls make any use of a margin.
    return "margin" if roll.rule in (Rule.ATTACK_ROLL, Rule.EVADE_ROLL) else "success"
