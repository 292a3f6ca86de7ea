"""Small, crowded set-ups with every kind of gear, so that random play has something to do at once."""

from domain.model.setup.scenario import SCENARIOS
from domain.model.setup.sheet import SetupSheet
from domain.setup.catalogue import stock_catalogue
from domain.setup.resolve import resolve
from tests.support.odd_bodies import with_odd_bodies
from tests.support.odd_terrain import odd_islands, odd_terrain
from tests.support.table import Table, blue, parsed, red, setup_sheet

TABLE = {"width": 3000, "height": 1800}
BERTHS = {"red": {"at": (1300, 500), "facing": 0}, "blue": {"at": (1700, 1300), "facing": 180}}

_AT_SEA = {
    "red": [
        ((1500, 600), "deck"),
        ((1300, 880), "surface"),
        ((800, 800), "air"),
        ((1700, 850), "underwater"),
    ],
    "blue": [((1500, 1200), "deck"), ((1420, 940), "surface"), ((1100, 950), "air"), ((1750, 650), "deck")],
}
_ON_HEXES = {"red": [(-1, 0), (-1, 1), (-2, 0), (0, -1)], "blue": [(1, 0), (0, 1), (2, 0), (1, -1)]}
HEX_BERTHS = {"red": {"at": (1, -2), "facing": 0}, "blue": {"at": (-1, 2), "facing": 180}}
_ON_A_HEX_SEA = {
    "red": [((2, -1), "deck"), ((0, 0), "surface"), ((-3, 0), "air"), ((2, 0), "underwater")],
    "blue": [((-2, 1), "deck"), ((1, 0), "surface"), ((0, 0), "air"), ((3, -2), "deck")],
}
_NEEDED_AT = {"air": ["flight_pack"], "underwater": ["diving"]}
_OFTEN = ("flight", "clumsy", "booster", "substitute", "double_missile", "wide_view", "rubber_band")


def close_quarters(random, scenario, *, tape, dice, bodies=False, terrain=False, numbers=False):
    units, fields = _sheet(random, scenario, tape, dice)
    if bodies:
        units, fields = with_odd_bodies(random, units, fields)
    if terrain and SCENARIOS[scenario].carriers:
        fields["terrain"] = odd_islands(random, 6, [unit["at"] for unit in units], HEX_BERTHS)
    elif terrain:
        fields["terrain"] = odd_terrain(random, random.choice([2, 4]), [unit["at"] for unit in units])
    if numbers:
        fields["house"] |= {
            "missile_range": random.choice([300, 1200]),
            "missile_rating": random.randint(1, 6),
            "missile_bonus": random.choice([0, 9]),
            "unit_missiles": random.choice([0, 2, 3]),
            "player_units": random.choice([2, 3]),
        }
    return resolve(parsed(setup_sheet(scenario, *units, **fields), SetupSheet))


def crowded_table(random, scenario, *, tape=False):
    """The same, under way on real dice with red to move."""
    units, fields = _sheet(random, scenario, tape, "table")
    return Table(scenario, *units, **fields | {"first": "red"})


def _sheet(random, scenario, tape, dice):
    units = [
        _unit(random, scenario, side, number, tape)
        for side in ("red", "blue")
        for number in range(random.choice([2, 4, 4]))
    ]
    on_hexes, at_sea = SCENARIOS[scenario].board == "hexes", SCENARIOS[scenario].carriers
    fields = {
        "dice": dice,
        "board": "tape" if tape else {"radius": 8 if at_sea else 4} if on_hexes else TABLE,
        "first": random.choice([None, "red", "blue"]),
        "players_enter_dice": dice == "table" and random.random() < 0.5,
        "turn_limit": random.choice([2, 6]),
        "time_limit_s": random.choice([None, 3600]),
        "house": {"carrier_hp": random.choice([9, 99])},
        "options": {
            "failed_evasion_tie": random.choice(["hit", "miss"]),
            "aimed_critical": random.choice(["destroy", "table"]),
            "wreck_check_damage": random.choice(["overflow", "penetrating"]),
        },
    }
    if at_sea and not tape:
        fields["carriers"] = HEX_BERTHS if on_hexes else BERTHS
    return units, fields


def _unit(random, scenario, side, number, tape):
    catalogue = stock_catalogue()
    on_hexes = SCENARIOS[scenario].board == "hexes"
    at, level = (_ON_A_HEX_SEA if on_hexes else _AT_SEA)[side][number]
    if on_hexes and not SCENARIOS[scenario].carriers:
        at, level = _ON_HEXES[side][number], None
    level = level if level in SCENARIOS[scenario].levels else None
    abilities = [ability.id for ability in random.sample(catalogue.abilities, 4)]
    abilities += [ability for ability in _OFTEN if random.random() < 0.5] + _NEEDED_AT.get(level, [])
    return (red if side == "red" else blue)(
        f"{side[0]}{number}",
        None if tape else at,
        level=level,
        facing={"red": 60, "blue": 240}[side],
        attacks=2,
        scale=random.choice([27, 27, 60]),
        standing_order=random.choice(["ask", "ask", "always", "never"]),
        weapons=["pistol", *(weapon.id for weapon in random.sample(catalogue.weapons, 3))],
        abilities=list(dict.fromkeys(abilities)),
    )
