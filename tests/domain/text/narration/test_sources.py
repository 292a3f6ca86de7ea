"""Japanese that people read is in the phrasebooks, and not in Python."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[4]
JAPANESE = re.compile("[ぁ-ゖァ-ヺ一-鿿]")
# Spellings that are only recognised in people's files, and one name that stored records depend on.
ALLOWED = {
    "domain/model/setup/house.py": {"_UNARMED"},
    "server/files/columns.py": {"_OTHER_HEADERS"},
    "server/files/ids.py": {"_KANJI"},
    "server/files/outfits.py": {"_MANUAL", "_NOTHING"},
    "server/files/rosters.py": {"_SCALE"},
    "server/files/scalars.py": {"_OTHER_WORDS"},
    "server/files/spelling.py": {"_TRUTHS", "_FORMER_NAMES"},
    "server/files/tables.py": {"_DITTO_MARKS", "_COUNT", "_TOTAL"},
}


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
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
        for package in ("domain", "server")
        for path in (ROOT / package).rglob("*.py")
    }
    found = {
        path: set(names_holding_japanese(text)) for path, text in sources.items() if JAPANESE.search(text)
    }

    assert {path: names for path, names in found.items() if names} == ALLOWED
