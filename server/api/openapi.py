"""The OpenAPI schema. Litestar describes paths and parameters; bodies come from each route's contract."""

from http import HTTPStatus
from importlib.metadata import version

from litestar import Litestar
from litestar.handlers import HTTPRouteHandler
from litestar.openapi import OpenAPIConfig
from litestar.types import ControllerRouterHandler

from server.api import problems, signatures
from server.api.contract import Access, Contract, contracts
from server.api.parameters import PATH_MEANINGS
from server.api.request import ApiRequest
from server.api.shapes import Document, describe_shapes

# The one media type that every generator takes for a file.
FILE: Document = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
LANG: Document = {
    "name": "lang",
    "in": "query",
    "schema": {"type": "string"},
    "description": "The language of any sentences, `en` or `ja`. Otherwise Accept-Language decides.",
}
SIGNATURE: list[Document] = [
    {
        "name": name,
        "in": "header",
        "schema": {"type": "string", "pattern": f"^{form}$"},
        "description": meaning,
    }
    for name, (form, meaning) in signatures.HEADERS.items()
]


def describe(app: Litestar, routes: list[ControllerRouterHandler]) -> Document:
    """The schema of those of the application's routes that are given."""
    # A scratch application, because the real one must not serve Litestar's pages, which load from CDNs.
    config = OpenAPIConfig(
        title="Flattop",
        version=version("flattop"),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
    )
    scratch = Litestar(routes, request_class=ApiRequest, openapi_config=config, logging_config=None)
    document = scratch.openapi_schema.to_schema()
    stated = [route for route in contracts(app) if route.path in document["paths"]]
    shapes = [problems.Problem, *(shape for route in stated for shape in route.contract.shapes)]
    schemas, components = describe_shapes(shapes)
    for method, path, handler, contract in stated:
        _complete(document["paths"][path][method.lower()], path, handler, contract, schemas)
    document["components"]["schemas"].update(components)
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document


def _complete(
    operation: Document,
    path: str,
    handler: HTTPRouteHandler,
    contract: Contract,
    schemas: dict[object, Document],
) -> None:
    operation["x-access"] = contract.access.value
    if contract.access is not Access.PUBLIC:
        operation["security"] = [{"token": []}] if contract.access.needs_token else [{}, {"token": []}]
    for parameter in operation.get("parameters", ()):
        _forbid_null(parameter["schema"])
        if parameter["in"] == "path" and parameter["name"] in PATH_MEANINGS:
            parameter.setdefault("description", PATH_MEANINGS[parameter["name"]])
    if contract.may_be_signed:
        operation["parameters"] += SIGNATURE
    if contract.body is not None:
        content = {"application/json": {"schema": schemas[contract.body]}}
        operation["requestBody"] = {"required": True, "content": content}
    elif contract.takes_file:
        operation["requestBody"] = {"required": True, "content": FILE}
    success = HTTPStatus(handler.status_code)
    answer: Document = {"description": success.phrase}
    if contract.downloads:
        answer["content"] = FILE | {media_type: {} for media_type in contract.downloads}
    elif success is not HTTPStatus.NO_CONTENT:
        schema = {"schema": schemas[contract.answer]} if contract.answer else {}
        answer["content"] = {handler.media_type or "application/json": schema}
    problem = {problems.MEDIA_TYPE: {"schema": schemas[problems.Problem]}}
    operation["responses"] = {str(success.value): answer} | {
        str(status.value): {"description": status.phrase, "content": problem}
        for status in sorted(_problems(operation, path, contract))
    }
    parameters = operation.get("parameters", [])
    if contract.access is not Access.PUBLIC and all(p["name"] != LANG["name"] for p in parameters):
        operation["parameters"] = [*parameters, LANG]


def _forbid_null(schema: Document) -> None:
    """A parameter can be left out, but a URL has no way to say null."""
    kinds = [kind for kind in schema.pop("oneOf", ()) if kind != {"type": "null"}]
    schema.update(kinds[0] if len(kinds) == 1 else {"oneOf": kinds} if kinds else {})
    for keyword in ("type", "enum"):
        if isinstance(schema.get(keyword), list):
            schema[keyword] = [choice for choice in schema[keyword] if choice not in ("null", None)]


def _problems(operation: Document, path: str, contract: Contract) -> set[HTTPStatus]:
    guarded = contract.access is not Access.PUBLIC
    implied = {
        HTTPStatus.BAD_REQUEST: "parameters" in operation or contract.body is not None,
        HTTPStatus.UNAUTHORIZED: guarded,
        HTTPStatus.FORBIDDEN: contract.access.needs_token,
        HTTPStatus.NOT_FOUND: "{" in path,
        HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "requestBody" in operation,
        HTTPStatus.TOO_MANY_REQUESTS: guarded,
        HTTPStatus.SERVICE_UNAVAILABLE: guarded,
    }
    return {status for status, applies in implied.items() if applies} | set(contract.problems)
