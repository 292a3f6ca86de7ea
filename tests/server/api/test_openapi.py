import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from tests.support.client import ORGANISER_TOKEN
from tests.support.sheets import SHEETS, sheet

MATCH = "/api/v1/matches/{match_id}"


@pytest.fixture(scope="module")
def schema(server):
    return server.get("/openapi.json").json()


def check(schema, described, media_type, value):
    shape = described["content"][media_type]["schema"]
    Draft202012Validator(shape | {"components": schema["components"]}).validate(value)


def check_answer(schema, path, answer):
    described = schema["paths"][path][answer.request.method.lower()]["responses"][str(answer.status_code)]
    check(schema, described, answer.headers["content-type"], answer.json())


def test_the_schema_is_valid_and_every_operation_states_its_access_rule(schema):
    validate(schema)
    assert all(operation["x-access"] for path in schema["paths"].values() for operation in path.values())


def test_declarations_are_told_apart_by_type(schema):
    body = schema["paths"][f"{MATCH}/declarations"]["post"]["requestBody"]
    assert body["content"]["application/json"]["schema"]["discriminator"]["propertyName"] == "type"


@pytest.mark.parametrize("name", SHEETS)
def test_real_requests_and_answers_are_as_described(server, schema, name):
    setup, declarations = sheet(name)["setup"], sheet(name)["declarations"]
    check(schema, schema["paths"]["/api/v1/matches"]["post"]["requestBody"], "application/json", setup)
    check_answer(schema, "/api/v1/matches", server.post("/matches", ORGANISER_TOKEN, setup))
    match = server.create(setup)
    declaring = f"{MATCH}/declarations"
    for declaration in [*declarations, declarations[0]]:
        check(schema, schema["paths"][declaring]["post"]["requestBody"], "application/json", declaration)
        check_answer(schema, declaring, match.post("declarations", declaration))
    for what in ("", "state", "events"):
        check_answer(schema, f"{MATCH}/{what}".rstrip("/"), match.get(what))
    check_answer(schema, "/api/v1/matches", server.get("/matches", limit=1))
    check_answer(schema, "/health", server.http.get("/health"))


def test_a_field_is_described_by_its_own_docstring_even_if_inherited(schema):
    attack, move = (schema["components"]["schemas"][name]["properties"] for name in ("Attack", "Move"))
    assert "`unarmed`" in attack["weapon"]["description"]
    assert attack["dice"]["description"] == move["dice"]["description"]
    assert "faces" in move["dice"]["description"]


def operations(schema):
    return [operation for path in schema["paths"].values() for operation in path.values()]


def shapes_within(schema, node, found):
    """The named shapes that `node` refers to, however deep."""
    if isinstance(node, dict) and (name := node.get("$ref", "").rpartition("/")[2]) and name not in found:
        found[name] = schema["components"]["schemas"][name]
        shapes_within(schema, found[name], found)
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        shapes_within(schema, child, found)
    return found


def test_every_field_of_a_request_is_described(schema):
    shapes = shapes_within(schema, [each.get("requestBody") for each in operations(schema)], {})
    assert {"Attack", "Facts", "Weapon", "Slip"} <= shapes.keys()
    bare = [
        f"{name}.{key}"
        for name, shape in shapes.items()
        for key, field in shape.get("properties", {}).items()
        if not field.get("description")
    ]
    assert bare == [], "Write a docstring on the line below each."


def test_every_parameter_is_described(schema):
    bare = [
        f"{operation['operationId']}: {parameter['name']}"
        for operation in operations(schema)
        for parameter in operation.get("parameters", ())
        if not parameter.get("description")
    ]
    assert bare == [], "Give each a `description`, or add one in a path to PATH_MEANINGS."
