"""The scenarios without carriers, and the house numbers for missiles and rosters."""

from fractions import Fraction

import pytest

from domain.advice.options import options
from domain.audit.shots import shots_of
from domain.model.declarations import FireMissile
from domain.model.setup.faults import SetupError
from domain.rules.play import Play
from domain.rules.turn.moving import steps_allowed
from domain.text.narration import Language, Narrator
from tests.support.table import DOLLS, HEXES, Table, blue, modifiers, red, rule

DRY = "doll-skirmish"


def faults(scenario, *units, **fields):
    with pytest.raises(SetupError) as refused:
        Table(scenario, *units, **fields)
    return [(fault.field, fault.cause) for fault in refused.value.faults]


@rule("table.dry")
def test_dry_ground_neither_slows_nor_covers_and_the_last_kill_wins():
    table = Table(DRY, red("a", (1000, 1000)), blue("z", (2000, 1000), hp=3))
    table.declare("move", unit="a", path=[(1600, 1000)]).skip_to("red", "action")
    table.declare("attack", unit="a", weapon="gun", target="z", dice=[3])
    assert modifiers(table.rolls[0]) == {"rating": 3}
    assert (table.match.game.result.winner, table.match.game.result.rule) == ("red", "skirmish.victory")
    told = " ".join(line.text for line in Narrator(table.match, Language.EN).lines(table.record))
    assert "on the ground at (1600, 1000)" in told


@rule("table.dry")
@pytest.mark.parametrize("board", [{}, "tape"])
def test_a_dry_table_has_air_but_no_water_decks_or_missiles(board):
    table = Table(DRY, red("a", None, "flight", "diving"), blue("z"), board=board)
    assert table.refusal("move", unit="a", level="air") is None
    for level in ("underwater", "deck"):
        assert table.refusal("move", unit="a", level=level) == ("table.dry", "dry_land")
        sheet = red("a", None, "diving", level=level)
        assert faults(DRY, sheet, blue("z"), board=board) == [("units[0].level", "scenario_has_no_water")]
    assert table.skip_to("red", "action").refusal("fire_missile", unit="a") == ("carrier.hull", "no_carriers")


@rule("table.dry")
def test_a_zone_of_control_halts_a_move_on_dry_land():
    table = Table(DRY, red("a", (1000, 1000)), blue("z", (1500, 1000)))
    assert table.declare("move", unit="a", path=[(1600, 1000)]).match.game.units["a"].at == (1350, 1000)


@rule("scenario.choice")
def test_dolls_on_hexes_count_a_hex_as_a_step_and_take_cover():
    terrain = {"map": ["F"]}
    table = Table("doll-hex-skirmish", red("a", (-4, 0)), blue("z", (0, 0)), terrain=terrain)
    table.skip_to("red", "action").declare("attack", unit="a", weapon="gun", target="z", dice=[6])
    # 600 mm is past the gun's effective 450, and a rating is never less than 1.
    assert modifiers(table.rolls[0]) == {"rating": 3, "long_range": -1, "terrain": -2, "limit": 1}


@rule("scenario.choice")
def test_the_missiles_numbers_are_the_houses():
    house = {"missile_range": 900, "missile_rating": 2, "missile_bonus": 10, "unit_missiles": 3}
    table = Table(DOLLS, red("a", (2500, 1000)), red("b", (2499, 1100)), house=house).skip_to("red", "action")
    assert table.refusal("fire_missile", unit="b") == ("missile.fire", "out_of_range")
    assert table.refusal("fire_missile", unit="a", count=2) == ("missile.double", "no_double_missile")
    option = next(o for o in options(table.match, "referee", "a") if isinstance(o.declaration, FireMissile))
    assert option.checks[0].roll.target == 2
    game = table.declare("fire_missile", unit="a", dice=[2]).match.game
    assert (game.carriers["blue"].hp, game.units["a"].missiles) == (99 - 12, 2)
    assert [shot.chance for shot in shots_of(table.match, table.record)] == [Fraction(1, 3)]


@rule("missile.issue")
def test_double_missile_adds_one_and_slows_until_one_is_fired():
    table = Table(DOLLS, red("a", (3000, 1000), "double_missile"), house={"unit_missiles": 2})

    def load():
        unit = table.match.game.units["a"]
        return unit.missiles, steps_allowed(Play(table.match, "referee", table.match.at, None), unit)

    assert load() == (3, 3)
    table.skip_to("red", "action").declare("fire_missile", unit="a", dice=[6])
    assert load() == (2, 4)


@rule("scenario.choice")
def test_the_units_that_a_player_may_field_are_a_house_number():
    three = [*(red(name, player="red-1") for name in "abc"), blue("z")]
    assert len(Table(DOLLS, *three, house={"player_units": 3}).match.game.units) == 4
    assert len(Table(HEXES, *three).match.game.units) == 4
    assert faults(HEXES, *three, house={"player_units": 2}) == [("units[2].player", "too_many_units")]


@rule("scenario.choice")
def test_version_1_has_none_of_this():
    assert faults(DRY, red("a"), blue("z"), rules=1, house={"missile_bonus": 4}) == [
        ("scenario", "needs_newer_rules"),
        ("house.missile_bonus", "needs_newer_rules"),
    ]
