"""Everything that can be said has a sentence in each language, and whoever says it fills its gaps."""

import ast
from pathlib import Path

import pytest

from domain.model.causes import Cause
from domain.model.rolls import Factor
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause
from domain.text.narration import Language, terms
from domain.text.narration.phrasebook import phrasebook
from domain.text.narration.terms import GLOSSARY

pytestmark = pytest.mark.parametrize("language", Language)

ROOT = Path(__file__).parents[4]
SOURCES = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "domain").rglob("*.py")]
CALLS = [node for tree in SOURCES for node in ast.walk(tree) if isinstance(node, ast.Call)]

# Members that reach their refusal or fault through a variable, and the details that they are given there.
PASSED_ON = {
    Cause.CANNOT_DIVE: {"unit"},
    Cause.CANNOT_FLY: {"unit"},
    Cause.LAUNCH_INTO_TERRAIN: {"unit", "blocker"},
    Cause.LAUNCH_OFF_THE_TABLE: {"unit", "blocker"},
    Cause.LAUNCH_PLACE_TAKEN: {"unit", "blocker"},
    Cause.NOT_AIR_USABLE: {"unit", "target"},
    Cause.NOT_ANTI_AIR: {"unit", "target"},
    Cause.NOT_FOR_UNDERWATER: {"unit", "target"},
    Cause.RAIL_BLOCKED: {"unit", "blocker"},
    SetupCause.NEEDED_FOR_RATING: {"id", "key"},
    SetupCause.TABLE_GAP: {"roll"},
    SetupCause.TABLE_OVERLAP: {"roll"},
}
# Functions that supply details of their own.
SUPPLIED_BY = {"LaunchStopped": {"unit"}, "_look_up": {"id"}, "add_unknown": {"id"}}


def details_at_each_use(member):
    spelt = f"{type(member).__name__}.{member.name}"
    uses = CALLS_WITH.get(spelt, [])
    named = [
        {keyword.arg for keyword in call.keywords} | SUPPLIED_BY.get(called(call), set()) for call in uses
    ]
    passed_on = [details for other, details in PASSED_ON.items() if other is member]
    return named + passed_on


def called(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", None)


def by_enum_argument(calls):
    found = {}
    for call in calls:
        for argument in call.args:
            if isinstance(argument, ast.Attribute):
                found.setdefault(ast.unparse(argument), []).append(call)
    return found


CALLS_WITH = by_enum_argument(CALLS)


def test_both_languages_have_the_same_sentences(language):
    assert set(phrasebook(language)) == set(phrasebook(Language.EN))


def test_japanese_needs_nothing_that_english_is_not_given(language):
    for key, english in phrasebook(Language.EN).items():
        given = english.gaps(optional=False) | english.gaps(optional=True)
        assert phrasebook(language)[key].gaps(optional=False) <= given, key


@pytest.mark.parametrize(("kind", "chapter"), [(Cause, "cause"), (SetupCause, "setup_cause")])
def test_every_use_of_a_cause_supplies_the_details_that_its_sentence_needs(language, kind, chapter):
    for member in kind:
        key = f"{chapter}.{member}"
        variants = [s for other, s in phrasebook(language).items() if f"{other}.".startswith(f"{key}.")]
        needed = set().union(*(sentence.gaps(optional=False) for sentence in variants))
        uses = details_at_each_use(member)

        assert key in phrasebook(language)
        assert uses, f"{key} is raised nowhere, or belongs in PASSED_ON"
        assert all(needed <= details for details in uses), (key, needed, uses)


def test_every_factor_and_every_other_term_has_a_name(language):
    keys = {f"{table}.{member}" for kind, table in GLOSSARY.items() for member in kind}

    assert Factor in GLOSSARY
    assert keys <= set(phrasebook(language))
    assert terms(language).table()["side"]["red"] == {"en": "Red", "ja": "赤軍"}[language]


def test_every_rule_that_rolls_says_what_the_roll_is_for(language):
    rolling = {
        rule
        for rule in Rule
        if any(
            called(call) in ("roll", "check", "_roll_on") for call in CALLS_WITH.get(f"Rule.{rule.name}", [])
        )
    }

    assert Rule.WRECK_CHECK in rolling
    for rule in rolling | {Rule.ATTACK_ROLL, Rule.RATING_ROLL, Rule.REFEREE_ADJUDICATE}:
        assert f"roll.purpose.{rule}" in phrasebook(language)
