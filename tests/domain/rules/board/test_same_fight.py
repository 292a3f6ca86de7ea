"""The same fight, entered with coordinates and with stated facts, has the same rolls, damage and result.

Each entry is a declaration, what it says on a map, and what it says on the tape instead.
"""

from itertools import cycle

import pytest

from domain.model.events.movement import MeleeStated
from domain.model.refusal import DiceNeeded
from tests.support.table import DOLLS, GUN, HEXES, Table, blue, in_both_models, red, rule
from tests.support.two_boards import without_geometry

HANDGUN = GUN | {"ammo": 4, "counter": True, "melee_capable": True, "air_usable": True, "anti_air": True}
MORTAR = GUN | {"id": "mortar", "ammo": 2, "area": True, "indirect": True, "lays_mines": True}
STURDY = {"hp": 40, "parts": {"torso": {"armor": 60, "protection": 1, "core": 10}}, "weapons": [HANDGUN]}
END = ("end_phase", {}, {}, {})

FLEETS = (
    red("gull", (900, 1100), "flight", "double_missile", "clumsy", level="deck", move=8, **STURDY),
    red("wolf", (2400, 1600), "swimming", level="surface", **STURDY | {"weapons": [HANDGUN, MORTAR]}),
    blue("horn", (3000, 1600), "swimming", level="surface", **STURDY),
    blue("guard", (3500, 1000), "substitute", level="deck", **STURDY),
)


def attack(unit, target, weapon="gun", **facts):
    return "attack", {"unit": unit, "weapon": weapon, "target": target}, {}, facts


def move(unit, path, level=None, facing=None, **facts):
    return "move", {"unit": unit, "level": level}, {"path": path, "facing": facing}, facts


def counter(unit):
    return "counter", {"unit": unit}, {}, {}


AT_SEA = (
    # Turn 1: a launch, an exchange of fire, and an area that catches a doll and mines the water.
    move("gull", [(1200, 1100)], steps=2),
    ("sail", {"legs": [{"ahead": 600}]}, {}, {}),
    ("end_phase", {}, {}, {"on_catapult": "gull"}),
    ("fire_missile", {"unit": "gull", "count": 2}, {}, {"distance": 600}),
    ("substitute", {"unit": "guard"}, {}, {}),
    (
        "attack",
        {"unit": "wolf", "weapon": "mortar"},
        {"at": (3100, 1600)},
        {"distance": 700, "caught": ["horn"]},
    ),
    ("decline", {}, {}, {}),
    END,
    move("horn", [(2400, 1600)], steps=3, engages=["wolf"], minefields=1),
    END,
    attack("horn", "wolf", distance=150),
    counter("wolf"),
    ("resupply", {"unit": "guard"}, {}, {}),
    END,
    # Turn 2: breaking away, a flyer that lands beside the resupplying guard, and a shot in the back.
    move("gull", [(3400, 1000)], "deck", steps=4, on_deck="blue", engages=["guard"]),
    move("wolf", [(1950, 1600)], steps=3, in_melee=True),
    END,
    attack("gull", "guard", "unarmed"),
    END,
    END,
    attack("horn", "wolf", distance=600, rear=True),
    counter("wolf"),
    attack("guard", "gull", in_melee=True),
    counter("gull"),
    END,
    # Turn 3: home to resupply, by air and from the water.
    move("gull", [(2400, 1000)], "air", steps=6, in_melee=True),
    move("wolf", [(1950, 1200)], steps=2, on_deck="red"),
    END,
    ("resupply", {"unit": "wolf"}, {}, {}),
    END,
    END,
    attack("horn", "red-carrier", distance=532),
    END,
    # Turn 4: an automatic landing, and a last missile.
    move("gull", [(1300, 1000)], steps=7),
    ("auto_land", {"unit": "gull"}, {"at": (1200, 900)}, {"distance": 300}),
    END,
    END,
    END,
    ("fire_missile", {"unit": "horn"}, {}, {"distance": 532}),
    END,
)

ON_HEXES = (
    move("wolf", [(1, 0), (2, 0), (3, 0)], steps=3),
    END,
    move("horn", [(6, 0), (7, 0), (8, 0)], steps=3),
    END,
    attack("wolf", "horn", band="medium", rear=True),
    END,
    (
        "attack",
        {"unit": "horn", "weapon": "gun", "target": "wolf", "aim": {"part": "torso"}},
        {},
        {"distance": 5, "target_behind": True},
    ),
    END,
)


def enter(table, entries, faces):
    """Enter a fight, rolling from a fixed run of faces as each roll is asked for."""
    faces, story = cycle(faces), []
    for kind, shared, points, facts in entries:
        if kind in ("counter", "decline") and table.match.setup.scenario != DOLLS:
            continue
        fields = shared | ({"facts": facts or None} if table.match.setup.board == "tape" else points)
        dice = []
        while True:
            try:
                table.declare(kind, **fields, dice=dice)
                break
            except DiceNeeded as needed:
                dice += [
                    1 if needed.roll.rule == "melee.zone" else next(faces) for _ in range(needed.roll.count)
                ]
        story += [without_geometry(event) for event in table.events[1:] if not isinstance(event, MeleeStated)]
    return story


def fought_both_ways(scenario, units, entries, faces, turns):
    on_a_map = Table(scenario, *units, turn_limit=turns)
    on_tape = Table(scenario, *[unit | {"at": None} for unit in units], turn_limit=turns, board="tape")
    story = enter(on_a_map, entries, faces)
    assert enter(on_tape, entries, faces) == story
    for name in (*on_a_map.game.units, *[carrier.id for carrier in on_a_map.game.carriers.values()]):
        assert without_geometry(on_tape[name]) == without_geometry(on_a_map[name])
    assert on_tape.game.result == on_a_map.game.result is not None
    return {name for name, _ in story}


@rule("tape.facts")
@in_both_models
@pytest.mark.parametrize("faces", [(1, 2, 4, 2, 5), (2, 1, 3), (3, 1, 5, 4, 1, 2, 2)])
def test_a_carrier_battle_is_the_same_on_the_tape(scenario, faces):
    seen = fought_both_ways(scenario, FLEETS, AT_SEA, faces, turns=4)
    assert {"UnitLaunched", "UnitSubstituted", "MinefieldLaid", "UnitLanded", "CarrierDamaged"} <= seen
    assert {"AttackHit", "ResupplyInterrupted", "ResupplyCompleted"} <= seen


@rule("tape.facts")
def test_a_skirmish_is_the_same_on_the_tape():
    horn = blue("horn", (5, 0), **STURDY | {"weapons": [GUN | {"mount": 180}]})
    assert "ArmorDamaged" in fought_both_ways(
        HEXES, (red("wolf", (0, 0)), horn), ON_HEXES, (1, 2, 5, 6, 3, 4), turns=1
    )
