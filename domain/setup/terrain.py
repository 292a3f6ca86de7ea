"""From a map as somebody typed it to the terrain that the record keeps (terrain.map)."""

from typing import Final
from unicodedata import normalize

from msgspec.structs import replace

from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import Setup
from domain.model.setup.terrain import OPEN, Terrain, TerrainKind
from domain.setup.berths import hex_chart
from domain.setup.catalogue import stock_terrain
from domain.setup.checks import check_ids

_DOTS: Final = ("\N{KATAKANA MIDDLE DOT}", "\N{IDEOGRAPHIC FULL STOP}", "\N{MIDDLE DOT}")


def settled_terrain(setup: Setup, faults: SetupFaults) -> Terrain | None:
    """None if it has a fault, so that no unit is refused its place on a misread map."""
    if setup.terrain is None:
        return None
    before = len(faults)
    if not setup.behaviours.has_terrain:
        faults.add("terrain", SetupCause.NEEDS_NEWER_RULES, Rule.TERRAIN_MAP, version=2)
    rows = tuple("".join(map(_narrowed, "".join(row.split()))) for row in setup.terrain.map)
    kinds = _by_symbol(setup.terrain.kinds, faults)
    if setup.board_kind is BoardKind.HEXES:
        _check_shape(rows, setup.size.radius, faults)
    else:
        faults.add("terrain", SetupCause.TERRAIN_NEEDS_HEXES, Rule.TERRAIN_MAP)
    known = " ".join([OPEN, *kinds])
    for index, row in enumerate(rows):
        if symbol := next((each for each in row if each != OPEN and each not in kinds), None):
            field = f"terrain.map[{index}]"
            faults.add(field, SetupCause.UNKNOWN_SYMBOL, Rule.TERRAIN_MAP, symbol=symbol, known=known)
    drawn = tuple(kind for symbol, kind in kinds.items() if any(symbol in row for row in rows))
    return Terrain(rows, drawn) if len(faults) == before else None


def is_settled(setup: Setup) -> bool:
    """Whether a record's terrain is one that a set-up could have had, with no hull or unit stuck in it."""
    if setup.terrain is None:
        return True
    again = settled_terrain(setup, SetupFaults())
    is_same = again is not None and (again.map, {*again.kinds}) == (setup.terrain.map, {*setup.terrain.kinds})
    chart = hex_chart(setup, setup.carriers, [])
    is_aground = any(chart.is_island(at) for hull in chart.hulls.values() for at in hull.hexes)
    return is_same and not is_aground and not any(u.at and setup.is_impassable(u.at) for u in setup.units)


def _narrowed(symbol: str) -> str:
    """A Japanese keyboard gives full-width letters, and a middle dot or a circle for a full stop."""
    plain = normalize("NFKC", symbol)
    return OPEN if plain in _DOTS else plain if len(plain) == 1 else symbol


def _by_symbol(own: tuple[TerrainKind, ...], faults: SetupFaults) -> dict[str, TerrainKind]:
    """A set-up's own kind replaces a stock one that has its id or its symbol."""
    check_ids(((f"terrain.kinds[{index}].id", kind.id) for index, kind in enumerate(own)), (), faults)
    kinds: dict[str, TerrainKind] = {}
    for index, kind in enumerate(own):
        symbol = _narrowed(kind.symbol)
        if symbol == OPEN or symbol in kinds:
            field = f"terrain.kinds[{index}].symbol"
            faults.add(field, SetupCause.SYMBOL_TAKEN, Rule.TERRAIN_MAP, symbol=symbol)
        kinds[symbol] = replace(kind, symbol=symbol)
    replaced = {kind.id for kind in own}
    return {kind.symbol: kind for kind in stock_terrain() if kind.id not in replaced} | kinds


def _check_shape(rows: tuple[str, ...], board_radius: int, faults: SetupFaults) -> None:
    radius = len(rows) // 2
    if len(rows) % 2 == 0:
        faults.add("terrain.map", SetupCause.MAP_WITHOUT_MIDDLE, Rule.TERRAIN_MAP, rows=len(rows))
        return
    if radius > board_radius:
        faults.add("terrain.map", SetupCause.MAP_TOO_LARGE, Rule.TERRAIN_MAP, map=radius, board=board_radius)
    for index, row in enumerate(rows):
        if len(row) != (due := len(rows) - abs(index - radius)):
            field = f"terrain.map[{index}]"
            faults.add(field, SetupCause.MAP_RAGGED, Rule.TERRAIN_MAP, row=index + 1, found=len(row), due=due)
