"""A match measured by tape has no map, so it is drawn from the side, in bands: who is where."""

import math
from typing import Final, NamedTuple

from domain.model.units import Carrier
from domain.model.vocabulary import Level, Side
from server.previews.canvas import SIDE_COLOURS, XY, Box, Canvas
from server.previews.markers import Layout
from server.previews.scene import WORDS, Marker, Scene

_FIELD: Final = "field"
_OUT: Final = "out"
_COLOURS: Final[dict[str, str]] = {
    Level.AIR: "#17334f",
    Level.DECK: "#224766",
    Level.SURFACE: "#14506d",
    Level.UNDERWATER: "#0f334b",
    _FIELD: "#274342",
    _OUT: "#0b1c2d",
}
_HULL_HEIGHT: Final = 52
_CELL: Final = (42, 38)
"""The room for a marker, in units of its drawing."""


class _Group(NamedTuple):
    markers: list[Marker]
    room: Box

    def columns(self, scale: float) -> int:
        return max(int(self.room.width / (_CELL[0] * scale)), 1)

    def fits(self, scale: float) -> bool:
        return math.ceil(len(self.markers) / self.columns(scale)) * _CELL[1] * scale <= self.room.height

    def places(self, scale: float) -> dict[str, XY]:
        """In rows of even length, about the middle of its room."""
        count = math.ceil(len(self.markers) / self.columns(scale))
        rows: list[list[Marker]] = [[] for _ in range(count)]
        for index, marker in enumerate(self.markers):
            rows[index * count // len(self.markers)].append(marker)
        x, y = self.room.centre
        return {
            marker.id: (
                x + (across - (len(row) - 1) / 2) * _CELL[0] * scale,
                y + (down - (count - 1) / 2) * _CELL[1] * scale,
            )
            for down, row in enumerate(rows)
            for across, marker in enumerate(row)
        }


def draw_bands(canvas: Canvas, scene: Scene, area: Box) -> Layout:
    places: dict[str, XY] = {}
    groups: list[_Group] = []
    carriers = {carrier.side: carrier for carrier in scene.carriers}
    for name, band in _bands(scene, area).items():
        canvas.box(band, _COLOURS[name])
        label = WORDS.say(f"preview.band.{name}").upper()
        canvas.text((band.centre[0], band.top + 28), label, 22, "#a9c2d6", "ms")
        for side in Side:
            left = band.left + 40 if side is Side.RED else band.centre[0] + 70
            room = Box(left, band.top, left + band.width / 2 - 110, band.bottom)
            if name == Level.DECK:
                room = room._replace(bottom=band.bottom - _HULL_HEIGHT)
                hull = Box(room.left, room.bottom, room.right, band.bottom)
                _draw_hull(canvas, carriers[side], hull)
                places[side.carrier_id] = hull.centre
            here = [m for m in scene.markers if _band_of(m, scene) == name and _half_of(m) is side]
            groups.append(_Group(sorted(here, key=lambda marker: marker.number), room))
    scales = (tenths / 10 for tenths in range(30, 5, -1))
    scale = next((scale for scale in scales if all(group.fits(scale) for group in groups)), 0.5)
    for group in groups:
        places |= group.places(scale)
    return Layout(places, scale)


def _bands(scene: Scene, area: Box) -> dict[str, Box]:
    """From the top down. An empty one is narrow, or is left out if the view can do without it."""
    used = {_band_of(marker, scene) for marker in scene.markers}
    always = (Level.AIR, Level.DECK, Level.SURFACE) if scene.carriers else (_FIELD,)
    weights = {name: 1.0 if name in used else 0.6 for name in _COLOURS if name in used or name in always}
    for name, more in ((Level.DECK, 0.6), (_FIELD, 2)):
        if name in weights:
            weights[name] += more
    bands, top = {}, area.top
    for name, weight in weights.items():
        bands[name] = Box(area.left, top, area.right, top + area.height * weight / sum(weights.values()))
        top = bands[name].bottom
    return bands


def _band_of(marker: Marker, scene: Scene) -> str:
    on_the_ground = marker.place.level is Level.SURFACE and not scene.carriers
    return _OUT if marker.out else _FIELD if on_the_ground else marker.place.level


def _half_of(marker: Marker) -> Side:
    """A boarder is on the enemy's deck."""
    return marker.side if marker.out else marker.place.deck or marker.side


def _draw_hull(canvas: Canvas, carrier: Carrier, hull: Box) -> None:
    left, top, right, bottom = hull
    alpha = "60" if carrier.is_sunk else ""
    canvas.polygon([(left, top), (right, top), (right - 44, bottom), (left + 44, bottom)], f"#56636f{alpha}")
    for porthole in range(2, 9):
        canvas.disc((left + porthole * hull.width / 10, top + 27), 5, "#0d203380")
    canvas.box(Box(left, top, right, top + 7), SIDE_COLOURS[carrier.side] + alpha)
