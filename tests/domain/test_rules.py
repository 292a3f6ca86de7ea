"""The rulebook as a whole: every rule of the game is tested, and the waivable ones are just those."""

import re
from pathlib import Path

from domain.model.rule_ids import WAIVABLE, Rule

TESTS = Path(__file__).parent
DOMAIN = TESTS.parents[1] / "domain"
OF_REFEREEING = ("referee.", "dispute.", "ruling.")


def found(pattern, folder):
    return [match for path in folder.rglob("*.py") for match in re.findall(pattern, path.read_text("utf-8"))]


def test_every_rule_of_the_game_has_a_test_and_every_mark_names_a_rule():
    marked = {
        name for marks in found(r"(?:@|= )rule\((.*)\)", TESTS) for name in re.findall('"(.*?)"', marks)
    }
    assert {rule for rule in Rule if not rule.startswith(OF_REFEREEING)} - marked == set()
    assert marked - set(Rule) == set()


def test_only_a_waivable_rule_offers_a_waiver():
    assert {Rule[name] for name in found(r"\.(?:forbid|require_within)\(\s*Rule\.(\w+)", DOMAIN)} <= WAIVABLE
