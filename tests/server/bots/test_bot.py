from random import Random

import pytest
from msgspec import to_builtins

from domain.geometry.hexes import hex_distance
from domain.model.declarations import (
    AutoLand,
    Counter,
    Decline,
    EndPhase,
    FireMissile,
    Rally,
    Resupply,
    Substitute,
)
from domain.model.vocabulary import Level, Side
from server.bots.bot import next_declaration
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, in_both_models, red

ONE_SHOT = GUN | {"ammo": 1, "air_usable": True}


def said(table, side=Side.RED):
    return next_declaration(table.match, side, Random(1))


def play_phase(table):
    """Red's declarations for the rest of a phase in which no die is rolled."""
    declarations = []
    while not declarations or not isinstance(declarations[-1], EndPhase):
        author, declaration = said(table)
        fields = to_builtins(declaration)
        table.declare(fields.pop("type"), author, **fields)
        declarations.append(declaration)
    return declarations


def test_a_bot_is_silent_when_the_match_is_not_waiting_for_it():
    def duel():
        return Table(HEXES, red("a", (0, 0)), blue("b", (4, 0)))

    assert said(duel()) is not None
    assert said(duel(), Side.BLUE) is None
    assert said(duel().ruling(pause=True)) is None
    assert said(duel().declare("concede", side="blue")) is None


def test_a_units_own_player_declares_for_it():
    units = [red("a"), red("b"), red("c", (2900, 1000))]
    table = Table(DOLLS, *units).skip_to("red", "action")

    assert said(table) == ("red-2", FireMissile("c"))


def test_on_the_tape_board_the_captain_only_passes():
    assert said(Table(DOLLS, red("a"), blue("b"), board="tape")) == ("red-1", EndPhase())


@in_both_models
def test_a_flyer_is_launched_by_catapult_as_its_carrier_sails_for_the_enemy(scenario):
    table = Table(scenario, red("a", (1000, 1100), "flight"))

    play_phase(table)

    assert table.happened("unit_launched")
    assert table["red-carrier"].at == (1600, 1000)


def test_a_unit_with_two_missiles_closes_in_and_fires_both():
    table = Table(DOLLS, red("a", (2500, 1000), "flight", "double_missile", level="air"))

    play_phase(table)

    assert said(table) == ("red-1", FireMissile("a", count=2))


def test_a_flyer_with_nothing_left_to_fire_lands_and_resupplies():
    table = Table(
        DOLLS, red("a", (300, 1500), "flight", level="air", weapons=[ONE_SHOT]), blue("b", (300, 2200))
    )
    table.correct("set_unit", unit="a", missiles=0).skip_to("red", "action")
    table.declare("attack", unit="a", weapon="gun", target="b", dice=[6]).skip_to("red", "movement")

    assert AutoLand in map(type, play_phase(table))
    assert table["a"].level is Level.DECK
    assert said(table) == ("red-1", Resupply("a"))


@pytest.mark.parametrize(("hp", "answer"), [(6, Substitute("guard")), (2, Decline())])
def test_a_guard_takes_a_missile_unless_it_is_badly_hurt(hp, answer):
    table = Table(DOLLS, red("a", (2900, 1000)), blue("guard", None, "substitute"))
    table.correct("set_unit", unit="guard", hp=hp).skip_to("red", "action").declare("fire_missile", unit="a")

    assert said(table, Side.RED) is None
    assert said(table, Side.BLUE) == ("blue-1", answer)


def test_a_doll_that_is_shot_at_returns_fire():
    table = Table(DOLLS, red("a", (2000, 2000)), blue("b", (2400, 2000), weapons=["pistol"]))
    table.skip_to("red", "action").declare("attack", unit="a", weapon="gun", target="b", dice=[6])

    assert said(table, Side.BLUE) == ("blue-1", Counter("b"))


def test_a_demoralised_unit_rallies():
    table = Table(DOLLS, red("a", (2000, 2000)), blue("b", (2400, 2000), abilities=["rubber_band"]))
    table.skip_to("blue", "action").declare("use", unit="b", ability="rubber_band", target="a", dice=[1])

    assert said(table.skip_to("red", "action")) == ("red-1", Rally("a"))


def test_a_healer_mends_a_friend_who_is_hurt():
    table = Table(DOLLS, red("a", (2000, 2000), abilities=["healing"]), red("b", (2300, 2000)))
    table.correct("set_unit", unit="b", hp=2).skip_to("red", "action")

    _, use = said(table)

    assert (use.ability, use.target) == ("healing", "b")


@pytest.mark.parametrize(("friend_at", "fires"), [((3, 0), False), ((0, 2), True)])
def test_a_bot_holds_its_fire_if_it_would_catch_a_friend(friend_at, fires):
    gunner, friend = red("a", (-2, 0), weapons=["mortar"]), red("c", friend_at, weapons=[], facing=0)
    table = Table(HEXES, gunner, friend, blue("b", (2, 0))).skip_to("red", "action")

    assert (getattr(said(table)[1], "weapon", None) == "mortar") == fires


def test_a_raider_that_moves_second_runs_round_to_the_rear():
    table = Table(HEXES, red("a", (0, 0), weapons=["fangs"], move=5), blue("b", (2, 0)), first="blue")

    play_phase(table.skip_to("red", "movement"))

    assert (table["a"].at, table["a"].facing) == ((3, 0), 180)


def test_a_unit_that_moves_first_stays_where_it_cannot_be_outflanked():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (6, 0), move=4))

    play_phase(table)

    assert hex_distance(table["a"].at, (6, 0)) > 4


def test_a_carrier_with_no_missiles_aboard_keeps_out_of_mines():
    table = Table(MACHINES, blue("b", (2200, 1000), weapons=["mine"])).skip_to("blue", "action")
    table.declare("attack", unit="b", weapon="mine", at=(1800, 1000)).skip_to("red", "movement")

    assert play_phase(table) == [EndPhase()]
