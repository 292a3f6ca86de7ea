"""Whatever decodes, however absurd, is refused or gives a record that reads back to the same state."""

import random

import msgspec
import pytest
from msgspec import inspect

from domain.model.declarations import Declaration
from domain.model.refusal import Refusal
from domain.model.rule_ids import WAIVABLE
from domain.model.setup.faults import SetupError
from domain.model.setup.gear import Ability, Strike, Trait
from domain.model.setup.house import House
from domain.model.setup.sheet import SetupSheet
from domain.model.state import snapshot
from domain.model.vocabulary import STOCK_PARTS, PartId
from domain.projection import project
from domain.record.lines import read_line
from domain.rules.decide import try_out
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, parsed, red

pytestmark = pytest.mark.slow

UNITS = ("r1", "r2", "r3", "b1", "b2", "b3")
IDS = (*UNITS, "red-carrier", "blue-carrier", "gun", "unarmed", "trick", "red-1", "pistol")
DECLARATIONS = [kind for kind in inspect.type_info(Declaration).types if kind.tag != "concede"]
BUSIEST = [kind for kind in DECLARATIONS if kind.tag in ("attack", "use", "move")]


def arbitrary(kind, dice, often=0.25):
    """A value of a msgspec type, with numbers drawn toward their bounds."""
    match kind:
        case inspect.StructType():
            chosen = [field for field in kind.fields if field.required or dice.random() < often]
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {field.encode_name: arbitrary(field.type, dice, often) for field in chosen}
        case inspect.UnionType():
            return arbitrary(dice.choice(kind.types), dice, often)
        case inspect.IntType(ge=least, le=most, multiple_of=step):
            values = range(least, most + 1, step or 1)
            return dice.choice([values[0], values[-1], dice.choice(values), dice.choice(values[:5])])
        case inspect.VarTupleType():
            return [arbitrary(kind.item_type, dice, often) for _ in range(dice.randint(1, 3))]
        case inspect.TupleType():
            return sorted(arbitrary(item, dice, often) for item in kind.item_types)
        case inspect.DictType():
            return {arbitrary(kind.key_type, dice): arbitrary(kind.value_type, dice, often)}
        case _:
            return dice.choice(choices(kind))


def choices(kind):
    match kind:
        case inspect.EnumType():
            return list(kind.cls)
        case inspect.LiteralType():
            return kind.values
        case inspect.StrType() if kind == inspect.type_info(PartId):
            return STOCK_PARTS
        case inspect.StrType():
            return ["0" * 64] if "a-f" in kind.pattern else IDS
        case _:
            return [True, False] if isinstance(kind, inspect.BoolType) else [None]


def absurd_table(scenario, board, dice):
    strike, ability, house = map(inspect.type_info, (Strike, Ability, House))

    def armed():
        return arbitrary(strike, dice) | {"power": dice.choice([0, 4, 999]), "rating": dice.choice([0, 5])}

    def unit(name):
        reach = {"range": [0, 9, 99], "range_mm": [0, 100_000], "arc": 360}
        trick = arbitrary(ability, dice, 0.1) | {"id": "trick", "strike": reach | armed()}
        traits = dice.sample(list(Trait), 4)
        side = red if name.startswith("r") else blue
        return side(name, None, *traits, move=99, sp=999, weapons=[GUN | reach | armed()], abilities=[trick])

    while True:
        try:
            numbers = arbitrary(house, dice)
            return Table(
                scenario, *map(unit, UNITS), house=numbers, board=board, dice="server", turn_limit=99
            )
        except SetupError:
            continue


def absurd_declaration(table, dice):
    kind = dice.choice(dice.choice([DECLARATIONS, BUSIEST]))
    said = arbitrary(kind, dice, 0.1) | {"dice": [], "waive": dice.choice([[], sorted(WAIVABLE)])}
    fields = {field.name for field in kind.fields}
    if "nonce" in fields:
        said["nonce"] = "2" * 16
    own, other = (
        dice.choice(table.game.standing(table.game.phase.side) or [table["r1"]]),
        table[dice.choice(UNITS)],
    )
    near = other.at and [axis + dice.choice([0, 1, -1, 60, -150, 500]) for axis in other.at]
    likely = {"unit": own.id, "weapon": "gun", "ability": "trick", "path": [near] if near else []}
    likely |= dice.choice([{"target": other.id}, {"at": near}])
    if table.match.setup.board != "tape":
        said["facts"] = None
    return said | {key: value for key, value in likely.items() if key in fields and dice.random() < 0.9}


def play_absurdly(scenario, board, seed, declarations):
    dice = random.Random(seed)
    table = absurd_table(scenario, board, dice)
    table.declare("ready", "red-1", nonce="0" * 16).declare("ready", "blue-1", nonce="1" * 16)
    for _ in range(declarations):
        said = absurd_declaration(table, dice)
        try:
            try_out(table.match, parsed(said, Declaration), "referee")
        except Refusal:
            continue
        # Whatever is still refused now was refused after a die was drawn.
        table.declare(said.pop("type"), **said)
    return table


@pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
@pytest.mark.parametrize("board", [{}, "tape"])
@pytest.mark.parametrize("seed", range(3))
def test_absurd_play_is_refused_before_any_roll_or_reads_back(scenario, board, seed):
    table = play_absurdly(scenario, board, seed, 200)
    assert snapshot(project(read_line(recorded.line) for recorded in table.record)) == snapshot(table.match)


def test_an_absurd_set_up_is_refused_or_reads_back():
    dice, kind, outcomes = random.Random(0), inspect.type_info(SetupSheet), set()
    for _ in range(150):
        sheet = arbitrary(kind, dice, 0.15)
        try:
            Table(sheet.pop("scenario", DOLLS), **{"players": []} | sheet)
            outcomes.add("accepted")
        except (SetupError, msgspec.ValidationError):
            outcomes.add("refused")
    assert outcomes == {"accepted", "refused"}
