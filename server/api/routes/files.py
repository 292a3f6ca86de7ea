"""Routes that read people's own files, so that a page can fill its form from one. They store nothing."""

from http import HTTPStatus
from typing import Annotated, Literal

from litestar import Response, get, post
from litestar.datastructures import UploadFile
from litestar.params import QueryParameter
from msgspec import Raw, Struct

from domain.model.setup.scenario import SCENARIOS, ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Catalogue, Player, UnitSheet
from domain.tournament.teams import Team
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.parameters import Lang
from server.api.problems import LineProblem
from server.api.request import ApiRequest
from server.errors import Malformed
from server.exports.export import MEDIA_TYPES
from server.files.catalogue.template import catalogue_csv, catalogue_xlsx
from server.files.columns import Column
from server.files.faults import FileFault
from server.files.nodes import MOST_SHEET_BYTES
from server.files.roster_template import template_csv, template_xlsx
from server.files.rosters import MOST_ROSTER_BYTES
from server.files.sheets import ScoreSheet
from server.jobs.files import catalogue_in, roster_in, setup_as_json, sheet_as_json

FileName = Annotated[str, QueryParameter(max_length=255, description="What messages call the file.")]
Format = Annotated[
    Literal["csv", "xlsx"], QueryParameter(name="format", description="The kind of file to make.")
]

FAULTY = (HTTPStatus.UNPROCESSABLE_ENTITY,)
TEMPLATES = {"csv": template_csv, "xlsx": template_xlsx}
CATALOGUE_TEMPLATES = {"csv": catalogue_csv, "xlsx": catalogue_xlsx}
SPREADSHEETS = (MEDIA_TYPES["csv"], MEDIA_TYPES["xlsx"])


class ReadRoster(Struct):
    """`players` and `units` fit a set-up, and each of `teams` can be entered in a tournament.

    `columns` are those in which any row states something.
    """

    players: list[Player]
    units: list[UnitSheet]
    teams: list[Team]
    notes: list[LineProblem]
    columns: list[Column]


class ReadCatalogue(Struct):
    """`catalogue` fits a set-up."""

    catalogue: Catalogue
    notes: list[LineProblem]


@post(
    "/files/sheet",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_SHEET_BYTES,
    opt=contract(Access.ORGANISER, takes_file=True, answer=ScoreSheet, problems=FAULTY),
)
async def read_sheet(request: ApiRequest, name: FileName = "sheet") -> Json:
    """The body is a set-up or a score sheet, in YAML or JSON. It is checked by the rules."""
    return json(Raw(await request.job(sheet_as_json, await request.bounded_body(), name)))


@post(
    "/files/setup",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_SHEET_BYTES,
    opt=contract(Access.ORGANISER, takes_file=True, answer=SetupSheet, problems=FAULTY),
)
async def read_setup(request: ApiRequest, name: FileName = "setup") -> Json:
    """The body is all or part of a set-up, in YAML or JSON. The answer has just the keys that it states."""
    return json(Raw(await request.job(setup_as_json, await request.bounded_body(), name)))


@post(
    "/files/roster",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_ROSTER_BYTES,
    opt=contract(Access.ORGANISER, takes_file=True, answer=ReadRoster, problems=FAULTY),
)
async def read_roster(request: ApiRequest, name: FileName = "roster") -> Json:
    """The body is a roster in CSV, TSV or xlsx, or a form with it and the `setup` whose catalogue it uses."""
    content, setup = await _with_setup(request, "roster")
    roster = await request.job(roster_in, content, name, setup)
    notes = _notes(request, roster.notes)
    return json(ReadRoster(roster.players, roster.units, roster.teams, notes, roster.columns))


@post(
    "/files/catalogue",
    status_code=HTTPStatus.OK,
    request_max_body_size=MOST_ROSTER_BYTES,
    opt=contract(Access.ORGANISER, takes_file=True, answer=ReadCatalogue, problems=FAULTY),
)
async def read_catalogue_file(request: ApiRequest, name: FileName = "catalogue") -> Json:
    """The body is a catalogue in CSV, TSV or xlsx, or a form with it and the `setup` that it adds to."""
    content, setup = await _with_setup(request, "catalogue")
    file = await request.job(catalogue_in, content, name, setup)
    return json(ReadCatalogue(file.catalogue, _notes(request, file.notes)))


@get("/files/roster-template", opt=contract(Access.PUBLIC, downloads=SPREADSHEETS))
async def download_roster_template(
    request: ApiRequest,
    kind: Format = "xlsx",
    lang: Lang = None,
    scenario: Annotated[
        ScenarioId, QueryParameter(description="The scenario that it is for.")
    ] = ScenarioId.CARRIER_BATTLE,
) -> Response[bytes]:
    """A roster to fill in, with three example rows. With no `scenario`, they suit every one."""
    return _download("roster", kind, TEMPLATES[kind](lang or request.language, SCENARIOS[scenario].combat))


@get("/files/catalogue-template", opt=contract(Access.PUBLIC, downloads=SPREADSHEETS))
async def download_catalogue_template(
    request: ApiRequest, kind: Format = "xlsx", lang: Lang = None
) -> Response[bytes]:
    """The stock weapons, abilities and models, to change and add to."""
    return _download("catalogue", kind, CATALOGUE_TEMPLATES[kind](lang or request.language))


def _download(name: str, kind: str, content: bytes) -> Response[bytes]:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"', "Vary": "Accept-Language"}
    return Response(content, media_type=MEDIA_TYPES[kind], headers=headers)


def _notes(call: ApiRequest, notes: list[FileFault]) -> list[LineProblem]:
    return [LineProblem(note.line, note.said_in(call.language)) for note in notes]


async def _with_setup(call: ApiRequest, field: str) -> tuple[bytes, bytes | None]:
    content = await call.bounded_body()
    if call.content_type[0] != "multipart/form-data":
        return content, None
    return await _form_file(call, field), await _form_file(call, "setup")


async def _form_file(call: ApiRequest, field: str) -> bytes:
    file = (await call.form()).get(field)
    if not isinstance(file, UploadFile):
        raise Malformed(f"The form needs a file called {field!r}.")
    return await file.read()


ROUTES = (
    read_sheet,
    read_setup,
    read_roster,
    read_catalogue_file,
    download_roster_template,
    download_catalogue_template,
)
