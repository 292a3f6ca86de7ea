"""Draws a doll's face, with the headdress of her model."""

from typing import Final

from PIL import Image

from server.demo.sketch import INK, WHITE, Sketch, mixed

HAIR: Final = (
    "#f0c75e",
    "#b9bfd0",
    "#d9703c",
    "#47405e",
    "#a277c9",
    "#7a4b34",
    "#79c29a",
    "#f3e6cf",
    "#f19bb4",
    "#5a86c9",
    "#b5413f",
)
EYES: Final = ("#2f7fc1", "#3d9a68", "#9a52b8", "#c77c22")
SKIN: Final = ("#ffe6d5", "#f7d2b4", "#ffe0cc", "#dfab84", "#fbdcc4")
DRESS: Final = "#353148"
BRASS: Final = "#dcae45"


def draw_doll(model: str, colour: str, look: int) -> Image.Image:
    """`colour` is her side's. Each `look` has other hair and eyes."""
    sketch = Sketch(mixed(colour, WHITE, 0.5))
    hair, skin = HAIR[look % len(HAIR)], SKIN[look % len(SKIN)]
    _back_hair(sketch, hair, colour, look % 4)
    sketch.oval(50, 106, 30, 22, DRESS)
    sketch.oval(50, 83, 6, 7, mixed(skin, INK, 0.1))
    sketch.shape([(50, 91), (42, 83), (33, 89), (42, 98), (49, 93)], WHITE)
    sketch.shape([(49, 92), (41, 89), (41, 99)], colour)
    sketch.oval(50, 92.5, 2.6, 2.6, colour)
    _face(sketch, skin, EYES[look % len(EYES)], is_beaming=look % 3 == 0)
    _fringe(sketch, hair)
    _headdress(sketch, model, colour)
    return sketch.image


def _back_hair(sketch: Sketch, hair: str, ribbon: str, style: int) -> None:
    shade = mixed(hair, INK, 0.2)
    if style == 0:
        sketch.oval(50, 78, 36, 52, shade)
    elif style == 1:
        sketch.oval(14, 64, 10, 28, shade)
        sketch.oval(18, 37, 5, 5, ribbon)
    elif style == 2:
        sketch.oval(18, 27, 12, 12, shade)
    else:
        for y in (94, 85, 76):
            sketch.oval(22, y, 7, 7, shade)
    sketch.oval(50, 49, 34, 33, shade)


def _face(sketch: Sketch, skin: str, iris: str, *, is_beaming: bool) -> None:
    sketch.oval(50, 57, 28, 26, skin)
    sketch.oval(31, 70, 5, 2.8, mixed(skin, "#f0607a", 0.4), None)
    sketch.oval(37, 60, 7, 7.5, WHITE, None)
    sketch.oval(37.5, 60, 5.6, 7.5, iris, None)
    sketch.oval(37.5, 63.5, 3.8, 3.2, mixed(iris, WHITE, 0.45), None)
    sketch.oval(37.5, 59.5, 2.7, 3.8, INK, None)
    for x in (35.5, 60.5):
        sketch.oval(x, 57, 1.9, 1.9, WHITE, None, once=True)
    sketch.stroke([(28, 57), (31, 54), (36, 52.3), (41, 53), (44, 55.5)], width=1.9)
    if is_beaming:
        sketch.shape([(50, 73), (46, 72.5), (47.5, 76), (50, 77)], "#d9566a")
    else:
        sketch.stroke([(46, 73), (48, 74.6), (50, 75)], "#a8465a", 1.2)


def _fringe(sketch: Sketch, hair: str) -> None:
    crown = [(50, 18), (39, 19.5), (29, 24), (21, 33), (17.5, 45), (18, 60), (24, 75)]
    locks = [(24.5, 60), (28, 44), (32, 50), (38, 39), (43, 50), (47, 41), (50, 51)]
    sketch.shape([*crown, *locks], hair)
    sketch.stroke([(28, 36), (33, 32), (41, 30)], mixed(hair, WHITE, 0.55), 2.2)


def _headdress(sketch: Sketch, model: str, colour: str) -> None:
    match model:
        case "chauffeuse":
            sketch.shape([(50, 7), (32, 9), (17, 19), (23, 33), (50, 31)], DRESS)
            sketch.shape([(50, 24), (22, 27), (23, 33), (50, 31)], colour)
            sketch.shape([(50, 31), (23, 33), (31, 39), (50, 42)], INK)
            sketch.oval(50, 19, 4.5, 4.5, BRASS)
        case "kitchen_witch":
            sketch.oval(50, 29, 45, 9, DRESS)
            sketch.shape([(50, -8), (39, 8), (29, 28), (50, 32)], DRESS)
            sketch.shape([(50, 23), (33, 20), (29, 28), (50, 32)], colour)
            sketch.oval(50, 27, 3.5, 3.5, BRASS)
        case "laundress" | "scullery_maid":
            cloth, dots = (WHITE, colour) if model == "laundress" else (colour, WHITE)
            sketch.shape([(49, 15), (35, 3), (32, 13)], cloth)
            sketch.shape([(50, 13), (37, 15), (25, 22), (16, 39), (31, 31), (50, 28)], cloth)
            for x, y in ((50, 21), (39, 22), (28, 27)):
                sketch.oval(x, y, 2, 2, dots, None)
        case "clockwork_maid":
            sketch.shape([(50, 8), (47.5, 8), (47.5, 21), (50, 21)], BRASS)
            sketch.oval(41, 9, 8, 6.5, BRASS)
            sketch.oval(40, 9, 3, 2.5, INK)
            sketch.oval(18, 55, 6, 9, BRASS)
            sketch.oval(18, 55, 2.5, 4.5, colour)
        case "pantry_sprite":
            sketch.shape([(24, 55), (5, 46), (13, 61), (24, 66)], SKIN[0])
            sketch.shape([(49, 19), (44, 8), (31, 4), (35, 15)], "#6fbf5a")
        case _:
            for x, y in ((23, 27), (31, 20), (40, 16), (50, 14)):
                sketch.oval(x, y, 6.5, 6.5, WHITE)
            sketch.stroke([(21, 34), (30, 25), (40, 20.5), (50, 19.5)], colour, 3.6)
            if model == "housekeeper":
                sketch.oval(37, 60.5, 10, 9.5, None)
                sketch.stroke([(46.5, 59), (50, 58)])
