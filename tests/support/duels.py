"""Wolf, for red, about to attack Horn: the same duel in any scenario."""

import pytest

from tests.support.table import GUN, HEXES, MACHINES, Table, blue, red

in_opposed_combat = pytest.mark.parametrize("scenario", [HEXES, MACHINES])

SHOT = {"unit": "wolf", "weapon": "gun", "target": "horn"}
BARE_HIT = (4, 5, 6, 6)
"""In a plain duel Wolf needs 9 and Horn evades on 6. These faces hit by margin 0, for the weapon's power."""
HEAD, TAIL, FORE_LEFT, TORSO, CRITICAL = (1, 1), (1, 2), (2, 3), (3, 4), (6, 6)


def spot(scenario, x, y=0):
    """A place so many steps from Wolf's, in open water or on the hexes."""
    return (x, y) if scenario == HEXES else (2500 + 150 * x, 2000 + 150 * y)


def duel(scenario, *others, steps=4, wolf=None, horn=None, gun=None, moved=(0, 0), **fields):
    """Both are vehicles, so that water changes nothing. They face each other, having `moved` so far."""
    wolf = {"at": spot(scenario, -(moved[0] % 2)), "weapons": [GUN | (gun or {})], "move": 20} | (wolf or {})
    horn = {"at": spot(scenario, steps + moved[1] % 2), "move": 20} | (horn or {})
    units = red("wolf", None, "vehicle", *wolf.pop("traits", ())), blue("horn", None, "vehicle")
    for unit, sheet in zip(units, (wolf, horn), strict=True):
        unit |= sheet | {"abilities": unit["abilities"] + sheet.get("abilities", [])}
    table = Table(scenario, *units, *others, first="blue", **fields)
    _pace(table, "horn", moved[1], spot(scenario, steps), spot(scenario, steps + 1))
    _pace(table.skip_to("red", "movement"), "wolf", moved[0], spot(scenario, 0), spot(scenario, -1))
    return table.skip_to("red", "action")


def _pace(table, unit, steps, end, back):
    if steps:
        path = [back if left % 2 else end for left in reversed(range(steps))]
        table.declare("move", unit=unit, path=path, facing=table[unit].facing)


def shoot(table, *dice, **fields):
    return table.declare("attack", **SHOT | fields, dice=dice)


def needs(table, *dice, **fields):
    """The roll that Wolf's shot asks for after these faces."""
    return table.next_roll("attack", **SHOT | fields, dice=dice)


def shot_refusal(table, **fields):
    return table.refusal("attack", **SHOT | fields)


def damage_dealt(table):
    return [hit.damage for hit in table.happened("attack_hit")]
