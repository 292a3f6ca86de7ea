"""Smooth shapes and text, in the colours and type of the viewer's stage."""

import io
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from PIL import Image, ImageDraw, ImageFont

from domain.model.vocabulary import Side
from server.replay.assets import WEB

XY: TypeAlias = tuple[float, float]

NAVY: Final = "#0d2033"
INK: Final = "#e6edf3"
MUTED: Final = "#9aadbf"
SIGNAL: Final = "#f5c242"
SIDE_COLOURS: Final = {Side.RED: "#ff8573", Side.BLUE: "#72b6f7"}

DISPLAY: Final = "barlow-condensed-latin-600-normal"
TEXT: Final = "barlow-latin-400-normal"

# Pillow's shapes have hard edges, so all is drawn this many times too large and then reduced.
_OVERSIZE: Final = 3


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> XY:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: XY, margin: float = 0) -> bool:
        x, y = point
        return (
            self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin
        )


class Canvas:
    """Lengths are in pixels. A colour is `#rrggbb`, with two more digits if it is to be seen through."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGB", (width * _OVERSIZE, height * _OVERSIZE), NAVY)
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def polygon(self, points: Iterable[XY], colour: str) -> None:
        self._draw.polygon(_enlarged(points), colour)

    def line(self, points: Iterable[XY], colour: str, width: float) -> None:
        self._draw.line(_enlarged(points), colour, _thickness(width), joint="curve")

    def outline(self, points: list[XY], colour: str, width: float) -> None:
        self.line([*points, *points[:2]], colour, width)

    def box(self, box: Box, colour: str, radius: float = 0) -> None:
        self._draw.rounded_rectangle(_enlarged([box[:2], box[2:]]), radius * _OVERSIZE, colour)

    def disc(self, centre: XY, radius: float, colour: str) -> None:
        self._draw.circle(_enlarged([centre])[0], radius * _OVERSIZE, colour)

    def ring(self, centre: XY, radius: float, colour: str, width: float) -> None:
        self._draw.circle(_enlarged([centre])[0], radius * _OVERSIZE, None, colour, _thickness(width))

    def text(
        self, at: XY, text: str, size: float, colour: str, anchor: str, font: str = DISPLAY, halo: float = 0
    ) -> float:
        """`anchor` is Pillow's, such as `ls` for the left of the baseline. Returns the text's width."""
        face = _font(font, round(size * _OVERSIZE))
        [place] = _enlarged([at])
        self._draw.text(place, text, colour, face, anchor, stroke_width=halo * _OVERSIZE, stroke_fill=NAVY)
        return face.getlength(text) / _OVERSIZE

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_OVERSIZE).save(file, "PNG")
        return file.getvalue()


def posed(shape: Iterable[XY], origin: XY, scale: float, degrees: float = 0) -> list[XY]:
    """A shape that is given about (0, 0), scaled, turned anticlockwise and put at `origin`."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return [(origin[0] + x * cos + y * sin, origin[1] - x * sin + y * cos) for x, y in shape]


def corners(left: float, top: float, right: float, bottom: float) -> list[XY]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _enlarged(points: Iterable[XY]) -> list[XY]:
    return [(x * _OVERSIZE, y * _OVERSIZE) for x, y in points]


def _thickness(width: float) -> int:
    return max(round(width * _OVERSIZE), 1)


@lru_cache(64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(WEB / f"static/fonts/{name}.woff2", size)
