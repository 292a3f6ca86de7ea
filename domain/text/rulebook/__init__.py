"""The text of every rule, with the standing of each clause. The API and the manual both read it here."""

from domain.text.rulebook.articles import Article, Clause, Standing, rulebook

__all__ = ["Article", "Clause", "Standing", "rulebook"]
