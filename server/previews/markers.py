"""Units, and the shots between them, on any board. The signs are the viewer's."""

import math
from typing import Final, NamedTuple

from domain.model.vocabulary import Level, Side
from server.previews.canvas import INK, NAVY, SIDE_COLOURS, SIGNAL, XY, Box, Canvas, corners, posed
from server.previews.scene import WORDS, Marker, Scene

SPACING: Final = 28
"""Between the centres of markers that just clear each other, in units of their drawing."""

_DIAMOND: Final = [(12.2, 0.0), (0.0, 12.2), (-12.2, 0.0), (0.0, -12.2)]
_ARROWHEAD: Final = [(19.0, 0.0), (13.5, -4.2), (13.5, 4.2)]
_WINGS: Final = [corners(-reach, top, reach, top + 2.3) for reach, top in ((19, -5), (16.5, -1.5), (14, 2))]
_WAVE: Final = [(float(x), -15 - 1.5 * math.sin(x * math.pi / 5)) for x in range(-10, 11)]
_LEVELS_UPWARD: Final = [Level.UNDERWATER, Level.SURFACE, Level.DECK, Level.AIR]


class Layout(NamedTuple):
    """Where a board has put each unit and carrier, by id. A marker's radius is ten times `scale`."""

    places: dict[str, XY]
    scale: float


def draw_markers(canvas: Canvas, scene: Scene, layout: Layout, area: Box) -> None:
    places, scale = layout
    for attacker, target in scene.shots:
        if attacker in places and target in places:
            canvas.line([places[attacker], places[target]], SIGNAL, 4)
    for marker in sorted(scene.markers, key=lambda m: (not m.out, _LEVELS_UPWARD.index(m.place.level))):
        (_draw_wreck if marker.out else _draw_marker)(canvas, marker, places[marker.id], scale)
    for target in {target for _, target in scene.shots} & places.keys():
        canvas.ring(places[target], 18 * scale, SIGNAL, 3)
    for target, damage in scene.damage.items():
        if target in places:
            _draw_note(canvas, damage, places[target], scale, area)


def draw_token(canvas: Canvas, side: Side, at: XY, scale: float, colour: str) -> None:
    """Red's is a diamond and Blue's a disc, so that they differ by more than colour."""
    if side is Side.RED:
        canvas.polygon(posed(_DIAMOND, at, scale), colour)
    else:
        canvas.disc(at, 10 * scale, colour)


def _draw_marker(canvas: Canvas, marker: Marker, at: XY, scale: float) -> None:
    colour, place = SIDE_COLOURS[marker.side], marker.place
    if place.level is Level.AIR:
        draw_token(canvas, marker.side, (at[0] + 3 * scale, at[1] + 6 * scale), scale, "#00000050")
        for feather in _WINGS:
            canvas.polygon(posed(feather, at, scale), INK)
    elif place.level is Level.UNDERWATER:
        canvas.line(posed(_WAVE, at, scale), "#bfe3f5", 1.5 * scale)
    if place.at is not None:
        canvas.polygon(posed(_ARROWHEAD, at, scale, place.facing), colour)
    draw_token(canvas, marker.side, at, 1.1 * scale, NAVY)
    draw_token(canvas, marker.side, at, scale, colour)
    canvas.text((at[0], at[1] + 4.8 * scale), str(marker.number), 13.5 * scale, NAVY, "ms")
    if marker.health.share < 1:
        canvas.polygon(posed(corners(-10, 14, 10, 17), at, scale), "#081420")
        canvas.polygon(posed(corners(-10, 14, 20 * marker.health.share - 10, 17), at, scale), INK)


def _draw_wreck(canvas: Canvas, marker: Marker, at: XY, scale: float) -> None:
    colour = SIDE_COLOURS[marker.side]
    draw_token(canvas, marker.side, at, 0.85 * scale, f"{colour}30")
    for degrees in (45, -45):
        canvas.line(posed([(-5, 0), (5, 0)], at, scale, degrees), f"{colour}c0", 1.75 * scale)


def _draw_note(canvas: Canvas, damage: int | None, at: XY, scale: float, area: Box) -> None:
    text = WORDS.say("preview.miss") if damage is None else f"−{damage}" if damage else "0"
    above = at[1] - 18 * scale - 8
    baseline = above if above > area.top + 44 else at[1] + 18 * scale + 44
    canvas.text((at[0], baseline), text, 52 if damage else 40, SIGNAL if damage else INK, "ms", halo=4)
