"""The tables as somebody who asks "which weapon is too strong?" reads them."""

import re
from pathlib import Path

import duckdb
import pytest
from msgspec.structs import replace

from domain.text.narration import Language
from server.exports.csv_files import csv_header, csv_rows
from server.exports.histories import MatchHistory
from server.exports.tables import MatchTables
from server.exports.tables import Table as Sheet
from tests.support.commands import flattop
from tests.support.duels import duel, shoot
from tests.support.porting import GOLDEN, zipped
from tests.support.table import DOLLS, GUN, HEXES, Table, blue, red

MANUAL = (Path(__file__).parents[3] / "docs/exports.md").read_text(encoding="utf-8")


def rows(table, name, *columns, having=None):
    every = MatchTables(MatchHistory(table.match, table.record, None), Language.EN).rows(Sheet(name))
    kept = [row for row in every if having is None or getattr(row, having)]
    return [tuple(getattr(row, column) for column in columns) for row in kept]


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A folder with the tables of the released bot matches."""
    folder = tmp_path_factory.mktemp("tables")
    (folder / "bots.zip").write_bytes(zipped({path.name: path.read_bytes() for path in GOLDEN}))
    for name in ("events", "shots", "units"):
        flattop("export", folder / "bots.zip", "--table", name, "--out", folder / f"{name}.csv")
    return folder


@pytest.mark.parametrize(
    ("totals", "column"),
    [
        ("SELECT match, target, sum(damage) FROM 'events.csv' WHERE NOT voided", "damage_taken"),
        ("SELECT match, attacker, sum(damage) FROM 'shots.csv'", "damage_dealt"),
        ("SELECT match, attacker, count_if(hit) FROM 'shots.csv'", "hits"),
        ("SELECT match, attacker, count_if(knocked_out) FROM 'shots.csv'", "knockouts"),
    ],
)
def test_the_tables_agree_unit_by_unit(released, monkeypatch, totals, column):
    monkeypatch.chdir(released)
    summed = {row for row in duckdb.sql(f"{totals} GROUP BY 1, 2").fetchall() if row[2]}
    assert summed == set(
        duckdb.sql(f"SELECT match, unit, {column} FROM 'units.csv' WHERE {column}").fetchall()
    )
    assert summed


def test_the_manuals_ranking_of_weapons_runs_and_accounts_for_all_the_damage(released, monkeypatch):
    monkeypatch.chdir(released)
    ranking = duckdb.sql(re.search(r"```sql\n(.*?)```", MANUAL, re.DOTALL)[1])
    damage = dict(ranking.select("gear_type, damage").fetchall())
    assert [(sum(damage.values()),)] == duckdb.sql("SELECT sum(damage_taken) FROM 'units.csv'").fetchall()
    assert damage.keys() >= {"anti_ship_missile", "mine", "cluster_bomb"}
    assert None not in damage


def test_duckdb_reads_a_name_with_a_comma_that_comes_after_the_rows_it_samples(tmp_path):
    table = shoot(duel(DOLLS, steps=3), 6)
    (shot,) = MatchTables(MatchHistory(table.match, table.record, None), Language.EN).rows(Sheet.SHOTS)
    late = replace(shot, attacker_name='Ann, "the Bold"')
    path = tmp_path / "shots.csv"
    path.write_bytes(csv_header(Sheet.SHOTS) + csv_rows([shot]) * 25_000 + csv_rows([late]))
    assert duckdb.read_csv(path).select("attacker_name").fetchall()[-1] == (late.attacker_name,)


def test_a_missile_that_waited_for_an_answer_and_a_mine_have_their_gear():
    mine = GUN | {"id": "mine", "placed": True, "lays_mines": True, "harmless": True}
    units = red("wolf"), red("cub", weapons=[mine]), blue("horn", None, "substitute")
    table = Table(DOLLS, *units, board="tape").skip_to("red", "action")
    table.declare("fire_missile", unit="wolf").declare("decline", dice=[2])
    table.declare("attack", unit="cub", weapon="mine").skip_to("blue", "movement")
    table.declare("sail", facts={"minefields": 1}, dice=[3])
    assert rows(table, "events", "unit", "target", "gear", "damage", having="damage") == [
        ("wolf", "blue-carrier", "anti_ship_missile", 2 + 4),
        (None, "blue-carrier", "mine", 3),
    ]
    assert rows(table, "rolls", "gear") == [("anti_ship_missile",), ("mine",)]


def test_counter_fire_has_its_gear_though_its_declaration_named_none():
    table = shoot(duel(DOLLS, steps=3, horn={"weapons": [GUN | {"id": "riposte", "counter": True}]}), 6)
    before = table.match.seq
    table.declare("counter", unit="horn", dice=[3])
    listed = rows(table, "events", "type", "gear")[before:]
    kinds = ("declared", "attack_made", "dice_rolled", "attack_hit", "unit_damaged")
    assert listed[:5] == [(kind, "riposte") for kind in kinds]


def test_a_second_pistol_is_a_pistol_but_a_weapon_with_a_number_of_its_own_is_not_another():
    own = [GUN | {"cost": 7}, GUN | {"id": "gun-2", "rating": 5}]
    table = duel(
        DOLLS, steps=2, wolf={"weapons": [*own, "pistol", "pistol"]}, horn={"standing_order": "never"}
    )
    shoot(table, 6, weapon="pistol-2")
    shoot(table.skip_to("red", "action"), 6, weapon="gun-2")
    assert rows(table, "shots", "gear", "gear_type") == [("pistol-2", "pistol"), ("gun-2", "gun-2")]
    pistol = next(weapon for weapon in table.match.setup.catalogue.weapons if weapon.id == "pistol")
    assert rows(table, "units", "loadout", "cost")[0] == (
        "gun gun-2 pistol pistol vehicle",
        7 + 2 * pistol.cost,
    )


def test_positions_are_those_that_stood_as_each_turn_ended():
    table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (4, 0)))
    start = table.match.seq
    table.declare("move", unit="wolf", path=[(0, 1)]).end_turn().end_turn().ruling(rewind_to=start)
    table.declare("move", unit="wolf", path=[(1, 0)]).end_turn().correct("set_place", unit="wolf", at=(2, 0))
    assert rows(table, "positions", "turn", "unit", "x", "y") == [
        *((0, "wolf", 0, 0), (0, "horn", 4, 0)),
        *((1, "wolf", 1, 0), (1, "horn", 4, 0)),
        *((2, "wolf", 2, 0), (2, "horn", 4, 0)),
    ]
