import re

import pytest

from domain.model.rule_ids import Rule
from domain.text.narration import Language
from domain.text.rulebook import Standing, rulebook
from domain.text.rulebook.manual import manual_page
from tests.support.rule_pages import PAGES

JAPANESE = re.compile("[ぁ-んァ-ン一-龥]")


@pytest.mark.parametrize("language", Language)
def test_every_rule_has_a_title_and_clauses_in_each_language(language):
    articles = rulebook(language)

    assert set(articles) == set(Rule)
    for article in articles.values():
        for text in (article.section, article.title, *(clause.text for clause in article.clauses)):
            assert text
            assert bool(JAPANESE.search(text)) == (language is Language.JA), text


def test_a_rule_that_mixes_standings_shows_which_clause_is_which():
    substitute = rulebook(Language.EN, 2)[Rule.MISSILE_SUBSTITUTE]

    assert substitute.standing is Standing.SOURCE
    assert [clause.standing for clause in substitute.clauses] == ["source", "ruling", "house", "ruling"]
    assert "1 SP" in substitute.clauses[2].text


@pytest.mark.parametrize("language", Language)
def test_the_manual_has_the_rulebook_as_it_stands(language):
    is_current = PAGES[language].read_text("utf-8") == manual_page(language)

    assert is_current, (
        f"docs/{PAGES[language].name} is stale: run `uv run python -m tests.support.rule_pages`"
    )
