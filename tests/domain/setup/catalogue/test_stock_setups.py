import pytest
from msgspec.structs import replace

from domain.model.setup.scenario import SCENARIOS, ScenarioId
from domain.model.setup.sheet import BoardSheet, SetupSheet
from domain.model.setup.units import Player, UnitSheet
from domain.model.vocabulary import Side, Translated
from domain.setup.catalogue import stock_catalogue
from domain.setup.resolve import resolve

BOARDS = [BoardSheet(), BoardSheet(width=3600, height=1800, radius=4), "tape"]


@pytest.mark.parametrize("board", BOARDS, ids=["usual", "small", "tape"])
@pytest.mark.parametrize("scenario", ScenarioId)
def test_a_stock_setup_fields_two_like_sides_on_any_board(scenario, board):
    if board != "tape" and SCENARIOS[scenario].carriers:
        board = replace(board, radius=10)  # The least that holds two hulls.
    setup = resolve(SetupSheet(scenario=scenario, board=board))

    sides = {player.id: player.side for player in setup.players}
    red, blue = ([(u.model, u.cost) for u in setup.units if sides[u.player] is side] for side in Side)
    assert red == blue
    assert len(red) >= (6 if setup.at_sea else 1)
    assert all(isinstance(unit.name, Translated) for unit in setup.units)


@pytest.mark.parametrize("model", stock_catalogue().models, ids=lambda model: model.id)
def test_every_model_can_be_fielded_as_it_stands(model):
    sheet = SetupSheet(
        scenario=ScenarioId.CARRIER_BATTLE if model.parts else ScenarioId.DOLL_CARRIER_BATTLE,
        players=tuple(Player(id=side, side=side) for side in Side),
        units=(UnitSheet(id="a", player="red", model=model.id),),
    )

    (unit,) = resolve(sheet).units

    assert [weapon.id for weapon in unit.weapons] == list(model.weapons)
