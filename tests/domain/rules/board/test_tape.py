"""The tape board: what a declaration states, and what it may leave unsaid."""

import pytest

from tests.support.duels import needs, shoot, shot_refusal
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, in_both_models, modifiers, red, rule

pytestmark = rule("tape.facts")

KICK = {"id": "kick", "strike": {"power": 4, "rating": 3, "melee": True}}


def tape(scenario, *others, gun=None, wolf=None, horn=None):
    units = red("wolf", weapons=[GUN | (gun or {})]) | (wolf or {}), blue("horn") | (horn or {})
    return Table(scenario, *units, *others, board="tape")


def acting(scenario, *others, **sheets):
    return tape(scenario, *others, **sheets).skip_to("red", "action")


def miss(scenario):
    return [6] if scenario == DOLLS else [6, 6]


@pytest.mark.parametrize("scenario", [HEXES, MACHINES])
def test_with_nothing_stated_a_shot_is_close_in_arc_and_from_the_front(scenario):
    assert (needs(acting(scenario)).target, needs(acting(scenario), 1, 1).target) == (10, 6)


@pytest.mark.parametrize(
    ("scenario", "facts", "target"),
    [
        (MACHINES, {"distance": 450}, 10),
        (MACHINES, {"distance": 451}, 9),
        (MACHINES, {"band": "medium"}, 9),
        (MACHINES, {"band": "long"}, 8),
        (MACHINES, {"steps": 3}, 8),
        (MACHINES, {"target_behind": True}, 9),
        (MACHINES, {"target_level": "surface"}, 9),
        (HEXES, {"distance": 3}, 10),
        (HEXES, {"distance": 4}, 9),
        (DOLLS, {"band": "short"}, 3),
        (DOLLS, {"band": "long"}, 2),
    ],
)
def test_each_fact_changes_the_target_as_a_map_would(scenario, facts, target):
    assert needs(acting(scenario), facts=facts).target == target


@pytest.mark.parametrize(
    ("facts", "refusal"),
    [
        ({"distance": 1351}, ("attack.target", "out_of_range")),
        ({"in_arc": False}, ("weapon.arc", "out_of_arc")),
        ({"hull_between": True}, ("fire.reach", "hull_in_the_way")),
        ({"in_melee": True}, ("melee.zone", "not_melee_capable")),
        ({"distance": 150}, ("melee.zone", "not_melee_capable")),
        ({"distance": 151}, None),
        ({"distance": 150, "in_melee": False}, None),
        ({"level": "air"}, ("move.path", "cannot_fly")),
        ({"level": "surface", "on_deck": "red"}, ("tape.facts", "deck_and_level")),
        ({"engages": ["nobody"]}, ("turn.action", "unknown_unit")),
    ],
)
def test_a_fact_can_forbid_a_shot(facts, refusal):
    assert shot_refusal(acting(MACHINES), facts=facts) == refusal


def test_even_a_mine_names_only_what_is_in_play():
    table = acting(DOLLS, gun={"lays_mines": True, "harmless": True})
    assert shot_refusal(table, target="nobody") == ("turn.action", "unknown_unit")
    assert shot_refusal(table.correct("set_unit", unit="horn", hp=0)) == ("unit.out", "unit_is_out")


def test_a_map_takes_no_facts_and_the_tape_no_points():
    assert Table(DOLLS).refusal("end_phase", facts={}) == ("tape.facts", "facts_on_a_map")
    assert tape(DOLLS).refusal("move", unit="wolf", path=[(1, 1)]) == ("tape.facts", "point_on_the_tape")


def test_where_a_unit_is_and_how_far_it_moved_are_remembered():
    table = shoot(acting(MACHINES), 6, 6, facts={"target_level": "surface", "target_steps": 3})
    roll = needs(table.skip_to("blue", "movement").skip_to("red", "action"))
    assert modifiers(roll)["cover"] == -1
    assert table["horn"].moved == 0


@in_both_models
@pytest.mark.parametrize(
    ("enough", "too_far"), [({"steps": 2}, {"steps": 3}), ({"distance": 300}, {"distance": 301})]
)
def test_a_move_is_stated_in_steps_or_millimetres_and_water_still_slows_it(scenario, enough, too_far):
    table = tape(scenario, wolf={"level": "surface"})
    assert table.refusal("move", unit="wolf", facts=too_far) == ("move.path", "too_far_to_move")
    assert table.declare("move", unit="wolf", facts=enough)["wolf"].moved == 2


@in_both_models
def test_an_area_catches_its_named_targets_and_a_bomb_cannot_go_on_a_deck(scenario):
    table = acting(scenario, red("cub"), gun={"area": True, "placed": True}, horn={"level": "surface"})
    assert shot_refusal(table, facts={"target_on_deck": "blue"}) == (
        "carrier.no-placement",
        "placed_on_a_hull",
    )
    shoot(table, *miss(scenario), facts={"caught": ["cub"]})
    assert table.happened("attack_made")[0].targets == ("cub", "horn")


@in_both_models
@pytest.mark.parametrize(
    ("kind", "fields", "interrupts"),
    [
        ("use", {"ability": "kick"}, True),
        ("attack", {"weapon": "unarmed"}, True),
        ("attack", {"weapon": "gun"}, False),
    ],
)
def test_a_blow_at_arms_length_is_melee_without_saying_so(scenario, kind, fields, interrupts):
    table = (
        tape(scenario, wolf={"abilities": [KICK]}).skip_to("blue", "action").declare("resupply", unit="horn")
    )
    table.skip_to("red", "action").declare(kind, unit="wolf", target="horn", dice=miss(scenario), **fields)
    assert bool(table.happened("resupply_interrupted")) is interrupts


@in_both_models
def test_a_launch_is_stated_by_whoever_ends_that_sides_movement(scenario):
    table = tape(scenario, red("cub", player="red-2"), wolf={"abilities": ["flight"]})
    facts, refused = {"on_catapult": "wolf"}, ("launch.catapult", "cannot_be_launched")
    assert table.refusal("standing_order", "blue-1", unit="horn", order="ask", facts=facts) == refused
    assert table.refusal("end_phase", facts={"on_catapult": "cub"}) == refused
    assert table.refusal("done", "red-1", facts=facts) == refused
    assert table.declare("done", "red-2").declare("done", "red-1", facts=facts)["wolf"].level == "air"
    assert table.refusal("end_phase", facts=facts) == refused


@pytest.mark.parametrize(
    ("facts", "cause"), [({"rail_clear": False}, "rail_blocked"), ({"in_melee": True}, "in_melee")]
)
def test_a_blocked_rail_or_a_melee_stops_a_stated_launch(facts, cause):
    table = tape(DOLLS, wolf={"abilities": ["flight"]}).declare(
        "end_phase", facts={"on_catapult": "wolf"} | facts
    )
    assert [stop.cause for stop in table.happened("launch_stopped")] == [cause]


@pytest.mark.parametrize(
    ("facts", "target"), [(None, 2), ({"steps": 1}, 2), ({"band": "short"}, 3), ({"distance": 200}, 3)]
)
def test_counter_fire_goes_back_along_the_same_line_unless_it_says_otherwise(facts, target):
    table = shoot(acting(DOLLS, horn={"weapons": [GUN | {"counter": True}]}), 6, facts={"distance": 600})
    assert table.next_roll("counter", unit="horn", facts=facts).target == target


@in_both_models
def test_an_automatic_landing_is_within_reach_unless_stated_and_a_clumsy_one_ditches(scenario):
    table = tape(scenario, wolf={"abilities": ["flight", "clumsy"]})
    far = table.refusal("auto_land", unit="wolf", facts={"level": "air", "distance": 601})
    assert far == ("land.auto", "far_from_the_entry")
    assert (
        table.declare("auto_land", unit="wolf", facts={"level": "air"}, dice=[6])["wolf"].level == "surface"
    )


@pytest.mark.parametrize(("facts", "asked"), [(None, False), ({"near_hull": ["horn"]}, True)])
def test_a_substitute_off_the_deck_is_asked_only_if_stated_to_be_near_the_hull(facts, asked):
    table = acting(DOLLS, horn={"abilities": ["substitute"], "level": "surface"})
    table.declare("fire_missile", unit="wolf", facts=facts, dice=[] if asked else [6])
    assert (table.game.reaction is not None) is asked
