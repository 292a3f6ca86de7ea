import pytest

from domain.audit.summary import summary_of
from domain.model.setup.sheet import SetupSheet
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from domain.text.narration.summary import tell_summary
from tests.support.joint_table import JointTable
from tests.support.table import DOLLS, GUN, HEXES, Table, blue, parsed, red, setup_sheet


def told(table, language=Language.EN):
    return tell_summary(Narrator(table.match, language), table.match, summary_of(table.match, table.record))


def kinds(table):
    return [(moment.turn, moment.side, *moment.kinds) for moment in told(table).moments]


def dolls(*units, **fields):
    """A gun hits on 3 or less, for the face that it rolls."""
    return Table(DOLLS, *(units or (red("a"), blue("b"))), board="tape", **{"turn_limit": 100} | fields)


def shoot(table, unit, target, face):
    table.skip_to(table[unit].side, "action")
    return table.declare("attack", unit=unit, weapon="gun", target=target, dice=[face])


def test_the_moments_follow_the_stated_rule():
    sniper = blue("b", weapons=[GUN | {"rating": 5}])
    table = dolls(red("a"), red("c", weapons=[GUN | {"rating": 1}]), sniper, blue("d", hp=1))
    shoot(table, "a", "blue-carrier", 1)
    shoot(table, "b", "red-carrier", 2)
    shoot(table, "c", "d", 1)
    shoot(table, "b", "red-carrier", 6)
    shoot(table, "a", "blue-carrier", 3).declare("concede", side="blue")

    assert kinds(table) == [
        (1, "red", "blow"),
        (1, "blue", "heaviest_blow"),
        (2, "red", "first_kill", "long_shot"),
        (2, "blue", "likeliest_miss"),
        (3, "red", "lead", "heaviest_blow"),
        (3, "red", "result"),
    ]
    summary = told(table)
    assert [moment.chance for moment in summary.moments] == pytest.approx(
        [1 / 2, 5 / 6, 1 / 6, 5 / 6, 1 / 2, None]
    )
    assert summary.moments[4].text == "A hits Blue's carrier with the gun (50% to hit) for 3, leaving 95 HP."
    assert told(table, Language.JA).moments[2].text == "Cはgun（命中率17%）でDを撃破。"
    reds = summary.sides[0]
    assert (reds.carrier_hp, reds.kills, reds.shots, reds.hits) == (97, 1, 3, 3)
    assert (reds.best_unit.unit, reds.best_unit.carrier_damage) == ("a", 4)
    assert (reds.successes, reds.expected) == (3, pytest.approx(1 / 2 + 1 / 6 + 1 / 2))


def test_there_are_eight_at_most_and_of_equal_blows_the_later_are_kept():
    table = dolls()
    for _ in range(12):
        shoot(table, "a", "blue-carrier", 1)
    assert [moment.turn for moment in told(table).moments] == [1, *range(6, 13)]
    assert (told(table).text, told(table).moments[0].title) == ("Red leads", "Red takes the lead")


def test_voided_play_counts_for_nothing_and_an_amended_shot_counts_as_it_now_stands():
    table = shoot(dolls(), "a", "blue-carrier", 1)
    shot, kept = table.match.entry, table.match.seq
    shoot(table, "b", "red-carrier", 3).declare("concede", side="red").ruling(rewind_to=kept)
    assert kinds(table) == [(1, "red", "lead", "heaviest_blow")]
    assert (told(table).sides[1].shots, told(table).sides[1].best_unit) == (0, None)

    again = {"type": "attack", "unit": "a", "weapon": "gun", "target": "blue-carrier", "dice": [2]}
    (moment,) = told(table.ruling(amend={"seq": shot.seq, "declaration": again})).moments
    assert moment.start > kept
    assert moment.text.endswith("for 2, leaving 97 HP.")


def test_a_leader_who_forfeits_never_took_the_lead_for_good():
    table = shoot(dolls(), "a", "blue-carrier", 1).ruling(result={"winner": "blue", "forfeit": True})
    assert kinds(table) == [(1, "red", "heaviest_blow"), (1, "blue", "result")]


def test_a_match_with_no_shots_has_only_its_result():
    table = dolls()
    assert (told(table).text, told(table).moments) == ("The sides are level", [])
    (moment,) = told(table.declare("concede", side="red")).moments
    assert (moment.text, moment.chance) == ("Blue wins: Red concedes.", None)


def test_a_correction_can_change_the_lead_and_only_a_carriers_last_hp_are_credited():
    table = dolls().correct("set_carrier", side="blue", hp=2)
    shoot(table, "a", "blue-carrier", 3)
    shoot(table, "b", "red-carrier", 3)
    assert kinds(table) == [
        (1, "red", "lead"),
        (1, "red", "sinking", "heaviest_blow"),
        (1, "blue", "heaviest_blow"),
    ]
    assert told(table).moments[0].text.startswith("Correction:")
    assert told(table).sides[0].best_unit.damage == 2


def test_a_skirmish_has_no_carrier_and_its_odds_allow_for_evasion():
    table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (4, 0))).skip_to("red", "action")
    table.declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6])
    summary = told(table)
    (miss,) = summary.moments
    # The attack roll alone passes 30 times in 36.
    assert (miss.kinds, 1 / 2 < miss.chance < 30 / 36) == (["likeliest_miss"], True)
    assert summary.sides[0].carrier_hp is None
    assert "carrier" not in summary.method


def test_on_joint_dice_a_shot_counts_once_both_shares_are_in_and_its_moment_has_its_roll():
    sheet = setup_sheet(DOLLS, red("a"), blue("b"), board="tape", dice="joint", turn_limit=100)
    table, faces = JointTable(resolve(parsed(sheet, SetupSheet))).answer(), []
    for _ in range(6):
        table.skip_to("red", "action").declare(
            "attack", "red-1", unit="a", weapon="gun", target="blue-carrier"
        )
        assert told(table.answer("red")).sides[0].shots == len(faces)
        faces.append(table.answer("blue").rolls[0].faces[0])

    hits, summary = [face for face in faces if face <= 3], told(table)
    reds, blues = summary.sides
    assert (reds.shots, reds.hits, reds.expected, blues.carrier_hp) == (6, len(hits), 3, 99 - sum(hits))
    assert [(moment.unit, moment.chance) for moment in summary.moments] == [("a", 1 / 2)] * len(hits)
    runs = [table.record[moment.start - 1 : moment.seq] for moment in summary.moments]
    assert [r.event.faces[0] for run in runs for r in run if r.type == "dice_rolled"] == hits != []
