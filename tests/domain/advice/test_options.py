from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from domain.advice.options import options
from domain.advice.preview import preview
from domain.model.facts import Facts
from domain.model.refusal import Refusal
from tests.support.close_quarters import crowded_table
from tests.support.guesswork import Guesser
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, red

WHEREABOUTS = ("steps", "level", "on_deck", "target_steps", "target_level", "target_on_deck")


def listed(table, kind, by="referee", **narrowed):
    return [o for o in options(table.match, by, **narrowed) if to_builtins(o.declaration)["type"] == kind]


def kinds(table, by):
    return {to_builtins(option.declaration)["type"] for option in options(table.match, by, brief=True)}


def test_each_caller_is_offered_only_what_is_theirs_to_declare():
    reds = [red(name, (1000 + 100 * number, 900)) for number, name in enumerate(("wolf", "cub", "fox"))]
    table = Table(DOLLS, *reds, blue("horn", (4000, 1000)))
    always = {"concede", "standing_order"}
    moving = always | {"move", "sail", "aim_catapult", "purge", "done"}
    assert kinds(table, "blue-1") == always
    assert kinds(table, "red-2") == moving
    assert kinds(table, "red-1") == kinds(table, "referee") == moving | {"end_phase"}
    assert {option.declaration.unit for option in listed(table, "move", "red-2")} == {"fox"}
    assert [option.declaration.side for option in listed(table, "concede")] == ["red", "blue"]
    assert kinds(table, "stranger") == set()


def test_only_targets_in_range_and_arc_are_listed_each_with_the_aims_that_it_leaves_open():
    parts = {part: {"armor": 5, "protection": 1, "core": 10} for part in ("head", "torso", "tail")}
    enemies = blue("near", (9, 0), parts=parts), blue("far", (10, 0)), blue("behind", (-2, 0))
    table = Table(HEXES, red("wolf", (0, 0)), *enemies).skip_to("red", "action")
    table.correct("set_part", unit="near", part="tail", wrecked=True)
    (option,) = listed(table, "attack")
    assert (option.declaration.target, option.vary, option.checks[0].roll.target) == ("near", ("aim",), 8)
    # The gun is on the torso, at -2, and weighs nothing, so -7 more.
    assert {each.aim.part or each.aim.weapon: each.target for each in option.aims} == {
        "head": 3,
        "torso": 6,
        "gun": -1,
    }


def test_a_spray_takes_different_targets_and_wide_view_may_take_one_twice():
    wolf = red("wolf", (3000, 1000), "wide_view", weapons=[GUN | {"spray": True}])
    table = Table(DOLLS, wolf, blue("horn", (3000, 1400))).skip_to("red", "action")
    spray, wide_view = [option.choose for option in listed(table, "attack") if option.choose]
    assert spray.among == wide_view.among == ("horn", "blue-carrier")
    assert (spray.most, spray.repeats, wide_view.most, wide_view.repeats) == (2, False, 2, True)


def test_while_a_reaction_is_awaited_only_its_answers_take_play_further():
    table = Table(DOLLS, red("wolf", (3000, 1000)), blue("guard", (4000, 1000), "substitute"))
    table.skip_to("red", "action").declare("fire_missile", unit="wolf")
    assert kinds(table, "red-1") == {"concede", "standing_order"}
    assert kinds(table, "blue-1") == {"concede", "standing_order", "substitute", "decline"}


@pytest.mark.parametrize("allowed", [True, False])
def test_a_player_is_told_when_the_referee_must_enter_the_dice(allowed):
    table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (4, 0)), players_enter_dice=allowed)
    (option,) = listed(table.skip_to("red", "action"), "attack", "red-1")
    assert (option.rolls, option.needs_referee) == (True, not allowed)


def test_on_the_tape_an_option_states_the_facts_that_make_it_legal():
    gull = blue("gull", None, "flight", level="air")
    table = Table(DOLLS, red("wolf", level="surface"), gull, board="tape")
    assert [(o.declaration.level, o.most_steps) for o in listed(table, "move")] == [(None, 2), ("deck", 3)]
    table.skip_to("red", "action")
    assert listed(table, "resupply")[0].declaration.facts == Facts(on_deck="red")
    stated = {o.declaration.target: o.declaration.facts for o in listed(table, "attack")}
    assert stated == {"gull": Facts(target_level="surface"), "blue-carrier": None}
    assert listed(table, "fire_missile")[0].facts == ("distance", "in_melee", "near_hull")


@pytest.mark.parametrize("scenario", [MACHINES, DOLLS, HEXES])
def test_a_fact_that_an_option_does_not_ask_for_never_changes_its_odds_or_cost(scenario):
    random = Random(1)
    table, compared = crowded_table(random, scenario, tape=True), 0
    for _ in range(3):
        for option in options(table.match, "referee", brief=True)[::3]:
            # Any declaration may say where its units have got to, and that is recorded whether asked or not.
            unasked = [name for name in Facts.__struct_fields__ if name not in (*option.facts, *WHEREABOUTS)]
            stated = to_builtins(Guesser(random, table.match).facts(unasked))
            facts = replace(option.declaration.facts or Facts(), **stated)
            try:
                told = preview(
                    table.match, replace(option.declaration, facts=facts), "referee", table.match.at
                )
            except Refusal:
                continue
            plain = preview(table.match, option.declaration, "referee", table.match.at)
            assert (told.checks, told.move, told.sail) == (plain.checks, plain.move, plain.sail), facts
            compared += 1
        table.declare("end_phase")
    assert compared > 20
