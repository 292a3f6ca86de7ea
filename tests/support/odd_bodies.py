"""Bodies and tables made up at random, all of them sound."""

from domain.model.setup.tables import CoreTable, Outcome
from domain.setup.catalogue import stock_catalogue

_PARTS = ("head", "tail", "left_arm", "wing", "turret", "constructor", "fore_left", "keel")


def with_odd_bodies(random, units, fields):
    """Most of the units get a body, stock or made up, with thin armour so that parts are soon wrecked."""
    own = [_body(random, f"odd{number}") for number in range(2)]
    bodies = {body["id"]: [part["id"] for part in body["parts"]] for body in own}
    bodies |= {body.id: body.part_ids for body in random.sample(stock_catalogue().bodies, 1)}
    tables = {"critical": _table(random, multiplies=True), random.choice(list(CoreTable)): _table(random)}
    units = [_embodied(random, unit, bodies) if random.random() < 0.8 else unit for unit in units]
    return units, fields | {"catalogue": {"bodies": own}, "tables": tables}


def _embodied(random, unit, bodies):
    body = random.choice(list(bodies))
    parts = {
        part: {"armor": random.choice([0, 1, 4]), "protection": random.choice([0, 1]), "core": 10}
        for part in bodies[body]
        if part == "torso" or random.random() < 0.9
    }
    carried_on = {weapon: random.choice(bodies[body]) for weapon in unit["weapons"][:1]}
    return unit | {"body": body, "parts": parts, "carried_on": carried_on}


def _body(random, name):
    ids = ["torso", *random.sample(_PARTS, random.randint(0, 6))]
    random.shuffle(ids)
    parts = [
        {
            "id": part,
            "name": random.choice([None, "{unit} [x]", {"en": "plate", "ja": "板"}]),
            "aim": random.randint(-6, 1),
            "core_table": random.choice([random.choice(list(CoreTable)), _table(random)]),
            "wrecked": [{"outcome": "knock_out"}] * (part == "torso") + _results(random, 0),
            "wing": random.random() < 0.3,
        }
        for part in ids
    ]
    location = [
        {"rolls": rolls, "part": part, "critical": random.random() < 0.4}
        for part, rolls in zip(ids, _dealt(random, range(2, 13), len(ids)), strict=True)
    ]
    return {"id": name, "parts": parts, "location": location}


def _table(random, *, multiplies=False):
    rows = []
    for rolls in _dealt(random, random.choice([range(1, 7), range(2, 13)]), random.randint(1, 6)):
        first, *also = _results(random, 1, multiplies=multiplies)
        rows.append({"rolls": rolls, "also": also} | first)
    return rows


def _results(random, fewest, *, multiplies=False):
    outcomes = [each for each in Outcome if each is not Outcome.MULTIPLY] + [
        Outcome.MULTIPLY
    ] * 4 * multiplies
    particulars = {Outcome.MULTIPLY: {"amount": random.choice([2, 9])}, Outcome.TEXT: {"text": "It burns."}}
    return [
        {"outcome": outcome} | particulars.get(outcome, {"amount": random.choice([-9, -1, 2])})
        for outcome in random.choices(outcomes, k=random.randint(fewest, 3))
    ]


def _dealt(random, rolls, hands):
    shuffled = random.sample(rolls, len(rolls))
    return [shuffled[hand::hands] for hand in range(hands)]
