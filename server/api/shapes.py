"""The JSON Schema of bodies and answers: msgspec's, with each field described, as generators can read it."""

import ast
import inspect
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Final, get_origin

from msgspec import Struct
from msgspec.inspect import StructType, multi_type_info
from msgspec.json import schema_components
from msgspec.structs import astuple

Document = dict[str, Any]

_REFERENCE: Final = "#/components/schemas/{name}"


def describe_shapes(shapes: Sequence[object]) -> tuple[dict[object, Document], dict[str, Document]]:
    """The schema of each shape, and the named components that those refer to."""
    structs: dict[object, StructType] = {}
    _collect(multi_type_info(shapes), structs)
    everything = [*shapes, *structs]
    references, components = schema_components(everything, ref_template=_REFERENCE)
    schemas = dict(zip(everything, references, strict=True))
    for shape, struct in structs.items():
        _describe_fields(struct, components[schemas[shape]["$ref"].rpartition("/")[2]]["properties"])
    for schema in _within([*references, *components.values()]):
        _simplify(schema)
    return schemas, components


def _collect(node: object, structs: dict[object, StructType]) -> None:
    """msgspec tells of a type as a tree of structs and tuples, which may have cycles."""
    if isinstance(node, StructType):
        if node.cls in structs:
            return
        structs[node.cls] = node
    for child in astuple(node) if isinstance(node, Struct) else node if isinstance(node, tuple) else ():
        _collect(child, structs)


def _describe_fields(struct: StructType, properties: dict[str, Document]) -> None:
    if struct.tag_field:
        properties[struct.tag_field]["description"] = f"Always `{struct.tag}`."
    for owner in reversed((get_origin(struct.cls) or struct.cls).__mro__):
        if owner is not Struct and issubclass(owner, Struct):
            meanings = _field_docstrings(owner.__module__).get(owner.__name__, {})
            for field in struct.fields:
                if field.name in meanings:
                    properties[field.encode_name]["description"] = meanings[field.name]


@cache
def _field_docstrings(module: str) -> dict[str, dict[str, str]]:
    """By class and then by field. Python keeps no docstring of a field, so they are read from the source."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    return {each.name: dict(_documented(each)) for each in tree.body if isinstance(each, ast.ClassDef)}


def _documented(definition: ast.ClassDef) -> Iterator[tuple[str, str]]:
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                yield name, inspect.cleandoc(text)


def _within(schemas: list[Document]) -> Iterator[Document]:
    for schema in schemas:
        yield schema
        single = [schema.get("items"), schema.get("additionalProperties")]
        inner = [
            *schema.get("properties", {}).values(),
            *schema.get("anyOf", ()),
            *schema.get("prefixItems", ()),
        ]
        yield from _within([*inner, *(each for each in single if isinstance(each, dict))])


def _simplify(schema: Document) -> None:
    """Takes out what openapi-python-client refuses. The same values are valid afterwards."""
    if schema.get("items") is False:
        del schema["items"]  # A tuple's `maxItems` says as much.
    if isinstance(schema.get("default"), dict):
        schema["x-default"] = schema.pop("default")
