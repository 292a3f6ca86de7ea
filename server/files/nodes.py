"""A YAML or JSON file as a tree that knows its lines. Every value is still the text that was typed."""

import re
from typing import Final, TypeAlias

import yaml
from msgspec import Struct
from msgspec.structs import replace

from server.files.causes import FileCause
from server.files.disk import MEGABYTE, require_within
from server.files.encodings import decode
from server.files.faults import FileError
from server.files.spelling import folded, whole_number
from server.files.syntax import MOST_DEPTH, parsing_events

MOST_SHEET_BYTES: Final = 2 * MEGABYTE
MOST_VALUES: Final = 200_000

_TAG_PREFIX: Final = "tag:yaml.org,2002:"
_STANDARD_TAGS: Final = {_TAG_PREFIX + tag for tag in ("str", "int", "float", "bool", "null", "seq", "map")}
_LINE_BREAK: Final = re.compile("[\n\x85\u2028\u2029]")
_DOUBTFUL_COMMENT: Final = re.compile(r"\s*(#(?:[^\s#]| [0-9]).*)")
_COMMA: Final = re.compile(r"\s*,\s*")
_TRAILING_KEPT: Final = 60
_TEXT_PER_VALUE: Final = 40


class Scalar(Struct, frozen=True):
    """`trailing` is the start of what follows a bare YAML value on its line."""

    line: int
    text: str
    quoted: bool = False
    trailing: str = ""

    @property
    def doubtful_comment(self) -> str | None:
        """The `#3` of `Match #3`, which may have been meant as part of the text."""
        found = _DOUBTFUL_COMMENT.match(self.trailing)
        return found[1] if found else None

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    @property
    def is_null(self) -> bool:
        return not self.quoted and self.text in ("null", "~")


class Items(Struct, frozen=True):
    line: int
    items: "list[Node]"


class Pairs(Struct, frozen=True):
    line: int
    pairs: "list[tuple[Scalar, Node]]"

    def get(self, key: str) -> "Node | None":
        return next((value for typed, value in self.pairs if folded(typed.text) == folded(key)), None)


Node: TypeAlias = Scalar | Items | Pairs


def parse_nodes(content: bytes, name: str) -> Node:
    require_within(len(content), MOST_SHEET_BYTES, name)
    return _Composer(decode(content, name), name).document()


class _Composer:
    """PyYAML's own composer has no limit on depth or on aliases."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.events = parsing_events(text, name)
        self.lines = _LINE_BREAK.split(text)
        self.anchors: dict[str, tuple[Node, int]] = {}
        # An anchor on a plain value that nothing repeats is more likely the start of a name, as in `&Co`.
        self.unrepeated: dict[str, int] = {}
        self.values = 0

    def document(self) -> Node:
        found = [
            self._node(line, event, 1) for line, event in self.events if isinstance(event, yaml.NodeEvent)
        ]
        for anchor, line in self.unrepeated.items():
            raise FileError.of(self.name, line, FileCause.UNUSED_ANCHOR, name=anchor)
        documents = [node for node in found if not (isinstance(node, Scalar) and node.is_blank)]
        if not documents:
            raise FileError.of(self.name, None, FileCause.EMPTY)
        if len(documents) > 1:
            raise FileError.of(self.name, documents[1].line, FileCause.SECOND_DOCUMENT)
        return documents[0]

    def _node(self, line: int, event: yaml.Event, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._repeated(line, event.anchor or "")
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if depth > MOST_DEPTH:
            raise FileError.of(self.name, line, FileCause.TOO_DEEP, most=MOST_DEPTH)
        if event.tag and event.tag not in _STANDARD_TAGS:
            raise FileError.of(self.name, line, FileCause.TAG, tag=event.tag.replace(_TAG_PREFIX, "!!"))
        before = self.values
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(line, event)
        else:
            self._count(line, 1)
            children = self._children(depth + 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = Items(line, children) if is_list else Pairs(line, self._merged(self._paired(children)))
        if event.anchor:
            self.anchors[event.anchor] = node, self.values - before
        return node

    def _scalar(self, line: int, event: yaml.ScalarEvent) -> Scalar:
        self._count(line, 1 + len(event.value) // _TEXT_PER_VALUE)
        if event.anchor:
            self.unrepeated[event.anchor] = line
        end, trailing = event.end_mark, ""
        if end and not event.style and end.line < len(self.lines):
            trailing = self.lines[end.line][end.column : end.column + _TRAILING_KEPT]
        return Scalar(line, event.value, bool(event.style) or event.tag == f"{_TAG_PREFIX}str", trailing)

    def _children(self, depth: int) -> list[Node]:
        children = []
        for line, event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            children.append(self._node(line, event, depth))
        return children

    def _repeated(self, line: int, anchor: str) -> Node:
        if anchor not in self.anchors:
            raise FileError.of(self.name, line, FileCause.UNKNOWN_ALIAS, name=anchor)
        self.unrepeated.pop(anchor, None)
        node, values = self.anchors[anchor]
        self._count(line, values)
        return replace(node, line=line)

    def _count(self, line: int, values: int) -> None:
        self.values += values
        if self.values > MOST_VALUES:
            raise FileError.of(self.name, line, FileCause.TOO_MANY_VALUES, most=MOST_VALUES)

    def _paired(self, children: list[Node]) -> list[tuple[Scalar, Node]]:
        pairs: list[tuple[Scalar, Node]] = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise FileError.of(self.name, key.line, FileCause.KEY_NOT_TEXT)
            # To YAML, `{dice: 3,4}` is a 3, and then a key 4 with no value.
            if pairs and isinstance(last := pairs[-1][1], Scalar) and _carries_on(last, key, value):
                comma = found[0] if (found := _COMMA.match(last.trailing)) else ","
                whole = replace(last, text=last.text + comma + key.text, trailing=key.trailing)
                pairs[-1] = pairs[-1][0], whole
                self._count(key.line, len(last.text) // _TEXT_PER_VALUE)
            else:
                pairs.append((key, value))
        return pairs

    def _merged(self, pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
        """`<<: *alias` brings in the keys that aren't given beside it."""
        kept = [(key, value) for key, value in pairs if key.text != "<<"]
        merged = [value for key, value in pairs if key.text == "<<"]
        given = {folded(key.text) for key, _ in kept} if merged else set()
        for source in (
            one for value in merged for one in (value.items if isinstance(value, Items) else [value])
        ):
            if not isinstance(source, Pairs):
                raise FileError.of(self.name, source.line, FileCause.WANTS_KEYS, key="<<")
            kept += [(key, value) for key, value in source.pairs if folded(key.text) not in given]
            given |= {folded(key.text) for key, _ in source.pairs}
        return kept


def _carries_on(last: Scalar, key: Scalar, value: Node) -> bool:
    bare = isinstance(value, Scalar) and not (value.text or value.quoted or key.quoted or last.quoted)
    words = f"{last.text[-1:]} {key.text}".split()
    return bare and all(whole_number(word) is not None for word in words)
