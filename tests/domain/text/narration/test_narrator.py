import pytest

from domain.model.causes import Cause
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.faults import SetupError
from domain.text.narration import Language, Narrator, explain_fault, explain_refusal
from domain.text.narration.story import chapters
from tests.support.table import DOLLS, GUN, HEXES, Table, blue, red

EN, JA = Language.EN, Language.JA
CANNON = GUN | {"id": "cannon", "name": {"en": "cannon", "ja": "大砲"}}
SHOT = {"unit": "wolf", "weapon": "cannon", "target": "horn"}


def duel(horn_at=(5, 0), **wolf):
    """Wolf has moved three hexes, and is about to act."""
    table = Table(HEXES, red("wolf", (0, 0), weapons=[CANNON], **wolf), blue("horn", horn_at))
    return table.declare("move", unit="wolf", path=[(1, 0), (2, 0), (3, 0)]).skip_to("red", "action")


def story(table, language=EN, **options):
    """The last commit, as a reader gets it."""
    told = chapters(Narrator(table.match, language, **options), table.record[-len(table.events) :])
    return [line.text for chapter in told for line in chapter.lines]


def log(table):
    return [line.text for line in Narrator(table.match, EN).lines(table.record)]


def refused(table, command, language=EN):
    with pytest.raises(Refusal) as raised:
        command()
    return Narrator(table.match, language).refusal(raised.value)


def test_an_attack_is_told_as_a_referee_would_say_it():
    table = duel().declare("attack", **SHOT, dice=[2, 3, 2, 3, 3, 4])

    assert story(table) == [
        "Wolf fires the cannon at Horn."
        " Needs 8 (skill 8, moved −1, short range +1), rolls 2+3 = 5: margin 3.",
        "Horn tries to evade. Needs 6, rolls 2+3 = 5: margin 1. Wolf hits Horn for 6 (power 4, margin +2).",
        "Hit location: 3+4 = 7. Horn's torso is struck."
        " Protection 1 lets 5 through, leaving the torso with armour 0.",
    ]


def test_japanese_uses_the_players_terms():
    table = duel().declare("attack", **SHOT, dice=[1, 2, 6, 6, 3, 4, 6, 6])

    first, evasion, _, wreck_check, *_ = story(table, JA)

    assert (
        first == "Wolfは大砲でHornを射撃。命中判定：目標値8（技量8、移動−1、近距離+1）、出目1+2＝3で成功度5。"
    )
    assert evasion.startswith("Hornの回避判定：目標値6、出目6+6＝12で失敗。")
    assert wreck_check.startswith("Hornの大破チェック：目標値8（中枢耐久力10、ダメージ−2）")


def test_rolls_can_be_printed_as_bcdice_prints_them():
    table = duel(horn_at=(7, 0)).declare("attack", **SHOT, dice=[3, 4, 6, 6, 1, 2])

    rolls = [text[text.index("(2D6") :] for text in story(table, JA, bcdice=True) if "＞" in text]

    assert rolls == [
        "(2D6<=7) ＞ 7[3,4] ＞ 7 ＞ 成功",
        "(2D6<=6) ＞ 12[6,6] ＞ 12 ＞ 失敗",
        "(2D6) ＞ 3[1,2] ＞ 3",
    ]


def test_a_declaration_is_bookkeeping_unless_it_says_what_its_consequences_do_not():
    plain = duel().declare("attack", **SHOT, dice=[6, 6])
    aimed = duel().declare("attack", **SHOT, aim={"part": "head"}, dice=[6, 6])

    declared = Narrator(plain.match, EN).line(plain.record[-len(plain.events)])

    assert declared.text == "Referee declares “Wolf: attack Horn with the cannon; dice 6 6”."
    assert not declared.prominent
    assert story(aimed)[0] == "Wolf takes aim at Horn's head."


def test_what_people_type_is_never_read_as_a_pattern():
    name = "{unit} [{0}] %s {weapon:length}"
    table = duel(name=name).declare("attack", **SHOT, dice=[6, 6]).ruling(reason=f"{name}\nagain")

    assert f"{name} fires the cannon at Horn." in log(table)
    assert story(table) == [f"Referee rules: “{name} again”"]


def test_a_latecomer_who_has_since_left_keeps_their_names():
    late = blue("late", (5, 2), name="Latecomer", player="guest", weapons=[CANNON | {"name": "big gun"}])
    del late["side"]
    table = duel().correct("add_player", player={"id": "guest", "name": "Guest", "side": "blue"})
    table.correct("add_unit", unit=late).skip_to("blue", "action")
    table.declare("attack", unit="late", weapon="cannon", target="wolf", dice=[6, 6])
    table.correct("withdraw_player", player="guest")

    assert "Latecomer fires the big gun at Wolf." in log(table)
    assert story(table)[-1] == "Correction: Guest withdraws, with their units."


def test_a_weapon_keeps_its_name_through_every_pair_of_hands():
    units = [red("a", (0, 0), weapons=[CANNON | {"name": "heirloom"}]), red("b", (1, 0)), red("c", (2, 0))]
    table = Table(HEXES, *units, blue("z", (9, 0))).skip_to("red", "action")
    table.declare("hand_over", unit="a", weapon="cannon", to="b")
    table.declare("hand_over", unit="b", weapon="cannon", to="c")

    assert {"A hands the heirloom to B.", "B hands the heirloom to C."} <= set(log(table))


def test_a_second_weapon_of_a_kind_is_told_from_the_first():
    table = Table(HEXES, red("a", (0, 0), weapons=[CANNON, CANNON]), blue("b", (1, 0)))

    names = Narrator(table.match, JA).names

    assert [names.gear("a", gear) for gear in ("cannon", "cannon-2", "lost")] == ["大砲", "大砲 2", "lost"]


def test_a_rewind_voids_lines_and_goes_back_to_its_turn():
    table = duel()
    before = table.match.seq
    table.end_turn().ruling(rewind_to=before)

    told = list(chapters(Narrator(table.match, EN), table.record))

    assert [chapter.turn for chapter in told] == [0, 1, 2, 1]
    assert [line.voided for line in told[2].lines] == [True, False]
    assert told[3].lines[0].text == f"The game goes back to where it stood after event {before}."


def test_a_correction_is_told_once():
    table = duel().correct("set_condition", unit="horn", condition="stunned")

    assert story(table) == ["Referee rules: “a test”", "Correction: Horn is stunned."]


def test_a_length_is_in_hexes_on_hexes_and_in_millimetres_on_the_table():
    hexes = Table(HEXES, red("wolf", (0, 0)), blue("horn", (10, 0))).skip_to("red", "action")
    sea = Table(DOLLS, red("wolf", (2000, 200)), blue("horn", (2901, 200))).skip_to("red", "action")

    told = [
        refused(table, lambda table=table: table.declare("attack", unit="wolf", weapon="gun", target="horn"))
        for table in (hexes, sea)
    ]

    assert told == [
        "Wolf is 10 hexes from Horn, and reaches only 9 hexes.",
        "Wolf is 901 mm from Horn, and reaches only 900 mm.",
    ]


def test_a_refusal_needs_no_match_and_a_target_may_be_a_point():
    refusal = Refusal(Rule.ATTACK_TARGET, Cause.OUT_OF_RANGE, unit="wolf", target=None, length=601, limit=600)

    assert explain_refusal(refusal, EN) == "wolf is 601 mm from that point, and reaches only 600 mm."


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (EN, "More dice are needed. Next is Horn's evasion roll: 2D6, needing 6 or less."),
        (JA, "出目が足りません。次はHornの回避判定：2D6、目標値6。"),
    ],
)
def test_too_few_dice_says_which_roll_is_next_whose_and_against_what(language, expected):
    table = duel()

    assert refused(table, lambda: table.declare("attack", **SHOT, dice=[2, 3]), language) == expected


def test_an_amendment_names_each_entry_that_no_longer_fits_and_why():
    table = duel(horn_at=(10, 0)).declare("attack", **SHOT, dice=[6, 6])
    attack, *_, move = (entry.seq for entry in table.match.entries())

    assert refused(table, lambda: table.ruling(amend={"seq": move})).endswith(
        f"Event {attack} (Wolf: attack Horn with the cannon):"
        " Wolf is 10 hexes from Horn, and reaches only 9 hexes."
    )


def test_an_unfit_latecomer_is_refused_with_each_field_and_a_likely_fix():
    table = duel()
    late = {key: value for key, value in blue("late", (5, 2), weapons=["pistle"]).items() if key != "side"}

    assert refused(table, lambda: table.correct("add_unit", unit=late | {"player": "blue-1"})) == (
        "late can't join the match."
        " unit.weapons[0]: The catalogue has no weapon “pistle”. Did you mean “pistol”?"
    )


def test_a_fault_with_no_likely_fix_suggests_none():
    with pytest.raises(SetupError) as raised:
        Table(HEXES, red("a", (0, 0), weapons=["zzzzzz"]), blue("b", (1, 0)))

    assert [explain_fault(fault, JA) for fault in raised.value.faults] == [
        "カタログに武器「zzzzzz」はありません。"
    ]
