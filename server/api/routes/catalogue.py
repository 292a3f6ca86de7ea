"""Routes for the stock catalogue and the stock set-ups."""

from typing import Annotated

from litestar import get
from litestar.params import PathParameter

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Catalogue
from domain.setup.catalogue import stock_catalogue, stock_sheet
from server.api.answers import Json, json
from server.api.contract import Access, contract
from server.api.request import ApiRequest


@get("/catalogue", opt=contract(Access.PUBLIC, answer=Catalogue))
async def read_catalogue(request: ApiRequest) -> Json:
    """The weapons, abilities and models that any set-up may name."""
    return json(stock_catalogue())


@get("/catalogue/setups/{scenario:str}", opt=contract(Access.PUBLIC, answer=SetupSheet))
async def read_stock_setup(request: ApiRequest, scenario: Annotated[ScenarioId, PathParameter()]) -> Json:
    """A scenario's stock set-up, as `POST /matches` takes it. Fields at their default are left out."""
    return json(stock_sheet(scenario))


ROUTES = (read_catalogue, read_stock_setup)
