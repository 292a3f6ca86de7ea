"""Words for ids and numbers, in English and Japanese. All of it is plain text, to be escaped where shown."""

from domain.text.narration.language import Language
from domain.text.narration.narrator import (
    Line,
    Narrator,
    explain_fault,
    explain_refusal,
    explain_tournament_refusal,
)
from domain.text.narration.terms import Terms, terms, translated

__all__ = [
    "Language",
    "Line",
    "Narrator",
    "Terms",
    "explain_fault",
    "explain_refusal",
    "explain_tournament_refusal",
    "terms",
    "translated",
]
