"""What one OpenAPI schema takes away from an older one, whatever either calls its shapes."""

import json
import re
from math import inf

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


def schema_breaks(old, new):
    """A sentence for each thing that a client of `old` relied on and `new` lacks. Additions give none."""
    requests, responses = _Shapes(old, new, sent=True), _Shapes(old, new, sent=False)
    operations = {_route(method, path): (path, operation) for method, path, operation in _operations(new)}
    breaks = []
    for method, path, was in _operations(old):
        if _route(method, path) in operations:
            new_path, now = operations[_route(method, path)]
            found = [
                *_access_breaks(was, now),
                *_parameter_breaks(requests, _parameters(path, was), _parameters(new_path, now)),
                *_body_breaks(requests, was.get("requestBody", {}), now.get("requestBody", {})),
                *_response_breaks(responses, was["responses"], now["responses"]),
            ]
        else:
            found = ["is gone"]
        breaks += [f"{method.upper()} {path} {each}" for each in found]
    return breaks


def _operations(schema):
    return [(method, path, each) for path, item in schema["paths"].items() for method, each in item.items()]


def _route(method, path):
    return method, re.sub(r"\{\w+\}", "{}", path)


def _parameters(path, operation):
    """Clients never send the name of a path's parameter, so it goes by its position."""
    positions = re.findall(r"\{(\w+)\}", path)
    names = {"path": lambda name: positions.index(name) + 1, "header": str.lower}
    return {
        f"{each['in']} parameter {names.get(each['in'], str)(each['name'])}": each
        for each in operation.get("parameters", [])
    }


def _access_breaks(was, now):
    if was["x-access"] != now["x-access"]:
        yield f"has access {now['x-access']}, not {was['x-access']}"


def _parameter_breaks(shapes, was, now):
    for name, parameter in was.items():
        if name in now:
            yield from (name + each for each in shapes.breaks(parameter["schema"], now[name]["schema"]))
        else:
            yield f"{name} is gone"
    for name, parameter in now.items():
        if parameter.get("required") and not was.get(name, {}).get("required"):
            yield f"{name} is newly required"


def _body_breaks(shapes, was, now):
    if now.get("required") and not was.get("required"):
        yield "body is newly required"
    yield from _content_breaks(shapes, "body", was, now)


def _response_breaks(shapes, was, now):
    for status, response in was.items():
        if status in now:
            yield from _content_breaks(shapes, status, response, now[status])
        else:
            yield f"{status} is gone"


def _content_breaks(shapes, label, was, now):
    for media_type, old in was.get("content", {}).items():
        new = now.get("content", {}).get(media_type)
        # A body that may be any bytes may still be a file of the old kind.
        if new is None and shapes.sent and old.get("schema", {}).get("format") == "binary":
            new = now.get("content", {}).get("application/octet-stream")
        if new is None:
            yield f"{label} as {media_type} is gone"
        else:
            yield from (label + each for each in shapes.breaks(old.get("schema", {}), new.get("schema", {})))


class _Shapes:
    """Compares the JSON Schemas of what clients have `sent`, or else of what they are answered."""

    def __init__(self, old, new, *, sent):
        self.old, self.new, self.sent = old, new, sent
        self.compared = {}

    def breaks(self, was, now):
        """Each starts with the way to it from here, such as `.units[].id is gone`."""
        pair = json.dumps([was, now])
        if pair not in self.compared:
            # A shape that contains itself meets this, and is taken as sound until shown otherwise.
            self.compared[pair] = []
            offered = _members(self.new, now)
            self.compared[pair] = [
                each for member in _members(self.old, was) for each in self._nearest(member, offered)
            ]
        return self.compared[pair]

    def _nearest(self, was, offered):
        """A member of a union is kept if any one of the new members takes its place."""
        heirs = [now for now in offered if self._is_heir(was, now)]
        if not heirs:
            return [f" has lost {_description(self.old, was)}"]
        tag = _tag(self.old, was)
        found = min((list(self._member_breaks(was, now)) for now in heirs), key=len)
        return [f"<{tag}>{each}" if tag else each for each in found]

    def _is_heir(self, was, now):
        if "const" in now:
            return "const" in was and json.dumps(was["const"]) == json.dumps(now["const"])
        if "type" not in now:
            return self.sent or "type" not in was
        widened = self.sent and (was.get("type"), now["type"]) == ("integer", "number")
        tag = _tag(self.old, was)
        return widened or (was.get("type") == now["type"] and (not tag or tag == _tag(self.new, now)))

    def _member_breaks(self, was, now):
        if "type" not in now:
            return
        yield from self._field_breaks(was, now)
        for key, step in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " key")):
            if isinstance(was.get(key), dict) or isinstance(now.get(key), dict):
                yield from (step + each for each in self.breaks(_inner(was, key), _inner(now, key)))
        for index, item in enumerate(was.get("prefixItems", [])):
            heir = next(iter(now.get("prefixItems", [])[index:]), now.get("items", {}))
            yield from (f"[{index}]{each}" for each in self.breaks(item, heir))
        if self.sent and "const" not in was:
            yield from _bound_breaks(was, now)

    def _field_breaks(self, was, now):
        fields = now.get("properties", {})
        for name, field in was.get("properties", {}).items():
            if name in fields:
                yield from (f".{name}{each}" for each in self.breaks(field, fields[name]))
            else:
                yield f".{name} is gone"
        before, after = set(was.get("required", [])), set(now.get("required", []))
        if self.sent:
            yield from (f".{name} is newly required" for name in sorted(after - before))
        else:
            yield from (f".{name} may now be left out" for name in sorted((before - after) & set(fields)))


def _inner(shape, key):
    """An object's keys are strings, whether or not its schema says so."""
    inner = shape.get(key, {})
    return {"type": "string"} | inner if key == "propertyNames" else inner


def _bound_breaks(was, now):
    narrowed = [key for key in LOWER_BOUNDS if now.get(key, -inf) > was.get(key, -inf)]
    narrowed += [key for key in UPPER_BOUNDS if now.get(key, inf) < was.get(key, inf)]
    # Whether one pattern allows all that another does can't be told, so only a first one counts.
    narrowed += [key for key in ("pattern", "multipleOf") if key in now and key not in was]
    return [f" has a tighter {key}" for key in narrowed]


def _members(schema, shape):
    """A shape as a flat union, in which each value of an enum is a member."""
    if isinstance(shape, bool):
        return [{}] if shape else []
    if "$ref" in shape:
        return _members(schema, schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]])
    if "allOf" in shape:
        (only,) = shape["allOf"]
        return _members(schema, only)
    if union := shape.get("anyOf") or shape.get("oneOf"):
        return [member for each in union for member in _members(schema, each)]
    if "enum" in shape or "const" in shape:
        values = shape["enum"] if "enum" in shape else [shape["const"]]
        return [
            {"type": "null"} if each is None else {"type": JSON_TYPES[type(each)], "const": each}
            for each in values
        ]
    if isinstance(shape.get("type"), list):
        return [shape | {"type": each} for each in shape["type"]]
    return [shape]


def _tag(schema, member):
    """The one value of its `type` field, if it is a member of a tagged union."""
    values = _members(schema, member.get("properties", {}).get("type", {}))
    return values[0].get("const") if len(values) == 1 else None


def _description(schema, member):
    if "const" in member:
        return f"the value {member['const']}"
    return f"the member {_tag(schema, member) or member.get('type', 'of any type')}"
