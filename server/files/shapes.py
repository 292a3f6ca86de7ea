"""From a file's tree to a struct. The struct's types say how each value is read, so `no` can be a name."""

import re
from collections.abc import Sequence
from typing import Any, Final

import msgspec
from msgspec import inspect

from server.files.causes import FileCause
from server.files.faults import FileFaults
from server.files.nodes import Items, Node, Pairs, Scalar
from server.files.scalars import ScalarError, by_fold, choice, is_prose, scalar_value, type_of
from server.files.spelling import folded, likely_fix, narrowed, nearest
from server.files.syntax import width_hint

_KEYED: Final = (inspect.StructType, inspect.DictType)
_LISTED: Final = (inspect.VarTupleType, inspect.TupleType)
_LONGEST_VALUE: Final = 10_000
_BETWEEN_NUMBERS: Final = re.compile(r"\s*[,、]\s*|\s+")
_SPAN: Final = re.compile(r"([0-9]{1,2})[-~\N{EN DASH}\N{WAVE DASH}]([0-9]{1,2})")
_BETWEEN_WORDS: Final = re.compile(r"\s*[,、]\s*")


class ShapeReader:
    """Notes every fault, and the line of each field, under a path such as `units[2].weapons[0]`."""

    def __init__(self, faults: FileFaults) -> None:
        self.faults = faults
        self.lines: dict[str, int] = {}

    def read(self, node: Node, shape: Any, key: str) -> Any:
        """A `shape`, or None if there was a fault. `key` is what messages call the node."""
        stated = self.stated(node, shape, key)
        return None if stated is None else msgspec.convert(stated, shape)

    def stated(self, node: Node, shape: Any, key: str) -> Any:
        """As `read`, but in plain values, and so without the defaults of what was left out."""
        before = len(self.faults)
        plain = self._value(node, type_of(shape), "", key)
        return plain if len(self.faults) == before else None

    def line_of(self, path: str) -> int:
        """Where the field is or, if it was left out, where it belongs."""
        while path not in self.lines:
            path = path[: max(path.rfind("."), path.rfind("["), 0)]
        return self.lines[path]

    def keyed(self, node: Pairs, keys: tuple[str, ...]) -> tuple[dict[str, Node], set[str]]:
        """The values under their proper keys, and the keys that seem to have been misspelt."""
        values: dict[str, Node] = {}
        lines: dict[str, int] = {}
        misspelt = set()
        for typed, value in node.pairs:
            key = by_fold(keys).get(folded(typed.text))
            if key in lines:
                self.faults.add(typed.line, FileCause.DUPLICATE_KEY, key=key, first=lines[key])
            elif key is not None:
                values[key], lines[key] = value, typed.line
            else:
                misspelt.add(self._note_unknown(typed, value, keys))
        return values, misspelt

    def scalar(self, text: str, wanted: inspect.Type, key: str) -> object:
        return scalar_value(text, wanted, key)

    def _note_unknown(self, typed: Scalar, value: Node, keys: tuple[str, ...]) -> str:
        likely = nearest(narrowed(typed.text).partition(":")[0], keys)
        bare = isinstance(value, Scalar) and value.is_blank
        if bare and (likely is None or ":" in narrowed(typed.text)):
            self.faults.add(typed.line, FileCause.STRAY_TEXT, width_hint(typed.text), key=typed.text)
        else:
            hint = width_hint(typed.text) or likely_fix(typed.text, keys)
            self.faults.add(typed.line, FileCause.UNKNOWN_KEY, hint, key=typed.text.strip())
        return likely or ""

    def _value(self, node: Node, wanted: inspect.Type, path: str, key: str) -> object:
        self.lines[path] = node.line
        kinds = _kinds_of(wanted)
        try:
            if isinstance(node, Scalar):
                return self._from_scalar(node, kinds, path, key)
            fitting = [
                kind for kind in kinds if isinstance(kind, _KEYED if isinstance(node, Pairs) else _LISTED)
            ]
            if not fitting:
                raise ScalarError(_what_is_wanted(kinds), key=key)
            if isinstance(node, Items):
                return self._from_items(node, fitting[0], path, key)
            return self._from_pairs(node, fitting, path)
        except ScalarError as error:
            self.faults.note(node.line, error.message)
            return None

    def _from_scalar(self, node: Scalar, kinds: Sequence[inspect.Type], path: str, key: str) -> object:
        if (node.is_blank or node.is_null) and inspect.NoneType() in kinds:
            return None
        if node.is_blank:
            raise ScalarError(FileCause.NO_VALUE, key=key)
        if len(node.text) > _LONGEST_VALUE:
            raise ScalarError(FileCause.TOO_LONG, key=key, most=_LONGEST_VALUE)
        errors = []
        for kind in sorted(kinds, key=lambda kind: isinstance(kind, (*_KEYED, *_LISTED, inspect.NoneType))):
            try:
                if isinstance(kind, _LISTED) and (items := _split(node, kind)):
                    return self._from_items(items, kind, path, key)
                return self.scalar(node.text, kind, key)
            except ScalarError as error:
                errors.append(error)
        raise errors[0]

    def _from_items(self, node: Items, wanted: inspect.Type, path: str, key: str) -> list[object]:
        assert isinstance(wanted, _LISTED)
        items = node.items
        if isinstance(_first_type(wanted), inspect.IntType):  # `[3 4]` is one value to YAML
            parts = (_split(item, wanted) if isinstance(item, Scalar) else None for item in items)
            items = [
                one
                for item, part in zip(items, parts, strict=True)
                for one in (part.items if part else [item])
            ]
        if key == "rolls":  # Among dice, `3-4` would be two faces.
            items = [roll for item in items for roll in _spanned(item)]
        if isinstance(wanted, inspect.TupleType):
            types = wanted.item_types
            least = most = len(types)
        else:
            types = (wanted.item_type,) * len(items)
            least, most = wanted.min_length or 0, wanted.max_length or len(items)
        if not least <= len(items) <= most:
            span = most if least == most else f"{least}–{most}"
            raise ScalarError(FileCause.WRONG_COUNT, key=key, wanted=span, count=len(items))
        return [self._value(item, types[index], f"{path}[{index}]", key) for index, item in enumerate(items)]

    def _entries(self, node: Pairs, keys: inspect.Type, name: str) -> dict[str, Node]:
        """A mapping's keys are the members of an enum, or else ids of the writer's choosing."""
        if isinstance(keys, inspect.EnumType):
            return self.keyed(node, tuple(member.value for member in keys.cls))[0]
        values: dict[str, Node] = {}
        lines: dict[str, int] = {}
        for typed, value in node.pairs:
            try:
                key = str(scalar_value(typed.text, keys, name))
            except ScalarError as error:
                self.faults.note(typed.line, error.message)
                continue
            if key in lines:
                self.faults.add(typed.line, FileCause.DUPLICATE_KEY, key=key, first=lines[key])
            else:
                values[key], lines[key] = value, typed.line
        return values

    def _from_pairs(self, node: Pairs, kinds: Sequence[inspect.Type], path: str) -> dict[str, object]:
        prefix = f"{path}." if path else ""
        if isinstance(table := kinds[0], inspect.DictType):
            values = self._entries(node, table.key_type, path.rpartition(".")[2])
            return {
                key: self._value(held, table.value_type, prefix + key, key) for key, held in values.items()
            }
        struct = _tagged(node, [kind for kind in kinds if isinstance(kind, inspect.StructType)])
        tag: dict[str, object] = {struct.tag_field: struct.tag} if struct.tag_field else {}
        values, misspelt = self.keyed(node, (*tag, *(field.encode_name for field in struct.fields)))
        read = tag
        for field in struct.fields:
            key, held = field.encode_name, values.get(field.encode_name)
            if isinstance(held, Scalar) and held.doubtful_comment and _takes_prose(field.type):
                self.faults.add(held.line, FileCause.CUT_BY_A_COMMENT, key=key, comment=held.doubtful_comment)
            elif held is not None and (field.required or not _is_left_empty(held, field.type)):
                read[key] = self._value(held, field.type, prefix + key, key)
            elif isinstance(held, Scalar) and held.is_null and field.default is None:
                read[key] = None
            elif field.required and key not in misspelt:
                self.faults.add(node.line, FileCause.MISSING_KEY, key=key)
        return read


def _tagged(node: Pairs, structs: Sequence[inspect.StructType]) -> inspect.StructType:
    """The one of several structs that the node's `type` names."""
    field = structs[0].tag_field
    if field is None:
        return structs[0]
    by_tag, tag = {str(struct.tag): struct for struct in structs}, node.get(field)
    if tag is None:
        for typed, _ in node.pairs:
            if nearest(typed.text, [field]):
                raise ScalarError(
                    FileCause.UNKNOWN_KEY, FileCause.LIKELY.worded(likely=field), key=typed.text
                )
        raise ScalarError(FileCause.MISSING_KEY, key=field)
    if not isinstance(tag, Scalar):
        raise ScalarError(FileCause.WANTS_ONE, key=field)
    return by_tag[choice(tag.text, tuple(by_tag), field)]


def _kinds_of(wanted: inspect.Type) -> Sequence[inspect.Type]:
    return wanted.types if isinstance(wanted, inspect.UnionType) else (wanted,)


def _takes_prose(wanted: inspect.Type) -> bool:
    return any(map(is_prose, _kinds_of(wanted)))


def _is_left_empty(node: Node, wanted: inspect.Type) -> bool:
    return isinstance(node, Scalar) and (
        node.is_blank or (node.is_null and not isinstance(wanted, inspect.StrType))
    )


def _first_type(wanted: inspect.VarTupleType | inspect.TupleType) -> inspect.Type:
    return wanted.item_types[0] if isinstance(wanted, inspect.TupleType) else wanted.item_type


def _split(node: Scalar, wanted: inspect.VarTupleType | inspect.TupleType) -> Items | None:
    """A list of plain values may be typed with no brackets: `3,4`, `3 4` or `flight, diving`."""
    item = _first_type(wanted)
    if all(isinstance(kind, (*_KEYED, *_LISTED)) for kind in _kinds_of(item)):
        return None
    if is_prose(item) and len(rows := node.text.strip().splitlines()) > 1:
        # The rows of a map may be one block of text, which starts on the line below its key.
        lines = enumerate(rows, node.line + 1)
        return Items(node.line, [Scalar(line, row, quoted=True) for line, row in lines if row.strip()])
    between = _BETWEEN_NUMBERS if isinstance(item, inspect.IntType) else _BETWEEN_WORDS
    words = between.split(" ".join(narrowed(node.text).strip("[](), ").split()))
    return Items(node.line, [Scalar(node.line, word, quoted=True) for word in words])


def _spanned(node: Node) -> Sequence[Node]:
    """A table's rolls may be given as it prints them: `6-8` is 6, 7 and 8."""
    span = _SPAN.fullmatch(node.text) if isinstance(node, Scalar) else None
    rolls = range(int(span[1]), int(span[2]) + 1) if span else ()
    return [Scalar(node.line, str(roll), quoted=True) for roll in rolls] or [node]


def _what_is_wanted(kinds: Sequence[inspect.Type]) -> FileCause:
    if any(isinstance(kind, _KEYED) for kind in kinds):
        return FileCause.WANTS_KEYS
    return FileCause.WANTS_LIST if any(isinstance(kind, _LISTED) for kind in kinds) else FileCause.WANTS_ONE
