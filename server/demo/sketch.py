"""A few strokes to draw the demo's portraits with, on a square of 100 by 100."""

from collections.abc import Sequence
from typing import Final, TypeAlias

from PIL import Image, ImageColor, ImageDraw

Points: TypeAlias = Sequence[tuple[float, float]]

INK: Final = "#27222e"
WHITE: Final = "#fffdf8"
# Pillow doesn't smooth edges, so it draws large and is scaled down.
_SCALE: Final = 6


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(one + (two - one) * share):02x}" for one, two in pairs)


class Sketch:
    """Faces are symmetrical, so each stroke on the left is mirrored on the right, unless it is `once`."""

    def __init__(self, backdrop: str) -> None:
        self.image = Image.new("RGB", (100 * _SCALE, 100 * _SCALE), backdrop)
        self._pen = ImageDraw.Draw(self.image)
        self.oval(50, 48, 47, 47, mixed(backdrop, WHITE, 0.3), edge=None)

    def oval(
        self,
        x: float,
        y: float,
        wide: float,
        high: float,
        fill: str | None,
        edge: str | None = INK,
        *,
        once: bool = False,
    ) -> None:
        """About its centre, by its two radii."""
        for middle in [x] if once else sorted({x, 100 - x}):
            box = _scaled([(middle - wide, y - high), (middle + wide, y + high)])
            self._pen.ellipse(box, fill, edge, _SCALE)

    def shape(self, points: Points, fill: str, edge: str | None = INK) -> None:
        """One that begins and ends on the centre line is half of a single shape."""
        mirrored = _mirrored(points)
        is_half = points[0][0] == points[-1][0] == 50
        for outline in [[*points, *mirrored[::-1]]] if is_half else [list(points), mirrored]:
            self._pen.polygon(_scaled(outline), fill)
            if edge:
                self._pen.line(_scaled([*outline, *outline[:2]]), edge, _SCALE, "curve")

    def stroke(self, points: Points, colour: str = INK, width: float = 1) -> None:
        for line in (points, _mirrored(points)):
            self._pen.line(_scaled(line), colour, round(width * _SCALE), "curve")


def _mirrored(points: Points) -> list[tuple[float, float]]:
    return [(100 - x, y) for x, y in points]


def _scaled(points: Points) -> list[tuple[float, float]]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
