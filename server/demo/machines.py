"""Draws a machine's head, with something of the animal that its model is named for."""

from typing import Final

from PIL import Image

from server.demo.sketch import INK, WHITE, Points, Sketch, mixed

PLATES: Final = (
    "#e9edf2",
    "#9aa7b5",
    "#e8d9b0",
    "#7f9a72",
    "#f0b73f",
    "#8ed0c8",
    "#b9a5d9",
    "#c98d5a",
    "#dfe6c4",
    "#66728a",
    "#f0a48a",
)
LAMPS: Final = ("#7dffb0", "#ffe45e", "#7fe9ff")
STEEL: Final = "#4b5567"
IVORY: Final = "#fff3d1"
GOLD: Final = "#f5c242"
# The left halves of a pointed helmet, a round one and a square one.
_KEEN: Final[Points] = ((50, 20), (34, 24), (25, 40), (27, 64), (39, 80), (50, 85))
_ROUND: Final[Points] = ((50, 23), (38, 25), (28, 32), (22, 44), (21, 58), (26, 71), (37, 80), (50, 82))
_SQUARE: Final[Points] = ((50, 25), (30, 25), (22, 34), (20, 70), (30, 80), (50, 80))
HELMETS: Final = {
    "firefly": _ROUND,
    "narwhal": _ROUND,
    "pond_skater": _ROUND,
    "walrus": _SQUARE,
    "hermit_crab": _SQUARE,
}


def draw_machine(model: str, colour: str, look: int) -> Image.Image:
    """`colour` is its side's. Each `look` has other plates and lamps."""
    sketch = Sketch(mixed(colour, INK, 0.35))
    plate, lamp = PLATES[look % len(PLATES)], LAMPS[look % len(LAMPS)]
    helmet = HELMETS.get(model, _KEEN)
    _behind(sketch, model, plate, lamp)
    sketch.shape([(50, 74), (38, 74), (36, 88), (14, 92), (14, 101), (50, 101)], STEEL)
    sketch.shape([(-1, 88), (12, 80), (30, 86), (34, 101), (-1, 101)], plate)
    sketch.stroke([(4, 94), (13, 88), (26, 92)], colour, 3.5)
    sketch.oval(22, 54, 7, 11, STEEL)
    sketch.shape(helmet, plate)
    sketch.shape([(50, 66), (38, 66), (33, 71), (40, 79), (50, helmet[-1][1])], mixed(plate, INK, 0.25))
    sketch.shape([(50, helmet[0][1]), (44, helmet[0][1] + 1), (46, 40), (50, 44)], colour)
    sketch.shape([(50, 47), (29, 42), (28, 55), (36, 62), (50, 60)], INK)
    if helmet is _KEEN:
        sketch.shape([(32, 47), (46, 51.5), (44, 56), (35, 55)], lamp, None)
    else:
        sketch.oval(38, 53, 5.5, 5.5, lamp, None)
        sketch.oval(38, 53, 2.3, 2.3, WHITE, None)
    for x in (44, 48):
        sketch.stroke([(x, 69), (x, 77)])
    _in_front(sketch, model)
    return sketch.image


def _behind(sketch: Sketch, model: str, plate: str, lamp: str) -> None:
    match model:
        case "petrel":
            sketch.shape([(32, 40), (6, 8), (9, 30), (15, 33), (11, 42), (26, 56)], plate)
        case "albatross":
            sketch.shape([(32, 32), (-3, 22), (-3, 38), (8, 41), (3, 48), (26, 56)], plate)
            sketch.stroke([(0, 31), (26, 41)], STEEL, 2)
        case "firefly":
            sketch.stroke([(40, 28), (34, 15), (23, 12)], STEEL, 2.5)
            sketch.oval(20, 13, 10, 10, mixed(lamp, STEEL, 0.45), None)
            sketch.oval(20, 13, 6, 6, lamp)
        case "pond_skater":
            for leg in (((32, 34), (17, 9), (3, 30)), ((26, 48), (10, 38), (2, 70))):
                sketch.stroke(leg, INK, 4.5)
                sketch.stroke(leg, plate, 2.5)
        case "marten":
            sketch.shape([(26, 42), (17, 9), (44, 25)], plate)
            sketch.shape([(28, 33), (23, 18), (36, 25)], STEEL)
        case "ibex":
            sketch.shape([(44, 24), (36, 8), (23, 3), (10, 9), (5, 28), (15, 16), (25, 15), (32, 30)], IVORY)
        case "hermit_crab":
            for y, wide in ((9, 12), (19, 24), (35, 37)):
                sketch.oval(50, y, wide, 6 + wide / 3, "#f2c9a0")


def _in_front(sketch: Sketch, model: str) -> None:
    match model:
        case "petrel" | "albatross":
            sketch.shape([(50, 57), (41, 63), (50, 90 if model == "albatross" else 79)], GOLD)
        case "narwhal":
            sketch.shape([(23, 56), (4, 66), (11, 73), (26, 69)], STEEL)
            sketch.shape([(50, 0), (45, 36), (50, 40)], IVORY)
        case "walrus":
            sketch.shape([(34, 68), (38, 97), (44, 68)], IVORY)
            sketch.oval(40, 67, 10.5, 6, STEEL)
        case "hermit_crab":
            sketch.shape([(14, 96), (3, 80), (7, 62), (15, 77), (25, 64), (29, 83)], "#e8663d")
        case "marten":
            sketch.shape([(50, 63), (44, 63), (50, 70)], INK)
