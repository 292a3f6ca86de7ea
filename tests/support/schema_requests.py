"""Requests made up from an OpenAPI schema, for tests that must cover routes they have never heard of."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote, urlencode

STRINGS = ("x", "a" * 16, "a" * 64, "00000000-0000-4000-8000-000000000000")
MOST_CHOICES = 6


class CannotDerive(Exception):
    pass


class Request(NamedTuple):
    method: str
    url: str
    body: bytes | None


def requests_for(method, path, operation, document, known):
    """The plainest request first, and then one for each value of each parameter.

    `known` gives values for parameters by name, and under `int`, for any other that is a number.
    """
    described = {p["name"]: p for p in operation.get("parameters", ()) if p["in"] != "header"}
    in_path = re.findall(r"\{(\w+)}", path)
    for name in in_path:
        parameter = described.setdefault(name, {"schema": {"type": "string"}})
        if name not in known and parameter["schema"].get("format") == "uuid":
            raise CannotDerive(f"a made-up {name} would only get 404: add a real one to the test's targets")
    choices = {name: _choices(name, p["schema"], document, known) for name, p in described.items()}
    plainest = {
        name: choices[name][0] for name, p in described.items() if name in in_path or p.get("required")
    }
    variants = [plainest | {name: value} for name in described for value in choices[name]]
    content = operation.get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema")
    body = None if schema is None else json.dumps(least(schema, document)).encode()
    urls = (_url(path, in_path, values) for values in (plainest, *variants))
    return [Request(method, url, body) for url in dict.fromkeys(urls)]


def least(schema, document):
    """A smallest value that a JSON schema allows."""
    schema = _plain(schema, document)
    if given := _given(schema):
        return given[0]
    match schema.get("type"):
        case "object":
            return {name: least(schema["properties"][name], document) for name in schema.get("required", ())}
        case "array":
            items = schema.get("prefixItems") or [schema.get("items")] * schema.get("minItems", 0)
            return [least(item, document) for item in items]
        case "integer" | "number":
            return schema.get("minimum", 1)
        case "boolean":
            return True
        case "null":
            return None
        case _:
            return _string(schema)


def _plain(schema, document):
    """With references followed, and the first of any alternatives taken."""
    if "$ref" in schema:
        return _plain(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    alternatives = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    return _plain(alternatives[0], document) if alternatives else schema


def _given(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum") or schema.get("examples")


def _string(schema):
    for text in STRINGS[-1:] if schema.get("format") == "uuid" else STRINGS:
        fits = schema.get("minLength", 0) <= len(text) <= schema.get("maxLength", len(text))
        if fits and re.search(schema.get("pattern", ""), text):
            return text
    raise CannotDerive(
        f"no string at hand fits {schema}: give it `examples`, or add to STRINGS in {__file__}"
    )


def _choices(name, schema, document, known):
    schema = _plain(schema, document)
    if name in known:
        return known[name]
    if given := _given(schema):
        return given[:MOST_CHOICES]
    return known[int] if schema.get("type") == "integer" else [least(schema, document)]


def _url(path, in_path, values):
    texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in values.items()}
    url = path.format_map({name: quote(texts.pop(name)) for name in in_path})
    return f"{url}?{urlencode(texts)}" if texts else url
