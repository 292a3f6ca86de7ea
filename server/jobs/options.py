"""Listing a match's options, as a job."""

from dataclasses import dataclass, field
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from domain.advice.options import options
from domain.model.deadlines import DutyTimer
from domain.model.spot import SpotModifiers
from domain.model.state import Match
from domain.rules.turn.clock import overdue
from domain.text.narration import Language, Narrator


@dataclass(frozen=True)
class Question:
    """The `hash` stands for the match, and what is `overdue` for the time."""

    match: Match = field(compare=False)
    hash: str
    overdue: tuple[DutyTimer, ...]
    by: str
    unit: str | None
    brief: bool
    language: Language
    modifiers: SpotModifiers

    @classmethod
    def about(
        cls,
        match: Match,
        by: str,
        unit: str | None,
        brief: bool,
        language: Language,
        modifiers: SpotModifiers = (),
    ) -> "Question":
        """No option depends on how the game came about, and that is too much to send."""
        present = replace(match, step=None, checkpoint=None)
        if match.waiting:
            present = replace(present, waiting=replace(match.waiting, previous=None))
        late = overdue(match.ledger.timers, match.at)
        return cls(present, match.hash, late, by, unit, brief, language, modifiers)


@lru_cache(32)
def listed(asked: Question) -> bytes:
    """As JSON. It is kept, because teammates who share a token all ask the same after each event."""
    narrator = Narrator(asked.match, asked.language)
    found = options(asked.match, asked.by, asked.unit, brief=asked.brief, modifiers=asked.modifiers)
    return msgspec.json.encode([replace(one, text=narrator.declaration(one.declaration)) for one in found])
