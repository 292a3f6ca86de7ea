from fractions import Fraction

import pytest

from domain.advice.exchange import Exchange, lay_out
from domain.advice.options import options
from domain.advice.preview import preview
from domain.audit.commits import audit, taken_on_trust
from domain.audit.luck import luck_of
from domain.audit.shots import shots_of
from domain.model.declarations import Declaration
from domain.model.setup.sheet import SetupSheet
from domain.model.spot import SpotModifiers
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from tests.support.joint_table import JointTable
from tests.support.table import DOLLS, GUN, HEXES, MACHINES, Table, blue, parsed, red, rule, setup_sheet

pytestmark = rule("referee.modifier")

SHOT = {"unit": "a", "weapon": "gun", "target": "b"}
FOREST = {"name": "forest", "value": -2}
MUD = {"name": "mud", "value": -1, "roll": "evasion"}
SUN = {"name": "sun", "value": 1, "roll": "counter"}


def on_tape(scenario, *units, **fields):
    """A machine needs 10 (skill 8, stationary, short range) and evades on 6. A doll needs 3."""
    units = units or (red("a"), blue("b"))
    return Table(scenario, *units, board="tape", **fields).skip_to("red", "action")


def targets(table):
    return [roll.target for roll in table.rolls]


def foreseen(table, kind, **fields):
    return preview(
        table.match, parsed({"type": kind, **fields}, Declaration), "referee", table.match.at
    ).checks


def story(table, language):
    return " ".join(line.text for line in Narrator(table.match, language).lines(table.record))


def test_each_joins_its_own_roll_by_name_and_rests_on_the_referees_word():
    table = on_tape(HEXES).declare("attack", **SHOT, modifiers=[FOREST, MUD], dice=[4, 4, 2, 3])

    assert targets(table) == [8, 5]
    assert "short range +1, forest −2)" in story(table, Language.EN)
    assert "The referee adds mud −1 to the evasion." in story(table, Language.EN)
    assert "審判の修正：命中判定にforest−2。" in story(table, Language.JA)
    assert audit(table.record) == table.match
    assert taken_on_trust(table.match.setup, table.record)[-1].details == {"count": 2}
    assert [luck.expected for luck in luck_of(table.match, table.record)] == [26 / 36, 10 / 36]


def test_the_preview_and_the_export_count_an_evasion_that_was_never_rolled():
    # Both need 3. A double one beats all but another, and a 3 beats the 33 evasions that fail.
    spots = [FOREST | {"value": -7}, MUD | {"value": -3}]
    chance, table = Fraction(1 * 35 + 2 * 33, 1296), on_tape(HEXES)

    odds = foreseen(table, "attack", **SHOT, modifiers=spots)[0].victims[0].chance
    table.declare("attack", **SHOT, modifiers=spots, dice=[6, 6])

    assert (
        Fraction(odds.numerator, odds.denominator) == shots_of(table.match, table.record)[0].chance == chance
    )


@rule("aim.halved")
@pytest.mark.parametrize(("own_doing", "steps", "halves"), [(False, 0, 0), (True, 0, 1), (True, 3, 1)])
def test_the_targets_own_doing_halves_the_aim_once(own_doing, steps, halves):
    table = on_tape(HEXES)
    cost = -table.match.setup.tables.aim["head"]
    aimed = SHOT | {"aim": {"part": "head"}, "facts": {"target_steps": steps}}
    roll = table.next_roll("attack", **aimed, modifiers=[MUD | {"own_doing": own_doing}])
    assert roll.target == 10 - (cost // 2 if halves else cost)


def test_one_with_a_target_leaves_the_other_shot_of_wide_view_alone():
    table = on_tape(HEXES, red("a", None, "wide_view"), blue("b"), blue("c"))
    spots = [FOREST | {"target": "c"}, MUD | {"target": "b"}]
    checks = foreseen(
        table, "attack", unit="a", weapon="gun", targets=["b", "c"], wide_view=True, modifiers=spots
    )
    assert [(check.roll.target, check.victims[0].evasion.target) for check in checks] == [(10, 5), (8, 6)]


@pytest.mark.parametrize(("value", "needed"), [(1, 4), (9, 5), (-9, 1)])
def test_a_rating_keeps_its_limits(value, needed):
    assert on_tape(DOLLS).next_roll("attack", **SHOT, modifiers=[FOREST | {"value": value}]).target == needed


def test_an_ability_that_strikes_takes_one_and_an_aid_does_not():
    bolt = {"id": "bolt", "strike": {"rating": 4, "range_mm": [450, 900]}}
    cure = {"id": "cure", "aid": [{"kind": "recover"}]}
    table = on_tape(DOLLS, red("a", abilities=[bolt, cure]), blue("b"))
    assert table.next_roll("use", unit="a", ability="bolt", target="b", modifiers=[FOREST]).target == 2
    assert table.refusal("use", unit="a", ability="cure", modifiers=[FOREST])[1] == "no_attack_to_modify"


def test_counter_fire_has_only_its_own():
    table = on_tape(DOLLS, red("a"), blue("b", weapons=[GUN | {"counter": True}]))
    attack = {"type": "attack", **SHOT, "modifiers": [FOREST], "dice": [6, 6]}
    counter = {"type": "counter", "unit": "b", "modifiers": [{"name": "high ground", "value": 1}]}
    exchange = parsed({"declaration": attack, "answers": [counter]}, Exchange)
    assert [
        check.roll.target for check in lay_out(table.match, exchange, "referee", table.match.at).checks
    ] == [1, 4]

    table.declare("standing_order", unit="b", order="always")
    assert targets(table.declare("attack", **SHOT, modifiers=[FOREST], dice=[6, 6])) == [1, 3]


def test_fire_that_a_standing_order_returns_takes_those_that_are_marked_for_it():
    sworn = blue("b", weapons=[GUN | {"counter": True}], standing_order="always")
    table = on_tape(DOLLS, red("a"), sworn).declare("attack", **SHOT, modifiers=[FOREST, SUN], dice=[6, 6])

    assert targets(table) == [1, 4]
    assert "The referee adds sun +1 to the counter-fire." in story(table, Language.EN)
    assert [shot.chance for shot in shots_of(table.match, table.record)] == [Fraction(1, 6), Fraction(4, 6)]
    assert audit(table.record) == table.match


def test_the_options_count_them_wherever_they_can_be_added():
    table, spots = on_tape(MACHINES), parsed([FOREST, MUD], SpotModifiers)
    listed = options(table.match, "referee", "a", modifiers=spots)
    shots = {
        one.declaration.target: one
        for one in listed
        if getattr(one.declaration, "weapon", 0) == "gun" and one.rolls
    }

    assert (shots["b"].checks[0].roll.target, shots["b"].checks[0].victims[0].evasion.target) == (8, 5)
    assert next(aim.target for aim in shots["b"].aims if aim.aim.part == "torso") == 8 - 2
    assert shots["blue-carrier"].declaration.modifiers == ()


def test_a_missile_keeps_its_modifier_while_it_waits_for_a_substitute():
    table = on_tape(DOLLS, red("a"), blue("b", None, "substitute"))
    assert foreseen(table, "fire_missile", unit="a", modifiers=[FOREST])[0].roll.target == 3
    assert foreseen(table, "fire_missile", unit="a", modifiers=[FOREST | {"value": 2}])[0].roll.target == 5

    table.declare("fire_missile", unit="a", modifiers=[FOREST])
    assert foreseen(table, "decline")[0].roll.target == 3
    table.declare("decline", dice=[4])
    assert (table["blue-carrier"].hp, shots_of(table.match, table.record)[0].chance) == (99, Fraction(1, 2))


def test_an_amendment_can_add_one_that_was_forgotten():
    table = on_tape(DOLLS)
    seq = table.match.seq + 1
    assert table.declare("attack", **SHOT, dice=[2])["b"].hp == 4

    amended = {"type": "attack", **SHOT, "modifiers": [FOREST], "dice": [2]}
    assert table.ruling(amend={"seq": seq, "declaration": amended})["b"].hp == 6
    assert audit(table.record) == table.match


def test_on_joint_dice_it_holds_for_the_roll_that_the_captains_make():
    sheet = setup_sheet(HEXES, red("a", (0, 0)), blue("b", (2, 0)), dice="joint")
    table = JointTable(resolve(parsed(sheet, SetupSheet))).answer().skip_to("red", "action")
    spots = [FOREST | {"value": -7}, MUD | {"value": -3}]
    table.declare("attack", "referee", **SHOT, modifiers=spots).answer()

    assert (table.rolls[0].target, shots_of(table.match, table.record)[0].chance) == (3, Fraction(101, 1296))
    assert audit(table.record) == table.match


@pytest.mark.parametrize(
    ("scenario", "fields", "spot", "cause"),
    [
        (HEXES, {"by": "red-1"}, FOREST, "not_a_referee"),
        (HEXES, {}, FOREST | {"value": 0}, "modifier_is_zero"),
        (HEXES, {}, FOREST | {"own_doing": True}, "modifier_not_own_doing"),
        (HEXES, {}, MUD | {"value": 1, "own_doing": True}, "modifier_not_own_doing"),
        (HEXES, {}, FOREST | {"target": "a"}, "no_attack_to_modify"),
        (DOLLS, {}, MUD, "no_evasion_to_modify"),
        (DOLLS, {}, SUN, "no_counter_to_modify"),
        (MACHINES, {"target": "blue-carrier"}, MUD, "no_evasion_to_modify"),
    ],
)
def test_one_that_could_not_count_is_refused(scenario, fields, spot, cause):
    assert on_tape(scenario).refusal("attack", **SHOT | fields, modifiers=[spot])[1] == cause


def test_version_1_has_none():
    refusal = on_tape(HEXES, rules=1).refusal("attack", **SHOT, modifiers=[FOREST])
    assert refusal == ("referee.modifier", "modifier_needs_newer_rules")
