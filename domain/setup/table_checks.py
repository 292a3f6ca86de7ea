"""The checks on a set-up's tables and bodies."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Final

from msgspec.json import encode

from domain.model.rule_ids import Rule
from domain.model.setup.bodies import Body
from domain.model.setup.faults import SetupCause, SetupFaults
from domain.model.setup.sheet import Setup
from domain.model.setup.tables import (
    CoreTable,
    LocationRow,
    LocationTable,
    Outcome,
    OutcomeRow,
    OutcomeTable,
    TableResult,
    dice_for,
)
from domain.model.vocabulary import STOCK_PARTS, TORSO, Part
from domain.setup.checks import check_ids

_MOST_TIMES: Final = 9
_MOST_BODY_BYTES: Final = 32_000
"""Each unit's profile holds its body whole."""
_MOST_COLUMNS: Final = 8
_EMPTY_CELL: Final = "."
_ONLY_WITH_BODIES: Final = (Outcome.KNOCK_OUT, Outcome.MULTIPLY, Outcome.TEXT)


def require_bodies(setup: Setup, field: str, rule: Rule, faults: SetupFaults) -> None:
    if not setup.behaviours.has_bodies_and_own_results:
        faults.add(field, SetupCause.NEEDS_NEWER_RULES, rule, version=2)


def check_tables(setup: Setup, faults: SetupFaults) -> None:
    tables = setup.tables
    _check_location(tables.location, STOCK_PARTS, "tables.location", faults)
    for name, table in [("critical", tables.critical), *((core, tables.core(core)) for core in CoreTable)]:
        _check_outcomes(table, f"tables.{name}", faults, multiplies=name == "critical")
        for index, row in enumerate(table):
            if row.also or row.outcome in _ONLY_WITH_BODIES:
                require_bodies(setup, f"tables.{name}[{index}]", Rule.TABLE_RESULTS, faults)
    for part in Part:
        if part not in tables.aim:
            faults.add("tables.aim", SetupCause.AIM_MISSING, Rule.AIM_PART, part=part)


def check_body(body: Body, field: str, faults: SetupFaults) -> None:
    """body.parts"""
    rule, hit = Rule.BODY_PARTS, {row.part for row in body.location}
    if len(encode(body)) > _MOST_BODY_BYTES:
        faults.add(field, SetupCause.BODY_TOO_LARGE, id=body.id, most=_MOST_BODY_BYTES // 1000)
    check_ids(((f"{field}.parts[{index}].id", part.id) for index, part in enumerate(body.parts)), (), faults)
    if TORSO not in body.part_ids:
        faults.add(f"{field}.parts", SetupCause.BODY_WITHOUT_TORSO, rule, id=body.id)
    _check_location(body.location, body.part_ids, f"{field}.location", faults)
    for index, part in enumerate(body.parts):
        where = f"{field}.parts[{index}]"
        if part.id not in hit:
            faults.add(where, SetupCause.PART_NEVER_HIT, rule, id=part.id)
        if part.id == TORSO and not part.is_vital:
            faults.add(f"{where}.wrecked", SetupCause.TORSO_NOT_VITAL, rule)
        if not isinstance(part.core_table, CoreTable):
            _check_outcomes(part.core_table, f"{where}.core_table", faults, multiplies=False)
        for number, result in enumerate(part.wrecked):
            _check_result(result, f"{where}.wrecked[{number}]", faults, multiplies=False)
    if body.diagram:
        _check_diagram(body, f"{field}.diagram", faults)


def _check_location(table: LocationTable, parts: Collection[str], field: str, faults: SetupFaults) -> None:
    _check_rolls(table, 2, field, faults)
    for index, row in enumerate(table):
        if row.part not in parts:
            faults.add_unknown(f"{field}[{index}].part", SetupCause.UNKNOWN_PART, row.part, parts)


def _check_outcomes(table: OutcomeTable, field: str, faults: SetupFaults, *, multiplies: bool) -> None:
    _check_rolls(table, dice_for(table), field, faults)
    for index, row in enumerate(table):
        _check_result(row.results[0], f"{field}[{index}]", faults, multiplies=multiplies)
        for number, result in enumerate(row.also):
            _check_result(result, f"{field}[{index}].also[{number}]", faults, multiplies=multiplies)


def _check_rolls(
    rows: Sequence[LocationRow | OutcomeRow], dice: int, field: str, faults: SetupFaults
) -> None:
    rolls = range(dice, 6 * dice + 1)
    counts = Counter(roll for row in rows for roll in row.rolls)
    for roll in sorted({*rolls, *counts}):
        if roll not in rolls:
            faults.add(field, SetupCause.IMPOSSIBLE_ROLL, roll=roll)
        elif counts[roll] != 1:
            faults.add(field, SetupCause.TABLE_OVERLAP if counts[roll] else SetupCause.TABLE_GAP, roll=roll)


def _check_result(result: TableResult, field: str, faults: SetupFaults, *, multiplies: bool) -> None:
    """table.results"""
    rule = Rule.TABLE_RESULTS
    if result.outcome is Outcome.MULTIPLY and not multiplies:
        faults.add(f"{field}.outcome", SetupCause.NOTHING_TO_MULTIPLY, rule)
    elif result.outcome is Outcome.MULTIPLY and not 2 <= result.amount <= _MOST_TIMES:
        faults.add(f"{field}.amount", SetupCause.MULTIPLIER_OUT_OF_RANGE, rule, most=_MOST_TIMES)
    if result.outcome is Outcome.TEXT and result.text is None:
        faults.add(f"{field}.text", SetupCause.TEXT_MISSING, rule)
    if result.outcome is not Outcome.TEXT and result.text is not None:
        faults.add(f"{field}.text", SetupCause.TEXT_UNUSED, rule)


def _check_diagram(body: Body, field: str, faults: SetupFaults) -> None:
    rows = [row.split() for row in body.diagram]
    cells: dict[str, list[tuple[int, int]]] = {part: [] for part in body.part_ids}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]) or len(row) > _MOST_COLUMNS:
            faults.add(f"{field}[{y}]", SetupCause.DIAGRAM_RAGGED, most=_MOST_COLUMNS)
        for x, word in enumerate(row):
            if word in cells:
                cells[word].append((x, y))
            elif word != _EMPTY_CELL:
                faults.add_unknown(f"{field}[{y}]", SetupCause.UNKNOWN_PART, word, cells)
    for part, filled in cells.items():
        xs, ys = [x for x, _ in filled], [y for _, y in filled]
        if not filled:
            faults.add(field, SetupCause.PART_NOT_DRAWN, id=part)
        elif len(filled) != (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1):
            faults.add(field, SetupCause.PART_NOT_A_RECTANGLE, id=part)
