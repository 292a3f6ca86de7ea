"""What people ask for, in words: declarations and corrections. Each is a phrase, with no full stop."""

from msgspec.structs import asdict

from domain.model import corrections as fix
from domain.model import declarations as say
from domain.model.spot import SpotModifier
from domain.model.state import Entry
from domain.text.narration.voice import Voice


def entry_phrase(voice: Voice, entry: Entry) -> str:
    act = entry.act
    return declaration_phrase(voice, act) if isinstance(act, say.Spoken) else correction_phrase(voice, act)


def declaration_phrase(voice: Voice, declaration: say.Declaration) -> str:
    values = asdict(declaration) | _particulars(voice, declaration)
    return voice.say(f"declaration.{declaration.__struct_config__.tag}", values)


def declaration_in_full(voice: Voice, declaration: say.Declaration) -> str:
    """With the tape's facts, a referee's modifiers, the dice that were entered and the rules to be waived."""
    spots = declaration.modifiers if isinstance(declaration, say.Modifiable) else ()
    values = {
        "phrase": declaration_phrase(voice, declaration),
        "facts": declaration.facts and voice.stated("fact", declaration.facts),
        "spots": voice.terms.listed(spot_phrase(voice, spot) for spot in spots),
        "dice": " ".join(map(str, declaration.dice)),
        "waive": declaration.waive,
    }
    return voice.say("entered", values)


def spot_phrase(voice: Voice, spot: SpotModifier) -> str:
    return voice.say(f"spot.{spot.roll}", asdict(spot))


def aim_phrase(voice: Voice, attack: say.Attack) -> str | None:
    if attack.aim is None:
        return None
    target = next(iter(attack.named_targets), "")
    if attack.aim.weapon is not None:
        return voice.names.gear(target, attack.aim.weapon)
    return attack.aim.part and voice.names.part(target, attack.aim.part)


def _particulars(voice: Voice, declaration: say.Declaration) -> dict[str, object]:
    match declaration:
        case say.Attack():
            return {"targets": declaration.named_targets, "aim": aim_phrase(voice, declaration)}
        case say.Use():
            return {"targets": declaration.named_targets}
        case say.Move(path=path, via=via, level=level):
            return {
                "at": path[-1] if path else None,
                "via": via and voice.say(f"going.{via}", {}),
                "level": level and voice.say(f"ending.{voice.level(level)}", {}),
            }
        case say.Sail(legs=legs):
            return {"legs": voice.terms.listed(voice.stated("leg", leg) for leg in legs)}
        case _:
            return {}


def correction_phrase(voice: Voice, correction: fix.Correction) -> str:
    values, variant = asdict(correction), ""
    match correction:
        case fix.SetUnit() | fix.SetPart() | fix.SetWeapon() | fix.SetPlace() | fix.SetCarrier():
            values["changes"] = voice.stated("change", correction) or voice.say("change.nothing", {})
        case fix.SetCondition(present=False):
            variant = "absent"
        case fix.AddPlayer(player):
            values = {"name": voice.terms.name_of(player), "side": player.side}
        case fix.AddUnit(unit):
            values = {"name": voice.terms.name_of(unit), "player": unit.player}
    return voice.say(f"correction.{correction.__struct_config__.tag}", values, variant)
