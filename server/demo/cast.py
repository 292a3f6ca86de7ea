"""The players of the demo's carrier battles, all of them bots, and their units' portraits."""

import asyncio
from functools import cache
from typing import Final

from msgspec.structs import replace

from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import Setup
from domain.model.vocabulary import Side
from server.demo.dolls import draw_doll
from server.demo.machines import draw_machine
from server.files.pictures import digest_of, portrait_of
from server.store import portraits
from server.store.database import Database
from server.store.portraits import ALWAYS, Portrait

NAMES: Final = {
    ScenarioId.CARRIER_BATTLE: {
        Side.RED: ("Admiral Kettle", "Cog", "Gasket", "Rivet", "ねじ"),
        Side.BLUE: ("Captain Fog", "Mist", "Squall", "Dew", "あられ"),
    },
    ScenarioId.DOLL_CARRIER_BATTLE: {
        Side.RED: ("Lady Teacosy", "Jam", "Scone", "Trifle", "もち"),
        Side.BLUE: ("Dame Thimble", "Pin", "Tassel", "Bobbin", "はぎれ"),
    },
}
COLOURS: Final = {Side.RED: "#d6503f", Side.BLUE: "#3583d6"}


def with_names(setup: Setup) -> Setup:
    if setup.scenario not in NAMES:
        return setup
    names = {side: iter(team) for side, team in NAMES[setup.scenario].items()}
    players = tuple(replace(player, name=next(names[player.side], None)) for player in setup.players)
    return replace(setup, players=players)


async def give_portraits(db: Database, match_id: str, setup: Setup) -> None:
    """Only to units that have never had one, so that a restart undoes nobody's change."""
    if setup.scenario not in NAMES:
        return
    sides = {player.id: player.side for player in setup.players}
    drawn = {
        unit.id: await asyncio.to_thread(_drawn, setup.scenario, unit.model or "", sides[unit.player], look)
        for look, unit in enumerate(setup.units)
    }
    async with db.transaction() as transaction:
        for unit, content in drawn.items():
            portrait = Portrait(unit, digest_of(content), ALWAYS)
            await portraits.keep(transaction, match_id, portrait, content, replacing=False)


@cache
def _drawn(scenario: ScenarioId, model: str, side: Side, look: int) -> bytes:
    draw = draw_doll if scenario is ScenarioId.DOLL_CARRIER_BATTLE else draw_machine
    return portrait_of(draw(model, COLOURS[side], look))
