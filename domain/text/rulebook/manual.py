"""The rulebook as a page of Markdown, with the house tables as the code has them."""

from collections.abc import Iterable, Sequence
from importlib.resources import files
from itertools import groupby

from msgspec.structs import asdict

from domain.model.setup.scenario import SCENARIOS
from domain.model.setup.tables import LocationRow, OutcomeRow, Tables
from domain.model.vocabulary import Part
from domain.text.narration import Language, Terms, terms
from domain.text.rulebook.articles import Article, rulebook


def manual_page(language: Language) -> str:
    words = terms(language)
    frame = (files(__package__) / f"manual.{language}.md").read_text("utf-8")
    return frame.format(
        scenarios=_scenarios(words),
        rules=_rules(words),
        location=_location_table(words),
        outcomes=_outcome_tables(words),
    )


def _rules(words: Terms) -> str:
    blocks = []
    for section, articles in groupby(rulebook(words.language).values(), key=lambda article: article.section):
        blocks += [f"## {section}", *(_article(words, article) for article in articles)]
    return "\n\n".join(blocks)


def _article(words: Terms, article: Article) -> str:
    cited = words.say("manual.cited", {"id": article.id, "waivable": article.waivable})
    clauses = [f"- **{words.say(f'standing.{c.standing}')}** {c.text}" for c in article.clauses]
    return "\n".join([f"### {article.title}", "", cited, "", *clauses])


def _scenarios(words: Terms) -> str:
    return _rows(
        (
            f"{words.of(name)} (`{name}`)",
            words.of(scenario.board),
            words.say(f"manual.combat.{scenario.combat}"),
            words.say("manual.yes" if scenario.carriers else "manual.no"),
            words.listed(
                words.say("manual.slot", {"kind": slot.kind}, "first" if slot.first else "second")
                for slot in scenario.phases
            ),
        )
        for name, scenario in SCENARIOS.items()
    )


def _location_table(words: Terms) -> str:
    tables = Tables()
    return _rows(
        (
            _rolls(row),
            words.say("manual.location", {"part": Part(row.part), "critical": row.critical}),
            "" if row.critical else words.say("manual.aim", {"amount": tables.aim[Part(row.part)]}),
        )
        for row in tables.location
    )


def _outcome_tables(words: Terms) -> str:
    return _rows(
        (words.say(f"manual.table.{name}") if row is table[0] else "", _rolls(row), _outcome(words, row))
        for name, table in asdict(Tables()).items()
        if name not in ("location", "aim")
        for row in table
    )


def _outcome(words: Terms, row: OutcomeRow) -> str:
    counts = row.outcome.is_penalty
    return words.say("manual.outcome", {"outcome": row.outcome, "amount": row.amount if counts else None})


def _rolls(row: LocationRow | OutcomeRow) -> str:
    return ", ".join(map(str, row.rolls))


def _rows(rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
