"""Red's catapult spot is (1200, 1100), 50 mm in radius. Its bow is at (1600, 1000)."""

import pytest

from domain.advice.options import options
from domain.advice.preview import preview
from domain.model.declarations import AutoLand, Declaration
from domain.model.events.movement import LaunchStopped, UnitLaunched
from tests.support.table import DOLLS, HEXES, MACHINES, Table, blue, in_both_models, parsed, red

SPOT = (1200, 1100)
FAR_OFF = blue("horn", (4000, 2500))


def offered(table, unit="kite"):
    return [option for option in options(table.match, "referee", unit) if option.catapult]


def foreseen(table, kind, **fields):
    declaration = parsed({"type": kind, **fields}, Declaration)
    launch = preview(table.match, declaration, "referee", table.match.at).launch
    return launch and launch.event


def launched(table):
    events = table.declare("end_phase").events
    return next((event for event in events if isinstance(event, UnitLaunched | LaunchStopped)), None)


@in_both_models
def test_a_flyer_is_offered_the_spot_and_told_where_it_will_be_thrown(scenario):
    table = Table(scenario, red("kite", (900, 1000), "flight"), FAR_OFF)
    walk, hop = offered(table)
    assert (walk.catapult, hop.declaration.via) == (SPOT, "air")
    launch = foreseen(table, "move", unit="kite", path=[SPOT])
    assert (launch.unit, launch.to.at) == ("kite", (2200, 1000))
    assert foreseen(table, "move", unit="kite", path=[SPOT], level="air") is None
    assert foreseen(table, "move", unit="kite", path=[(1100, 1100)]) is None
    assert launched(table.declare("move", unit="kite", path=[SPOT])) == launch


@pytest.mark.parametrize(
    "units",
    [
        pytest.param([red("kite", (570, 1100), "flight")], id="the centre is out of reach"),
        pytest.param([red("kite", (900, 1000), "flight"), red("ox", (1170, 1100))], id="the centre is taken"),
    ],
)
def test_the_rim_of_the_spot_is_offered_when_the_centre_will_not_do(units):
    table = Table(MACHINES, *units, FAR_OFF)
    point = offered(table)[0].catapult
    assert point != SPOT
    assert isinstance(launched(table.declare("move", unit="kite", path=[point])), UnitLaunched)


@pytest.mark.parametrize(
    "table",
    [
        Table(MACHINES, red("kite", (900, 1000)), FAR_OFF),
        Table(MACHINES, red("kite", (500, 1100), "flight"), FAR_OFF),
        Table(MACHINES, red("kite", (900, 1000), "flight"), red("tern", SPOT, "flight"), FAR_OFF),
        Table(DOLLS, red("kite", None, "flight"), blue("horn"), board="tape"),
        Table(HEXES, red("kite", (0, 0), "flight"), blue("horn", (4, 0))),
    ],
    ids=["it can't fly", "it is too far", "a flyer is there", "tape", "hexes"],
)
def test_the_catapult_is_not_offered_where_it_is_no_use(table):
    assert offered(table) == []


def test_a_landing_on_the_spot_is_foreseen_although_a_roll_comes_first():
    table = Table(MACHINES, red("kite", (300, 1000), "flight", "clumsy", level="air"), FAR_OFF)
    assert [(type(o.declaration), o.catapult) for o in offered(table)] == [(AutoLand, SPOT)]
    assert isinstance(foreseen(table, "auto_land", unit="kite", at=SPOT), UnitLaunched)


def test_whatever_changes_the_launch_says_so_and_nothing_else_does():
    table = Table(MACHINES, red("kite", (900, 1000), "flight", "booster"), red("ox", (1400, 900)), FAR_OFF)
    assert foreseen(table, "move", unit="kite", path=[SPOT], boost=True).rule == "launch.no-booster"
    table.declare("move", unit="kite", path=[SPOT])
    assert foreseen(table, "move", unit="ox", path=[(1300, 900)]) is None
    assert foreseen(table, "aim_catapult", angle=45).to.facing == 45
    assert foreseen(table, "sail", legs=[{"ahead": 300}]).to.at == (2500, 1000)
    blocked = foreseen(table, "move", unit="ox", path=[(1400, 1100)])
    assert (blocked.rule, blocked.blocker) == ("launch.rail", "ox")
    assert launched(table.declare("move", unit="ox", path=[(1400, 1100)])) == blocked
