"""Routes for the text of the rules."""

from http import HTTPStatus
from typing import Annotated

from litestar import get
from litestar.params import PathParameter, QueryParameter
from msgspec import Struct

from domain.model.rule_ids import Rule
from domain.model.versions import NEWEST
from domain.text.narration import Language
from domain.text.rulebook import Article, rulebook
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.parameters import Lang
from server.api.request import ApiRequest
from server.errors import NotFound

AskedVersion = Annotated[
    int | None,
    QueryParameter(
        ge=1, le=NEWEST, description="Only this version's clauses. With none, each says where it holds."
    ),
]


class Rulebook(Struct):
    """`version` is the one that was asked for, or else the newest."""

    version: int
    language: Language
    rules: list[Article]


@get("/rules", opt=contract(Access.PUBLIC, answer=Rulebook))
async def list_rules(request: ApiRequest, lang: Lang = None, version: AskedVersion = None) -> Json:
    """Every rule, in reading order, with the standing of each clause."""
    language = lang or request.language
    return json(Rulebook(version or NEWEST, language, list(rulebook(language, version).values())))


@get("/rules/{rule_id:str}", opt=contract(Access.PUBLIC, answer=Article, problems=(HTTPStatus.NOT_FOUND,)))
async def read_rule(
    request: ApiRequest,
    rule_id: Annotated[str, PathParameter()],
    lang: Lang = None,
    version: AskedVersion = None,
) -> Json:
    """The rule that a roll or a refusal cites."""
    try:
        rule = Rule(rule_id)
    except ValueError:
        raise NotFound("There is no such rule. GET /api/v1/rules lists them.") from None
    return json(rulebook(lang or request.language, version)[rule])


ROUTES = (list_rules, read_rule)
