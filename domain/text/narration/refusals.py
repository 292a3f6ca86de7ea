"""Why the rules said no to a command or to a set-up."""

from domain.model.refusal import DiceNeeded, Refusal
from domain.model.setup.faults import SetupFault
from domain.rules.referee.reentry import Misfit, NoLongerFits
from domain.rules.referee.roster import UnfitUnit
from domain.text.narration.commands import entry_phrase
from domain.text.narration.rolls import roll_needed
from domain.text.narration.voice import Voice


def refusal_sentences(voice: Voice, refusal: Refusal) -> str:
    details = refusal.details
    if "target" in details and details["target"] is None:
        details = details | {"target": voice.say("name.that_point", {})}
    if "field" in details:
        details = details | {"field": voice.say(f"number.{details['field']}", {})}
    if "people" in details:
        details = details | {
            "people": voice.terms.listed(map(voice.names.person, str(details["people"]).split()))
        }
    cause = voice.say(f"cause.{refusal.cause}", details, refusal.rule)
    return voice.terms.paragraph([cause, *_particulars(voice, refusal)])


def fault_sentences(voice: Voice, fault: SetupFault) -> str:
    lacking = str(fault.details.get("key", "")).removeprefix("parts.")
    sentences = [voice.say(f"setup_cause.{fault.cause}", fault.details, lacking)]
    if fault.details.get("likely"):
        sentences.append(voice.say("detail.likely", fault.details))
    return voice.terms.paragraph(sentences)


def _particulars(voice: Voice, refusal: Refusal) -> list[str]:
    match refusal:
        case DiceNeeded():
            return [roll_needed(voice, refusal.roll)]
        case NoLongerFits():
            return [_misfit(voice, misfit) for misfit in refusal.misfits]
        case UnfitUnit():
            return [
                voice.say("detail.fault", {"field": fault.field, "why": fault_sentences(voice, fault)})
                for fault in refusal.error.faults
            ]
    return []


def _misfit(voice: Voice, misfit: Misfit) -> str:
    phrase, why = entry_phrase(voice, misfit.entry), refusal_sentences(voice, misfit.refusal)
    return voice.say("detail.misfit", {"seq": misfit.entry.seq, "phrase": phrase, "why": why})
