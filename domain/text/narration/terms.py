"""The words that need no match: the name of each side, part, phase and result, and of numbers."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import Final, Protocol

from domain.model.deadlines import Duty
from domain.model.events.combat import ReactionKind
from domain.model.events.match import Result
from domain.model.facts import Band
from domain.model.rolls import Factor, Modifier
from domain.model.rulings import Verdict
from domain.model.setup.gear import EffectKind, Trait
from domain.model.setup.scenario import BoardKind, ScenarioId
from domain.model.setup.sheet import DiceKind
from domain.model.setup.tables import Outcome
from domain.model.setup.units import Design, Player, Profile
from domain.model.vocabulary import (
    Condition,
    Level,
    Part,
    Penalty,
    PhaseKind,
    Side,
    StandingOrder,
    Translated,
)
from domain.text.narration.language import Language
from domain.text.narration.phrasebook import phrasebook
from domain.text.narration.sentence import Gap, Values, Wording

GLOSSARY: Final[dict[type[StrEnum], str]] = {
    Band: "band",
    BoardKind: "board",
    Condition: "condition",
    DiceKind: "dice",
    Duty: "duty",
    EffectKind: "effect",
    Factor: "factor",
    Level: "level",
    Outcome: "outcome",
    Part: "part",
    Penalty: "penalty",
    PhaseKind: "phase",
    ReactionKind: "reaction",
    ScenarioId: "scenario",
    Side: "side",
    StandingOrder: "standing_order",
    Trait: "trait",
    Verdict: "verdict",
}
"""The enums whose members have a term, and the table of terms.toml that holds each."""
_STOCK_PLAYER: Final = re.compile(r"(?P<side>red|blue)(?:-(?P<number>[0-9]+))?")


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str | Translated | None: ...


class Terms:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._sentences = phrasebook(language)
        self._glossary = {
            kind: {str(member): self.say(f"{table}.{member}") for member in kind}
            for kind, table in GLOSSARY.items()
        }

    def of(self, member: StrEnum) -> str:
        """An id with no term, such as a rule's, is its own name."""
        table = self._glossary.get(type(member))
        return str(member) if table is None else table[member]

    def factor(self, modifier: Modifier) -> str:
        raised = modifier.name is Factor.LIMIT and modifier.value > 0
        return self.say("factor.lower_limit") if raised else modifier.label or self.of(modifier.name)

    def name_of(self, thing: Named) -> str:
        name = thing.name
        if isinstance(name, Translated):
            return self._own(name)
        if name is None and isinstance(thing, Profile | Design):
            # A unit is spoken of by a proper name: `wolf` is Wolf.
            return thing.id[:1].upper() + thing.id[1:]
        if name is None and isinstance(thing, Player) and (stock := _STOCK_PLAYER.fullmatch(thing.id)):
            key = "name.numbered_player" if stock["number"] else "name.player"
            return self.say(key, {"side": Side(stock["side"]), "number": stock["number"]})
        return name or thing.id

    def result(self, result: Result) -> str:
        winner = result.winner
        if winner is None:
            return self.say("result.draw", variant=result.rule)
        return self.say("result.win", {"winner": winner, "loser": winner.enemy}, result.rule)

    def phase(self, side: Side, kind: PhaseKind) -> str:
        return self.say("heading.phase", {"side": side, "kind": kind})

    def turn(self, number: int) -> str:
        """Turn 0 is all that comes before play starts."""
        return self.say("heading.turn", {"turn": number}) if number else self.say("heading.before_play")

    def table(self) -> dict[str, dict[str, str]]:
        table = {name: dict(self._glossary[kind]) for kind, name in GLOSSARY.items()}
        table["factor"]["lower_limit"] = self.say("factor.lower_limit")
        return table

    def say(
        self, key: str, values: Values | None = None, variant: str = "", word: Wording | None = None
    ) -> str:
        """The variant of a sentence if it has one, else the usual one, else the key itself."""
        sentence = (variant and self._sentences.get(f"{key}.{variant}")) or self._sentences.get(key)
        return sentence.fill(values or {}, word or self.word) if sentence else key

    def word(self, gap: Gap, values: Values) -> str:
        value = values[gap.name]
        if isinstance(value, StrEnum):
            return self.of(value)
        if isinstance(value, Translated):
            return self._own(value)
        if not isinstance(value, int):
            return str(value)
        match gap.form:
            case "":
                return str(value).replace("-", "−")
            case "signed":
                return f"{value:+}".replace("-", "−")
            case "duration":
                return f"{value // 3600}:{value // 60 % 60:02}:{value % 60:02}"
            case noun:
                return self.counted(value, noun)

    def counted(self, count: int, noun: str) -> str:
        return self.say(f"counted.{noun}", {"count": count}, "one" if count == 1 else "")

    def listed(self, items: Iterable[str]) -> str:
        """a, b, c"""
        return self.say("joint.list").join(filter(None, items))

    def together(self, items: list[str]) -> str:
        """a, b and c"""
        joint = self.say("joint.pair" if len(items) == 2 else "joint.last")
        return joint.join(filter(None, [self.listed(items[:-1]), *items[-1:]]))

    def paragraph(self, sentences: Iterable[str]) -> str:
        return ("" if self.language is Language.JA else " ").join(sentences)

    def _own(self, text: Translated) -> str:
        return text.ja if self.language is Language.JA else text.en


@cache
def terms(language: Language) -> Terms:
    return Terms(Language(language))


def translated(key: str, values: Values | None = None) -> Translated:
    """A sentence in both languages, for when its reader isn't known yet."""
    return Translated(terms(Language.EN).say(key, values), terms(Language.JA).say(key, values))
