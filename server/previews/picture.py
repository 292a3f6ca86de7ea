"""Draws a scene: the score, above the board. It runs as a job."""

from typing import Final

from domain.model.setup.sheet import BoardSize
from domain.model.vocabulary import Side
from server.previews.canvas import INK, MUTED, NAVY, SIDE_COLOURS, SIGNAL, TEXT, Box, Canvas, posed
from server.previews.map_board import draw_map
from server.previews.markers import draw_markers, draw_token
from server.previews.scene import WORDS, Scene
from server.previews.tape_board import draw_bands

WIDTH: Final = 1200
HEIGHT: Final = 630

_SCORE: Final = Box(0, 0, WIDTH, 156)
_BOARD: Final = Box(0, _SCORE.bottom, WIDTH, HEIGHT)
_PADDING: Final = 40
_METER_WIDTH: Final = 380
# The masthead's carrier, on a grid of 24.
_LOGO: Final = (
    [(0, 13), (24, 13), (20.4, 18.5), (3.6, 18.5)],
    [(14, 7.5), (15.8, 7.5), (15.8, 4), (17.2, 4), (17.2, 7.5), (19, 7.5), (19, 11.7), (14, 11.7)],
)


def draw(scene: Scene) -> bytes:
    """A PNG."""
    canvas = Canvas(WIDTH, HEIGHT)
    if isinstance(scene.size, BoardSize):
        layout = draw_map(canvas, scene, scene.size, _BOARD)
    else:
        layout = draw_bands(canvas, scene, _BOARD)
    draw_markers(canvas, scene, layout, _BOARD)
    canvas.box(_SCORE, NAVY)
    for side in Side:
        _draw_side(canvas, scene, side)
    canvas.text((WIDTH / 2, 84), scene.headline, 68, SIGNAL if scene.is_over else INK, "ms")
    canvas.text((WIDTH / 2, 126), scene.subline, 28, MUTED, "ms", TEXT)
    _draw_logo(canvas)
    return canvas.png()


def _draw_side(canvas: Canvas, scene: Scene, side: Side) -> None:
    """Blue's mirrors Red's."""
    score, colour = scene.scores[side], SIDE_COLOURS[side]
    outer, inner = ("ls", "rs") if side is Side.RED else ("rs", "ls")

    def x(inward: float) -> float:
        return _PADDING + inward if side is Side.RED else WIDTH - _PADDING - inward

    def meter(share: float) -> Box:
        left, right = sorted((x(0), x(share * _METER_WIDTH)))
        return Box(left, 92, right, 106)

    draw_token(canvas, side, (x(16), 62), 1.4, colour)
    canvas.text((x(42), 78), WORDS.of(side), 46, colour, outer)
    figures = [(str(score.strength.left), 76, INK), (f"/{score.strength.full}", 34, MUTED)]
    inward = float(_METER_WIDTH)
    for text, size, ink in reversed(figures) if side is Side.RED else figures:
        inward -= canvas.text((x(inward), 78), text, size, ink, inner) + 3
    canvas.box(meter(1), "#2f4254", 4)
    if score.strength.left:
        canvas.box(meter(score.strength.share), colour, 4)
    measure = WORDS.say("preview.measure", variant="carriers" if scene.carriers else "")
    canvas.text((x(0), 136), WORDS.counted(score.kills, "kill"), 25, MUTED, outer, TEXT)
    canvas.text((x(_METER_WIDTH), 136), measure, 25, MUTED, inner, TEXT)


def _draw_logo(canvas: Canvas) -> None:
    canvas.box(Box(WIDTH - 166, HEIGHT - 44, WIDTH + 10, HEIGHT + 10), f"{NAVY}e0", 8)
    for shape in _LOGO:
        canvas.polygon(posed(shape, (WIDTH - 152, HEIGHT - 38), 1.4), SIGNAL)
    canvas.text((WIDTH - 108, HEIGHT - 12), "FLATTOP", 28, INK, "ls")
