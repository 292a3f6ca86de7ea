"""The example score sheets, and small set-ups for tests of the server."""

import json
from pathlib import Path

import yaml

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEETS = ("hex-duel", "doll-carriers")
END_PHASE = {"type": "end_phase"}


def sheet(name):
    return yaml.safe_load((EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8"))


def final_state(name):
    return json.loads((EXAMPLES / f"{name}.state.json").read_text(encoding="utf-8"))


def part_of(actual, expected):
    """As much of `actual` as `expected` speaks of."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: part_of(actual[key], expected[key]) for key in expected if key in actual}
    if isinstance(actual, list) and isinstance(expected, list) and len(actual) == len(expected):
        return list(map(part_of, actual, expected))
    return actual


DUEL = sheet("hex-duel")["setup"] | {"turn_limit": 1000}
"""Aoi's wolf, for red, goes first against Ren's horn, with real dice."""

THICK_ARMOUR = {part: {"armor": 99, "protection": 1, "core": 10} for part in ("head", "torso")}
"""For a unit that must outlast whatever the server's dice give."""

ADVANCE = {"type": "move", "unit": "wolf", "path": [[-3, 0], [-2, 0], [-1, 0], [0, 0]]}
SHOOT = {"type": "attack", "unit": "wolf", "weapon": "cannon", "target": "horn"}


def duel_on_server_dice(server, **fields):
    """A duel in which the wolf is in range, and it is Aoi's turn to shoot. No roll can end it."""
    units = [unit | {"parts": THICK_ARMOUR} for unit in DUEL["units"]]
    match = server.create(DUEL | {"units": units}, dice="server", **fields)
    match.declare({"type": "ready", "side": "red", "nonce": "a" * 16}, by="aoi")
    match.declare({"type": "ready", "side": "blue", "nonce": "b" * 16}, by="ren")
    for declaration in (ADVANCE, END_PHASE, END_PHASE):
        match.declare(declaration)
    return match
