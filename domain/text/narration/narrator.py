"""The narrator of one match, in one language."""

from collections.abc import Iterable

from msgspec import Struct

from domain.model.corrections import Correction
from domain.model.declarations import Declaration
from domain.model.events.authorship import SignerDiffers
from domain.model.events.match import DiceKept, DiceRolled, Result
from domain.model.refusal import Refusal, TournamentRefusal
from domain.model.rolls import Modifiers, Roll
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupFault
from domain.model.setup.sheet import DiceKind
from domain.model.state import Entry, Match
from domain.projection.voided import is_voided, voided_spans
from domain.record.lines import Recorded
from domain.text.narration.commands import correction_phrase, declaration_phrase, entry_phrase
from domain.text.narration.events import event_sentence
from domain.text.narration.language import Language
from domain.text.narration.prominence import is_prominent, reads_on, rule_cited
from domain.text.narration.refusals import fault_sentences, refusal_sentences
from domain.text.narration.rolls import roll_made, roll_needed
from domain.text.narration.terms import terms
from domain.text.narration.voice import Voice


class Line(Struct, frozen=True, gc=False):
    """One event in words. It is bookkeeping unless `prominent`, and `continues` the line before it or not."""

    seq: int
    text: str
    prominent: bool
    rule: Rule | None
    voided: bool
    continues: bool


class Narrator:
    """`match` is the latest that the reader may see: it supplies the names, and says what is voided."""

    def __init__(self, match: Match, language: Language, *, bcdice: bool = False) -> None:
        self.terms = terms(language)
        self._voice = Voice(self.terms, match)
        self.names = self._voice.names
        self._bcdice = bcdice
        self._has_real_dice = match.setup.dice is DiceKind.TABLE
        self._voided = voided_spans(match.ledger)

    def line(self, recorded: Recorded) -> Line:
        event = recorded.event
        if isinstance(event, DiceRolled):
            text = roll_made(self._voice, event, bcdice=self._bcdice)
            text = self._voice.say("event.dice_kept", {"roll": text}) if isinstance(event, DiceKept) else text
        else:
            text = event_sentence(self._voice, recorded)
        # The dice bot's rolls stand on lines of their own.
        continues = reads_on(event) and not self._bcdice
        voided = is_voided(recorded, self._voided)
        # At a real table, a referee's link is often open on a laptop and on a phone.
        is_usual = (
            isinstance(event, SignerDiffers) and self._has_real_dice and self.names.is_referee(event.author)
        )
        return Line(
            recorded.seq, text, is_prominent(event) and not is_usual, rule_cited(event), voided, continues
        )

    def lines(self, events: Iterable[Recorded]) -> list[Line]:
        return [self.line(recorded) for recorded in events]

    def refusal(self, refusal: Refusal) -> str:
        return refusal_sentences(self._voice, refusal)

    def declaration(self, declaration: Declaration) -> str:
        return declaration_phrase(self._voice, declaration)

    def correction(self, correction: Correction) -> str:
        return correction_phrase(self._voice, correction)

    def roll_needed(self, roll: Roll) -> str:
        return roll_needed(self._voice, roll)

    def modifiers(self, modifiers: Modifiers) -> str:
        return self._voice.modifiers(modifiers)

    def result(self, result: Result) -> str:
        return self.terms.result(result)

    def length(self, millimetres: int) -> str:
        return self._voice.length(millimetres)


def explain_refusal(refusal: Refusal, language: Language, match: Match | None = None) -> str:
    """With no match, ids stand for names and lengths are in millimetres."""
    return refusal_sentences(Voice(terms(language), match), refusal)


def tell_entry(entry: Entry, language: Language, match: Match | None = None) -> str:
    return entry_phrase(Voice(terms(language), match), entry)


def explain_tournament_refusal(refusal: TournamentRefusal, language: Language) -> str:
    return terms(language).say(f"tournament_cause.{refusal.cause}", refusal.details)


def explain_fault(fault: SetupFault, language: Language) -> str:
    return fault_sentences(Voice(terms(language), None), fault)
