"""Random fights are played on the measured table, and entered on the tape as a referee would measure them.

That referee reports only geometry. Whether a unit is in melee, or on a deck, is left to the record.
The seeds are fixed, as a rare fight meets what the tape must be told, such as that a flyer fell on a deck.
"""

from collections import Counter
from math import dist
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.model.declarations import Declaration
from domain.model.events.movement import MeleeStated
from domain.model.refusal import DiceNeeded, Refusal
from domain.rules.board.table import TableBoard
from domain.rules.play import Play
from tests.support.table import DOLLS, GUN, MACHINES, Table, blue, parsed, red, rule
from tests.support.two_boards import without_geometry

EVERY_LEVEL = {"air_usable": True, "anti_air": True}
WEAPONS = [
    GUN | EVERY_LEVEL,
    GUN | {"id": "pistol", "counter": True, "melee_capable": True},
    {"id": "blade", "power": 4, "rating": 3, "melee": True} | EVERY_LEVEL,
    GUN | {"id": "bomb", "area": True, "placed": True},
    GUN | {"id": "mortar", "area": True, "indirect": True, "lays_mines": True},
]
# Bow to bow across 300 mm of water, so that decks, hulls and melees all come into it.
BERTHS = {"red": {"at": (1000, 1000), "facing": 0}, "blue": {"at": (2500, 1000), "facing": 180}}
ARMED = {"weapons": WEAPONS, "hp": 14, "move": 9}
UNITS = (
    red("gull", (1300, 1100), "flight", level="deck", **ARMED),
    red("wolf", (1550, 900), "substitute", level="deck", **ARMED),
    red("seal", (1500, 1300), "swimming", level="surface", summon=True, **ARMED),
    blue("hawk", (2200, 1100), "flight", "double_missile", level="deck", **ARMED),
    blue("horn", (1950, 900), "substitute", level="deck", **ARMED),
    blue("crab", (2000, 700), "swimming", level="surface", **ARMED),
)
HOUSE = {"carrier_hp": 20, "catapult_radius": 0}


def measured(table):
    return TableBoard(Play(table.match, "referee", table.match.at, None))


def a_move(random, table, unit):
    near = random.choice(table.game.standing()).at
    path = [(near[0] + random.randint(-200, 200), near[1] + random.randint(-200, 200))]
    on_map = {"type": "move", "unit": unit.id, "path": path}
    if unit.has("flight") and (unit.level == "air" or random.random() < 0.3):
        on_map["level"] = random.choice(["air", "deck"]) if unit.level == "air" else "air"
    route = measured(table).route(unit, parsed(on_map, Declaration))
    to, enemies = route.to, table.game.standing(unit.side.enemy)
    facts = {
        "steps": route.steps,
        "on_deck": to.deck,
        "engages": [foe.id for foe in enemies if foe.level is to.level and dist(foe.at, to.at) <= 150],
        "minefields": len(table.game.minefields) if to.level is unit.level == "air" else route.minefields,
    }
    if route.leaves_melee and facts["engages"]:
        facts["in_melee"] = True  # It may have gone out of a zone and come back, which only the path shows.
    if not (route.steps or facts["engages"]):
        facts = facts | {"steps": None, "distance": 1}
    return on_map, {"type": "move", "unit": unit.id, "level": to.level, "facts": facts}


def an_attack(random, table, unit):
    board, weapon = measured(table), unit.weapons[random.choice(WEAPONS)["id"]].sheet
    enemies = [*table.game.standing(unit.side.enemy), table.game.carriers[unit.side.enemy]]
    target = random.choice([e for e in enemies if not weapon.area or getattr(e, "level", "") != "air"])
    mark = target.at if weapon.area else target
    victims = board.in_area(target.at, 150) if weapon.area else [target]
    if table.match.setup.scenario == DOLLS and any(v != target and v in enemies[:-1] for v in victims):
        return a_resupply(random, table, unit)  # Each could return fire, and the tape is told only one line.
    hulls = [board.hull(carrier) for carrier in table.game.carriers.values() if carrier != target]
    facts = {
        "distance": board.distance(unit, mark).millimetres,
        "in_arc": board.in_arc(unit, mark, weapon.mount, weapon.arc),
        "target_behind": board.is_behind(unit, mark),
        "rear": [v.id for v in victims if v.id in table.game.units and board.is_behind(v, unit)],
        "caught": [victim.id for victim in victims if victim != target],
        "hull_between": (
            any(hull.crossing(unit.at, target.at) for hull in hulls)
            if unit.level == "air" or getattr(target, "level", "") == "air"
            else board.is_screened(unit, target if weapon.indirect else mark)
        ),
    }
    said = {"type": "attack", "unit": unit.id, "weapon": weapon.id}
    aimed = {"at": mark} if weapon.area else {"target": target.id}
    return said | aimed, said | {"target": target.id, "facts": facts}


def a_missile(_, table, unit):
    board, carrier = measured(table), table.game.carriers[unit.side.enemy]
    near = [guard.id for guard in table.game.standing(carrier.side) if board.is_beside(guard, carrier)]
    said = {"type": "fire_missile", "unit": unit.id}
    return said, said | {"facts": {"distance": board.distance(unit, carrier).millimetres, "near_hull": near}}


def a_resupply(_, __, unit):
    return [{"type": "resupply", "unit": unit.id}] * 2


def an_entry(random, table):
    """A declaration as the table takes it, and as the tape does. It may well be illegal."""
    game = table.game
    if (reaction := game.reaction) is not None:
        return [{"type": random.choice([reaction.kind, "decline"]), "unit": reaction.units[0]}] * 2
    if not (units := game.standing(game.phase.side)) or random.random() < 0.15:
        return [{"type": "end_phase"}] * 2
    actions = [an_attack, an_attack, an_attack, a_missile, a_resupply, a_resupply]
    kind = a_move if game.phase.kind == "movement" else random.choice(actions)
    return kind(random, table, random.choice(units))


def outcome(table, entry, seed):
    faces, fields = Random(seed), {key: value for key, value in entry.items() if key != "type"}
    dice = []
    while True:
        try:
            table.declare(entry["type"], **fields, dice=dice)
        except DiceNeeded as needed:
            dice += [faces.randint(1, 6) for _ in range(needed.roll.count)]
        except Refusal as refusal:
            return refusal.rule, refusal.cause
        else:
            told = [without_geometry(e) for e in table.events[1:] if not isinstance(e, MeleeStated)]
            return [(name, fields | {"engaged": None}) for name, fields in told]


def fight(scenario, seed, rules=None):
    """Fails at the first entry that the boards disagree on. Gives a count of what came up."""
    random, seen, shared = Random(seed), Counter(), {"house": HOUSE, "rules": rules}
    on_a_map = Table(scenario, *UNITS, carriers=BERTHS, **shared)
    on_tape = Table(scenario, *[unit | {"at": None} for unit in UNITS], board="tape", **shared)
    for _ in range(150):
        if on_a_map.game.result is not None:
            break
        try:
            entry, stated = an_entry(random, on_a_map)
        except Refusal:
            continue  # No such path can be laid on the table.
        faces = random.random()
        due = outcome(on_a_map, entry, faces)
        if due[0] == "move.path":
            continue  # The tape isn't told how much of a path lay through water.
        found = outcome(on_tape, stated, faces)
        assert found == due, (entry, stated, found, due)
        seen.update([due[1]] if isinstance(due, tuple) else [name for name, _ in due])
    assert on_tape.game.result == on_a_map.game.result
    return seen


@rule("tape.facts")
@settings(max_examples=60, deadline=None, derandomize=True)
@given(scenario=st.sampled_from([DOLLS, MACHINES]), seed=st.integers(0, 2**32))
def test_the_tape_and_the_table_agree(scenario, seed):
    fight(scenario, seed)


def test_the_fights_reach_the_rules_that_the_boards_could_differ_on():
    seen = sum((fight(DOLLS, seed) for seed in range(30)), Counter())
    assert {"placed_on_a_hull", "in_melee", "into_a_melee", "not_melee_capable"} <= set(seen)
    assert {"MoveLost", "ResupplyInterrupted", "UnitSubstituted", "UnitKnockedOut"} <= set(seen)


def test_they_show_up_version_1():
    with pytest.raises(AssertionError):
        fight(DOLLS, 0, rules=1)
