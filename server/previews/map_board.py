"""A table or a hex board from above, to scale, and as close as the pieces allow."""

import math
from itertools import combinations
from typing import Final

from domain.geometry.hex_hull import hex_hull_at
from domain.geometry.hexes import hexes_within
from domain.model.setup.house import House
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import BoardSize
from domain.model.setup.terrain import Colour
from domain.model.units import Carrier
from domain.model.vocabulary import STEP, Point
from server.previews.canvas import SIDE_COLOURS, SIGNAL, XY, Box, Canvas, corners, posed
from server.previews.markers import SPACING, Layout
from server.previews.scene import Scene

_MARGIN: Final = 56
_MOST_PIXELS_A_MM: Final = 0.6
_ROW: Final = STEP * math.sqrt(3) / 2
_HEX: Final = [(math.cos(math.radians(a)), math.sin(math.radians(a))) for a in range(30, 360, 60)]
_HEX_SHADES: Final = ("#2d4d4c", "#284544", "#243e3f")
_SEA_SHADES: Final = ("#174764", "#14405c", "#123a54")
_WATER: Final = "#14405c"
_LAND: Final = "#274342"
_TERRAIN_SHADES: Final[dict[Colour, str]] = {
    "brown": "#6b5236",
    "green": "#2c6b35",
    "blue": "#23608f",
    "grey": "#6a7078",
    "yellow": "#857733",
    "red": "#803a34",
    "white": "#a3adb3",
}
_SPREADING_PASSES: Final = 12


def _hex_centre(at: Point) -> XY:
    return STEP * (at[0] + at[1] / 2), -_ROW * at[1]


class _Camera:
    """From board points to pixels, of which there are `scale` to a millimetre."""

    def __init__(self, scene: Scene, area: Box) -> None:
        self._is_hexes = scene.board is BoardKind.HEXES
        xs, ys = zip(*self._subjects(scene) or [(0, 0)], strict=True)
        seen = Box(min(xs), min(ys), max(xs), max(ys))
        across, down = area.width - 2 * _MARGIN, area.height - 2 * _MARGIN
        self.scale = min(across / (seen.width or 1), down / (seen.height or 1), _MOST_PIXELS_A_MM)
        self._origin = (
            area.centre[0] - seen.centre[0] * self.scale,
            area.centre[1] - seen.centre[1] * self.scale,
        )

    def __call__(self, point: Point) -> XY:
        return posed([self._millimetres(point)], self._origin, self.scale)[0]

    def _millimetres(self, point: Point) -> XY:
        return _hex_centre(point) if self._is_hexes else (point[0], -point[1])

    def _subjects(self, scene: Scene) -> list[XY]:
        units = [marker for marker in scene.markers if not marker.out or marker.id in scene.damage]
        points = [self._millimetres(at) for unit in units for at in (unit.place.at, *unit.path) if at]
        for carrier in scene.carriers:
            if carrier.at:
                points += posed(_deck(scene.house), self._millimetres(carrier.at), 1, carrier.facing)
        return points


def draw_map(canvas: Canvas, scene: Scene, size: BoardSize, area: Box) -> Layout:
    camera = _Camera(scene, area)
    if scene.board is BoardKind.HEXES:
        _draw_hexes(canvas, size, scene, camera, area)
    else:
        _draw_table(canvas, size, camera, _WATER if scene.carriers else _LAND)
    for field in scene.minefields:
        if field.at:
            radius = scene.house.minefield_radius * camera.scale
            _draw_minefield(canvas, camera(field.at), radius, SIDE_COLOURS[field.side])
    places = {marker.id: camera(marker.place.at or (0, 0)) for marker in scene.markers}
    scale = min(max(4.8 * camera.scale, 1.2), 2.6)
    _spread(places, [marker.id for marker in scene.markers if not marker.out], SPACING * scale)
    for carrier in scene.carriers:
        places[carrier.id] = camera(carrier.at or (0, 0))
        _draw_hull(canvas, carrier, scene, places[carrier.id], camera.scale)
    for marker in scene.markers:
        if marker.path:
            track = [*map(camera, marker.path), places[marker.id]]
            canvas.line(track, f"{SIDE_COLOURS[marker.side]}b0", 3)
            canvas.disc(track[0], 6, SIDE_COLOURS[marker.side])
    return Layout(places, scale)


def _draw_table(canvas: Canvas, size: BoardSize, camera: _Camera, colour: str) -> None:
    edge = [camera(at) for at in ((0, 0), (size.width, 0), (size.width, size.height), (0, size.height))]
    canvas.polygon(edge, colour)
    for gap in (200, 1000):
        for x in range(gap, size.width, gap):
            canvas.line([camera((x, 0)), camera((x, size.height))], "#ffffff0d", 1.3)
        for y in range(gap, size.height, gap):
            canvas.line([camera((0, y)), camera((size.width, y))], "#ffffff0d", 1.3)
    canvas.outline(edge, "#3c6f90", 1.5)


def _draw_hexes(canvas: Canvas, size: BoardSize, scene: Scene, camera: _Camera, area: Box) -> None:
    reach = 0.96 * camera.scale * STEP / math.sqrt(3)
    terrain, shades = scene.terrain, _SEA_SHADES if scene.carriers else _HEX_SHADES
    for q, r in hexes_within(size.radius):
        if area.holds(centre := camera((q, r)), reach):
            kind = terrain and terrain.at((q, r))
            shade = _TERRAIN_SHADES[kind.colour] if kind else shades[(q - r) % 3]
            canvas.polygon(posed(_HEX, centre, reach), shade)


def _draw_minefield(canvas: Canvas, at: XY, radius: float, colour: str) -> None:
    canvas.disc(at, radius, f"{colour}18")
    canvas.ring(at, radius, f"{colour}70", 1.5)
    for degrees in range(0, 360, 72):
        canvas.disc(posed([(0.58, 0)], at, radius, degrees)[0], radius / 11, "#86a3b8")


def _deck(house: House) -> list[XY]:
    x, y = house.hull_length / 2, house.hull_width / 2
    return corners(-x, -y, x, y)


def _plates(scene: Scene) -> list[list[XY]]:
    """The deck, in one piece or hex by hex (hex.hull)."""
    if scene.board is not BoardKind.HEXES:
        return [_deck(scene.house)]
    plan = sorted(hex_hull_at((0, 0), 0, scene.house).plan)
    return [posed(_HEX, _hex_centre(at), STEP / math.sqrt(3)) for at in plan]


def _draw_hull(canvas: Canvas, carrier: Carrier, scene: Scene, at: XY, scale: float) -> None:
    def paint(shape: list[XY], colour: str, alpha: float = 1) -> None:
        opacity = round(255 * alpha * (0.45 if carrier.is_sunk else 1))
        canvas.polygon(posed(shape, at, scale, carrier.facing), f"{colour}{opacity:02x}")

    house, plates = scene.house, _plates(scene)
    x, y = house.hull_length / 2, house.hull_width / 2
    spot_x, spot_y, rail = house.catapult_spot[0], -house.catapult_spot[1], house.rail_width / 2
    colour = SIDE_COLOURS[carrier.side]
    edge = f"{colour}60" if carrier.is_sunk else colour
    paint([(x, -0.9 * y), (x + 0.4 * y, 0), (x, 0.9 * y)], colour, 0.35)
    # The plates hide all of their outlines but the outer edge.
    for plate in plates:
        canvas.outline(posed(plate, at, scale, carrier.facing), edge, 6)
    for plate in plates:
        canvas.polygon(posed(plate, at, scale, carrier.facing), "#213849" if carrier.is_sunk else "#2b343f")
        paint(plate, colour, 0.1)
    for across in (-0.6, -0.36, -0.12, 0.12, 0.36, 0.6):
        paint(corners(-0.95 * x, (across - 0.055) * y, -0.8 * x, (across + 0.055) * y), "#ffffff", 0.35)
    for dash in range(-5, 6):
        paint(corners((dash * 0.14 + 0.1) * x, -4, (dash * 0.14 + 0.18) * x, 4), "#ffffff", 0.3)
    paint(corners(-0.05 * x, 0.62 * y, 0.45 * x, 0.92 * y), "#66727f")
    paint(corners(spot_x, spot_y - rail, x, spot_y + rail), SIGNAL, 0.25)


def _spread(places: dict[str, XY], crowd: list[str], gap: float) -> None:
    """Markers are larger than life, so those that would overlap step apart."""
    for _ in range(_SPREADING_PASSES):
        for one, other in combinations(crowd, 2):
            (x, y), (u, v) = places[one], places[other]
            dx, dy = u - x or 0.1, v - y or 0.1
            if (push := (gap / math.hypot(dx, dy) - 1) / 2) > 0:
                places[one], places[other] = (x - dx * push, y - dy * push), (u + dx * push, v + dy * push)
