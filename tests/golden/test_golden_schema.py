"""The OpenAPI schema of each release, to which later versions may only add.

No `openapi.json` is ever regenerated. The one in this folder is version 0.1.0's.
"""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.schema_breaks import schema_breaks
from tests.support.sheets import DUEL

GOLDEN = Path(__file__).parent
TEXT = (GOLDEN / "openapi.json").read_text(encoding="utf-8")
RELEASED = json.loads(TEXT)

GONE = object()
ROUTE = "/api/v1/matches/{match_id}/declarations"
DECLARE = ("paths", ROUTE, "post")
BODY = (*DECLARE, "requestBody", "content", "application/json", "schema")
SHAPES = ("components", "schemas")
ATTACK, FACTS, RECEIPT = ((*SHAPES, name) for name in ("Attack", "Facts", "Receipt"))
TEXT_SHAPE = {"type": "string"}


@pytest.mark.parametrize("path", sorted(GOLDEN.rglob("openapi.json")), ids=lambda path: path.parent.name)
def test_nothing_in_a_released_schema_is_removed_or_newly_required(server, path):
    breaks = schema_breaks(json.loads(path.read_bytes()), body_of(server.get("/openapi.json"), 200))

    # A `ready` lacks its nonce only in a match on joint dice, which version 0.1.0 couldn't play.
    assert [each for each in breaks if not each.endswith("<ready>.nonce may now be left out")] == []


@pytest.mark.parametrize(("media_type", "kind"), [("application/jsonl", "jsonl"), ("application/zip", "zip")])
def test_an_import_may_still_have_a_media_type_that_the_released_schema_gave(server, media_type, kind):
    match = server.create(DUEL)
    file, headers = match.get("export", format=kind).content, {"Content-Type": media_type}
    imported = body_of(server.request("POST", "/imports", ORGANISER_TOKEN, headers, content=file), 200)
    assert len(imported["matches"]) == 1


def changed(way, value):
    """The released schema, with `value` at the end of `way`. In a list, "+" is a new last item."""
    schema = json.loads(TEXT)
    parent, key = reduce(getitem, way[:-1], schema), way[-1]
    if value is GONE:
        del parent[key]
    elif key == "+":
        parent.append(value)
    else:
        parent[key] = value
    return schema


BREAKS = [
    (("paths", ROUTE), GONE, "is gone"),
    (DECLARE, GONE, "is gone"),
    ((*DECLARE, "x-access"), "official", "has access official, not member"),
    ((*DECLARE, "parameters", 0), GONE, "header parameter idempotency-key is gone"),
    ((*DECLARE, "parameters", 1, "required"), True, "query parameter after is newly required"),
    ((*DECLARE, "parameters", 1, "schema"), TEXT_SHAPE, "query parameter after has lost the member integer"),
    (
        (*DECLARE, "parameters", "+"),
        {"name": "seat", "in": "query", "required": True, "schema": TEXT_SHAPE},
        "query parameter seat is newly required",
    ),
    ((*DECLARE, "requestBody"), GONE, "body as application/json is gone"),
    ((*BODY, "anyOf", 0), GONE, "body has lost the member ready"),
    ((*ATTACK, "properties", "aim"), GONE, "body<attack>.aim is gone"),
    ((*ATTACK, "required", "+"), "target", "body<attack>.target is newly required"),
    ((*ATTACK, "properties", "aim", "anyOf", 1), GONE, "body<attack>.aim has lost the member null"),
    ((*ATTACK, "properties", "targets", "maxItems"), 8, "body<attack>.targets has a tighter maxItems"),
    ((*ATTACK, "properties", "dice", "items", "minimum"), 2, "body<attack>.dice[] has a tighter minimum"),
    (
        (*ATTACK, "properties", "at", "anyOf", 0, "prefixItems", 1),
        TEXT_SHAPE,
        "body<attack>.at[1] has lost the member integer",
    ),
    ((*FACTS, "properties", "engages"), GONE, "body<move>.facts.engages is gone"),
    ((*SHAPES, "Band", "enum"), ["short", "long"], "body<move>.facts.band has lost the value medium"),
    ((*DECLARE, "responses", "409"), GONE, "409 is gone"),
    ((*RECEIPT, "properties", "hash"), GONE, "201.receipt.hash is gone"),
    ((*RECEIPT, "required"), [], "201.receipt.hash may now be left out"),
    ((*RECEIPT, "properties", "seq"), TEXT_SHAPE, "201.receipt.seq has lost the member integer"),
    ((*SHAPES, "Cause", "enum"), ["other"], "422.cause has lost the value no_levels"),
]


@pytest.mark.parametrize(("way", "value", "expected"), BREAKS, ids=[each[-1] for each in BREAKS])
@pytest.mark.slow
def test_a_break_in_the_schema_is_found(way, value, expected):
    assert f"POST {ROUTE} {expected}" in schema_breaks(RELEASED, changed(way, value))


ADDITIONS = {
    "route": (("paths", "/api/v1/more"), RELEASED["paths"]["/health"]),
    "parameter": ((*DECLARE, "parameters", "+"), {"name": "seat", "in": "query", "schema": TEXT_SHAPE}),
    "status": ((*DECLARE, "responses", "410"), {"description": "Gone"}),
    "request field": ((*FACTS, "properties", "more"), TEXT_SHAPE),
    "request field made optional": ((*SHAPES, "WithdrawTeam", "required"), []),
    "response field": ((*RECEIPT, "properties", "more"), TEXT_SHAPE),
    "value": ((*SHAPES, "Band", "enum", "+"), "extreme"),
    "member": ((*BODY, "anyOf", "+"), {"type": "object", "properties": {"type": {"enum": ["more"]}}}),
    "wider bound": ((*ATTACK, "properties", "targets", "maxItems"), 10),
}


@pytest.mark.parametrize("name", ADDITIONS)
@pytest.mark.slow
def test_an_addition_to_the_schema_is_no_break(name):
    assert schema_breaks(RELEASED, changed(*ADDITIONS[name])) == []


def test_the_names_of_shapes_and_of_a_path_s_parameters_may_change():
    renamed = json.loads(TEXT.replace("/schemas/", "/schemas/New").replace("match_id", "game"))
    shapes = renamed["components"]["schemas"]
    renamed["components"]["schemas"] = {f"New{name}": shape for name, shape in shapes.items()}

    assert schema_breaks(RELEASED, renamed) == []
