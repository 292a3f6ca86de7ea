"""YAML or JSON as one stream of YAML's parsing events, and their syntax errors in plain words."""

import json
import re
from collections.abc import Iterator
from typing import Final

import yaml

from domain.model.vocabulary import Translated
from server.files.causes import FileCause, joined
from server.files.faults import FileError, FileFault

MOST_DEPTH: Final = 32

_LOADER: Final = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_JSON_TOKEN: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:]+')
_LOOKS_LIKE_JSON: Final = re.compile(r'\s*(/[/*]|\{\s*")')
_WIDE_PUNCTUATION: Final = re.compile("[\u00a0\u3000：，｛｝［］]")
_OPENS_A_BLOCK: Final = re.compile(r": \|[-+]? *(#|$)")
_NEEDS_QUOTES: Final = re.compile(
    r"""^[^{]*: .*: |: [@`%*&|>]|\{[^}]* #|^[^{]*: (- |'[^']*$|["'[].*["'\]] +\w)"""
)


def parsing_events(text: str, name: str) -> Iterator[tuple[int, yaml.Event]]:
    """Each with its line. YAML reads most JSON, but not all: tabs and escaped emoji are beyond it."""
    try:
        json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        return _yaml_events(text, name, error if _LOOKS_LIKE_JSON.match(text) else None)
    except RecursionError:
        raise FileError.of(name, None, FileCause.TOO_DEEP, most=MOST_DEPTH) from None
    return _json_events(text)


def _json_events(valid: str) -> Iterator[tuple[int, yaml.Event]]:
    """The standard parser has checked the text, but can't say on which line a value is."""
    line = 1
    for found in _JSON_TOKEN.finditer(valid):
        match token := found[0]:
            case "\n":
                line += 1
            case "{":
                yield line, yaml.MappingStartEvent(None, None, True)
            case "[":
                yield line, yaml.SequenceStartEvent(None, None, True)
            case "}" | "]":
                yield line, yaml.CollectionEndEvent()
            case _ if token.startswith('"'):
                yield line, yaml.ScalarEvent(None, None, (False, True), json.loads(token), style='"')
            case _:
                yield line, yaml.ScalarEvent(None, None, (True, False), token)


def _yaml_events(
    text: str, name: str, as_json: json.JSONDecodeError | None
) -> Iterator[tuple[int, yaml.Event]]:
    try:
        for event in yaml.parse(text, _LOADER):
            yield (event.start_mark.line if event.start_mark else 0) + 1, event
    except yaml.YAMLError as error:
        if as_json is not None:
            raise FileError.of(
                name, as_json.lineno, FileCause.SYNTAX, format="JSON", detail=as_json.msg
            ) from error
        raise FileError(name, [_explained(error, text)]) from error


def _explained(error: yaml.YAMLError, text: str) -> FileFault:
    lines = text.rstrip("\n").split("\n")
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        unprintable = yaml.reader.Reader.NON_PRINTABLE.search
        line = next((number for number, held in enumerate(lines, 1) if unprintable(held)), None)
        return FileFault(line, FileCause.SYNTAX.worded(format="YAML", detail=str(error).partition("\n")[0]))
    line = min(error.problem_mark.line + 1, len(lines))
    begun = min(error.context_mark.line + 1, line) if error.context_mark else line
    message = joined(
        FileCause.SYNTAX.worded(format="YAML", detail=error.problem),
        FileCause.BEGUN_ON.worded(line=begun) if begun != line else None,
        # A value that runs on is only noticed on the next line.
        _block_hint(lines[max(line - 3, 0) : line])
        or _hint(lines[line - 1])
        or _hint(lines[begun - 1])
        or _hint(lines[max(line - 2, 0)]),
    )
    return FileFault(line, message)


def _block_hint(lines: list[str]) -> Translated | None:
    """YAML takes a block's margin from its first row, which in a hexagon is the furthest in."""
    indents = [len(line) - len(line.lstrip(" ")) for line in lines]
    is_block = len(lines) == 3 and _OPENS_A_BLOCK.search(lines[0][:300])
    return FileCause.INDENTED_BLOCK.worded() if is_block and indents[0] < indents[2] < indents[1] else None


def _hint(line: str) -> Translated | None:
    if line.lstrip(" ").startswith("\t"):
        return FileCause.TAB.worded()
    if line.startswith("```"):
        return FileCause.FENCE.worded()
    return width_hint(line) or (FileCause.QUOTE_IT.worded() if _NEEDS_QUOTES.search(line[:300]) else None)


def width_hint(text: str) -> Translated | None:
    """A Japanese keyboard's spaces and colons look like YAML's, but are only text to it."""
    return FileCause.WIDE_PUNCTUATION.worded() if _WIDE_PUNCTUATION.search(text) else None
