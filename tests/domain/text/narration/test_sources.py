"""Japanese that people read is in the phrasebooks, and not in Python."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[4]
JAPANESE = re.compile("[ぁ-ゖァ-ヺ一-鿿]")
RECOGNISED_IN_FILES = {
    *("_OTHER_HEADERS", "_OTHER_WORDS", "_FORMER_NAMES", "_TRUTHS", "_NOTHING", "DITTO_MARKS"),
    *("_KANJI", "_MANUAL", "_SCALE", "_COUNT", "TOTAL", "_UNDECIDED", "_ABOUT_GEAR"),
    *("_TIME", "_ADDRESS", "_OTHER", "_OF_A_QUIZ", "_MOMENT", "_HALF_OF_DAY"),
    *("_NUMBERS", "_BARE_NAMES", "_PEOPLE", "_NOUNS", "_UNIT", "_UNIT_AT_THE_END", "_NUMERAL", "_WORD"),
    *("_QUESTION_NUMBER", "_HALVES", "_NTH_PERSON", "_NO_TEAM", "_NO_TEAM_ON_A_FORM"),
    *("AMBIGUOUS", "_KIND_WORDS", "_AROUND_A_KIND", "_MEASURES", "_MARKS", "_UNLIMITED", "_SUFFIXES"),
    "_OTHER_WORDINGS",
}
# A set-up's default, which the audit compares with stored records, and the demo's players.
PART_OF_RECORDS = {"_UNARMED", "NAMES"}


def names_holding_japanese(source):
    for statement in ast.parse(source).body:
        nodes = list(ast.walk(statement))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [
            str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings
        ]
        if JAPANESE.search("".join(texts)):
            yield re.match(r"(?:async |def |class )*(\w*)", ast.unparse(statement))[1]


def test_python_holds_no_translated_text():
    paths = [path for package in ("domain", "server") for path in (ROOT / package).rglob("*.py")]
    sources = filter(JAPANESE.search, (path.read_text("utf-8") for path in paths))
    found = [name for source in sources for name in names_holding_japanese(source)]

    assert sorted(found) == sorted(RECOGNISED_IN_FILES | PART_OF_RECORDS)
