"""Words for ids and numbers, in English and Japanese. All of it is plain text, to be escaped where shown."""

from domain.narration.language import Language
from domain.narration.narrator import Line, Narrator, explain_fault, explain_refusal
from domain.narration.terms import Terms, terms

__all__ = ["Language", "Line", "Narrator", "Terms", "explain_fault", "explain_refusal", "terms"]
