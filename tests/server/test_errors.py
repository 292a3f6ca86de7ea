"""Each cause of a request's error has its sentence, and is given what that sentence needs."""

import ast
from pathlib import Path

from domain.text.narration import Language
from domain.text.narration.phrasebook import phrasebook

SERVER = Path(__file__).parents[2] / "server"


def test_the_causes_that_are_given_are_those_that_have_a_sentence():
    sources = (path.read_text("utf-8") for path in SERVER.rglob("*.py"))
    nodes = (node for source in sources if "Phrase(" in source for node in ast.walk(ast.parse(source)))
    given = {
        (f"request_cause.{call.args[0].value}", frozenset(keyword.arg for keyword in call.keywords))
        for call in nodes
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "Phrase"
    }
    for language in Language:
        sentences = phrasebook(language).items()
        assert given == {
            (key, frozenset(sentence.gaps(optional=False)))
            for key, sentence in sentences
            if key.startswith("request_cause.")
        }
