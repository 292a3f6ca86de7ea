"""Every way that a match ends."""

import pytest

from tests.support.duels import BARE_HIT, TORSO, duel, shoot
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, in_both_models, red, rule

SQUADS = (red("r1"), red("r2"), blue("b1"), blue("b2"))


def result(table):
    return table.game.result and (table.game.result.winner, table.game.result.rule)


def after(scenario, *, out=(), hp=(), **fields):
    table = Table(scenario, *SQUADS, **fields)
    for unit in out:
        table.correct("set_unit", unit=unit, out=True)
    for side, left in zip(("red", "blue"), hp, strict=False):
        table.correct("set_carrier", side=side, hp=left)
    return table


@rule("skirmish.victory")
def test_a_side_with_no_unit_left_loses_at_once():
    fatal = (*BARE_HIT, *TORSO, 6, 6)
    assert result(shoot(duel(HEXES, gun={"power": 7}), *fatal)) == ("red", "skirmish.victory")
    assert result(shoot(duel(HEXES, blue("ox"), gun={"power": 7}), *fatal)) is None


@rule("skirmish.victory")
def test_the_last_two_units_falling_together_is_a_draw():
    table = duel(HEXES, steps=1, gun={"power": 7, "area": True})
    shoot(table, 5, 5, *(6, 6, *TORSO, 6, 6) * 2, target=None, at=(1, 0))
    assert result(table) == (None, "skirmish.victory")


@rule("skirmish.victory")
@pytest.mark.parametrize(("out", "winner"), [(["b1"], "red"), (["r1"], "blue"), (["r1", "b1"], None)])
def test_at_the_limit_of_a_skirmish_more_kills_wins(out, winner):
    assert result(after(HEXES, out=out, turn_limit=1).end_turn()) == (winner, "skirmish.victory")


@rule("victory.sunk")
@in_both_models
@pytest.mark.parametrize(
    ("hp", "left", "ends"), [(10, 1, None), (9, 0, ("red", "victory.sunk")), (1, 0, ("red", "victory.sunk"))]
)
def test_a_carrier_at_0_hp_loses_when_the_turn_ends(scenario, hp, left, ends):
    table = Table(scenario, red("wolf", (3000, 1000))).correct("set_carrier", side="blue", hp=hp)
    table.skip_to("red", "action").declare("fire_missile", unit="wolf", dice=[5])
    assert (table["blue-carrier"].hp, result(table.skip_to("blue", "action"))) == (left, None)
    assert result(table.declare("end_phase")) == ends


@rule("victory.sunk")
@in_both_models
def test_a_sunk_carrier_does_not_sail_launch_land_or_resupply(scenario):
    gull, tern = red("gull", (1200, 1100), "flight"), red("tern", (500, 1000), "flight", level="air")
    table = Table(scenario, gull, tern, red("seal", (800, 750))).correct("set_carrier", side="red", hp=0)
    sunk = ("victory.sunk", "carrier_is_sunk")
    assert table.refusal("sail") == sunk
    assert table.refusal("auto_land", unit="tern", at=(800, 1000)) == sunk
    assert table.refusal("move", unit="tern", level="deck") == sunk
    assert table.refusal("move", unit="seal", path=[(800, 850)]) == sunk
    assert table.refusal("move", unit="gull", path=[(1000, 1000)]) is None
    assert table.declare("end_phase")["gull"].level == "deck"
    assert table.refusal("resupply", unit="gull") == sunk


@rule("victory.sunk")
def test_a_resupply_is_lost_with_its_carrier():
    table = Table(DOLLS, blue("horn", (4000, 1000))).correct("set_unit", unit="horn", hp=1)
    table.skip_to("blue", "action").declare("resupply", unit="horn").skip_to("red", "action")
    assert table.correct("set_carrier", side="blue", hp=0).skip_to("blue", "action")["horn"].hp == 1


@rule("victory.damage")
@in_both_models
@pytest.mark.parametrize(("hp", "out", "winner"), [((99, 98), ["r1"], "red"), ((1, 2), ["b1"], "blue")])
def test_at_the_limit_more_damage_wins_whatever_the_kills(scenario, hp, out, winner):
    assert result(after(scenario, hp=hp, out=out, turn_limit=1).end_turn()) == (winner, "victory.damage")


@rule("victory.kills")
@in_both_models
@pytest.mark.parametrize(("hp", "turn_limit"), [((0, 0), 9), ((50, 50), 1)])
@pytest.mark.parametrize(
    ("out", "winner"), [(["b1"], "red"), (["r1", "r2", "b1"], "blue"), (["r1", "b1"], None)]
)
def test_if_both_sank_or_damage_is_equal_kills_decide(scenario, hp, turn_limit, out, winner):
    assert result(after(scenario, hp=hp, out=out, turn_limit=turn_limit).end_turn()) == (
        winner,
        "victory.kills",
    )


@rule("victory.kills")
def test_a_unit_put_out_by_its_own_side_is_the_enemys_kill():
    table = duel(DOLLS, red("cub", (2900, 2300), hp=1), gun={"area": True}, turn_limit=1)
    assert result(shoot(table, 1, target=None, at=(2900, 2300)).end_turn()) == ("blue", "victory.kills")


@rule("turn.limit")
@pytest.mark.parametrize("scenario", [HEXES, MACHINES, DOLLS])
def test_the_last_turn_is_played_out(scenario):
    table = after(scenario, turn_limit=2).end_turn().skip_to("blue", "action")
    assert (table.game.turn, result(table)) == (2, None)
    assert result(table.declare("end_phase")) is not None


@rule("turn.limit")
@pytest.mark.parametrize("turn_limit", [None, 9])
@pytest.mark.parametrize(("seconds", "last_turn"), [(10_799.999, 2), (10_800, 1)])
def test_when_time_runs_out_the_turn_in_progress_is_finished(turn_limit, seconds, last_turn):
    table = after(DOLLS, turn_limit=turn_limit, time_limit_s=10_800).wait(seconds)
    assert result(table.skip_to("blue", "action")) is None
    table.end_turn().wait(1).end_turn()
    assert (table.game.turn, result(table)) == (last_turn, (None, "victory.kills"))


@rule("turn.limit", "match.over")
def test_a_side_may_concede_at_any_moment_and_nothing_is_declared_after_the_result():
    table = after(DOLLS)
    assert table.refusal("end_phase") is None
    assert result(table.declare("concede", by="blue-1")) == ("red", "turn.limit")
    assert (
        table.refusal("end_phase") == table.refusal("concede", by="red-1") == ("match.over", "match_is_over")
    )
