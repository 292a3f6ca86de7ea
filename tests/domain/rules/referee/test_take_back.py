"""Taking back one ruling, keeping the roster through a rewind, and what an undo reaches."""

from random import Random

import pytest
from msgspec import to_builtins

from domain.advice.ruling import preview_ruling
from domain.audit.luck import luck_of
from domain.audit.verify import verify
from domain.model.refusal import Refusal
from domain.model.rulings import Ruling
from domain.projection.lineage import Lineage
from domain.rules.referee.reentry import NoLongerFits
from domain.rules.referee.undo import undo_last
from tests.support.table import DOLLS, GUN, Table, blue, parsed, red, rule

LATE = {"type": "add_player", "player": {"id": "late", "side": "blue"}}
LATE_UNIT = {"type": "add_unit", "unit": {"id": "z", "player": "late", "weapons": [GUN]}}


def ruled(table, **fields):
    """The `seq` of the new ruling."""
    return table.ruling(**fields).match.ledger.rulings[-1].seq


def set_hp(unit, hp):
    return [{"type": "set_unit", "unit": unit, "hp": hp}]


def shoot(table, unit, *faces):
    return table.declare("attack", unit=unit, weapon="gun", target="b", dice=faces).match.entry.seq


def undo(table):
    return table.ruling(**to_builtins(undo_last(Lineage(table.match))))


def cause_of(table, **fields):
    with pytest.raises(Refusal) as refused:
        table.ruling(**fields)
    return refused.value.cause


def audited(table):
    assert verify([recorded.line for recorded in table.record]).failures == []
    return table


@pytest.fixture
def table():
    """A gun hits on 3 or less, for the face rolled. Every unit has 6 HP."""
    return Table(DOLLS, red("a"), red("c"), blue("b"), board="tape", turn_limit=2).skip_to("red", "action")


@rule("ruling.take-back")
def test_one_ruling_goes_and_the_play_corrections_and_latecomers_after_it_stay(table):
    wrong = ruled(table, corrections=set_hp("b", 4))
    shoot(table, "a", 1)
    table.ruling(corrections=set_hp("a", 2)).ruling(corrections=[LATE]).ruling(corrections=[LATE_UNIT])

    audited(table.ruling(take_back=wrong))
    assert (table["b"].hp, table["a"].hp, table["z"].player) == (5, 2, "late")
    assert Lineage(table.match).voided_rulings == {wrong}
    assert cause_of(table, take_back=wrong) == "nothing_to_take_back"


@rule("ruling.take-back")
def test_rulings_that_were_kept_can_be_taken_back_in_any_order_and_so_can_a_take_back(table):
    first, second = ruled(table, corrections=set_hp("a", 1)), ruled(table, corrections=set_hp("c", 2))
    table.ruling(take_back=first)
    second_thoughts = ruled(table, take_back=second)
    assert (table["a"].hp, table["c"].hp) == (6, 6)

    shoot(table, "a", 3)
    audited(table.ruling(take_back=second_thoughts))
    assert (table["a"].hp, table["c"].hp, table["b"].hp) == (6, 2, 3)
    assert Lineage(table.match).voided_rulings == {first, second_thoughts}


@rule("ruling.take-back")
def test_what_rested_on_the_ruling_is_named_and_must_be_dropped(table):
    admitted = ruled(table, corrections=[LATE])
    armed = ruled(table, corrections=[LATE_UNIT])
    unit = table.match.entry.seq
    shoot(table, "a", 2)
    with pytest.raises(NoLongerFits) as refused:
        table.ruling(take_back=admitted)
    assert [misfit.entry.seq for misfit in refused.value.misfits] == [unit]

    dropping = parsed({"reason": "Never came.", "take_back": admitted, "drop": [unit]}, Ruling)
    assert preview_ruling(table.match, dropping, "referee", table.match.at).voids == [admitted, armed]
    audited(table.ruling(take_back=admitted, drop=[unit]))
    assert (list(table.game.units), table["b"].hp) == (["a", "c", "b"], 4)


@rule("ruling.take-back")
def test_an_extension_is_taken_back_with_its_limit_and_no_later_correction_reopens_the_match(table):
    shoot(table, "a", 1)
    result = table.end_turn().end_turn().game.result
    extension = ruled(table, extend_turns=5)
    table.declare("end_phase")
    played_on = table.match.entry.seq
    assert cause_of(table, take_back=extension) == "no_longer_fits"

    table.ruling(take_back=extension, drop=[played_on]).ruling(corrections=set_hp("a", 5))
    assert (audited(table).match.ledger.clock.turn_limit, table.game.turn) == (2, 2)
    assert table.game.result == result is not None


@rule("ruling.take-back")
def test_a_later_extension_outlasts_an_earlier_one(table):
    first = ruled(table, extend_turns=5)
    table.ruling(extend_turns=1).ruling(take_back=first)
    assert (table.match.ledger.clock.turn_limit, table.happened("rewound")) == (3, [])


@rule("ruling.take-back")
def test_play_goes_on_when_the_call_of_time_that_ended_it_is_taken_back(table):
    call = ruled(table, call_time=True)
    assert table.end_turn().game.result is not None
    audited(table.ruling(take_back=call))
    assert (table.match.ledger.clock.last_turn, table.game.result, table.game.turn) == (None, None, 2)


@rule("ruling.take-back")
def test_a_dispute_opens_again_and_the_play_that_its_rewind_voided_comes_back(table):
    shot = shoot(table, "a", 3)
    dispute = table.dispute(shot).match.seq
    upheld = ruled(table, dispute=dispute, rewind_to=shot - 1, pause=True)
    ledger = audited(table.ruling(take_back=upheld)).match.ledger
    assert (table["b"].hp, ledger.paused, [case.seq for case in ledger.open_disputes]) == (
        3,
        False,
        [dispute],
    )


@rule("ruling.take-back")
def test_a_rewind_is_not_taken_back_over_a_later_one_that_went_further(table):
    first, second = shoot(table, "a", 1), shoot(table, "c", 1)
    near = ruled(table, rewind_to=second - 1)
    table.ruling(rewind_to=first - 1)
    assert cause_of(table, take_back=near) == "ruling_overtaken"


@rule("ruling.take-back")
@pytest.mark.parametrize("ends", [False, True])
def test_server_dice_keep_their_faces_and_none_is_drawn_or_counted_twice(ends):
    table = Table(DOLLS, red("a"), red("c"), blue("b", hp=20), board="tape", dice="server")
    table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    wrong = ruled(table.skip_to("red", "action"), corrections=set_hp("a", 1))
    faces = [table.declare("fire_missile", unit=unit).rolls[0].faces for unit in "ac"]
    if ends:
        table.declare("concede", side="blue")
    before, luck = table.match, luck_of(table.match, table.record)

    audited(table.ruling(take_back=wrong))
    assert ([roll.faces for roll in table.happened("dice_kept")], table.rolls) == (faces, [])
    assert (table["a"].hp, table.game.carriers) == (6, before.game.carriers)
    assert table.match.ledger.commitment == before.ledger.commitment
    assert luck_of(table.match, table.record) == luck


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"take_back": 3}, "not_a_ruling"),
        ({"take_back": 999}, "not_a_ruling"),
        ({"take_back": 3, "rewind_to": 3}, "take_back_and_rewind"),
        ({"keep_roster": True}, "keep_without_rewind"),
        ({"drop": [3]}, "nothing_to_drop"),
        ({"rewind_to": 3, "keep_roster": True, "drop": [4]}, "not_an_entry"),
    ],
)
def test_fields_that_make_no_sense_are_refused_by_name(table, fields, cause):
    assert cause_of(table, **fields) == cause


@rule("ruling.rewind")
@pytest.mark.parametrize("keep_roster", [True, False])
def test_a_rewind_keeps_latecomers_only_if_it_says_so_and_never_other_corrections(table, keep_roster):
    shot = shoot(table, "a", 3)
    admitted = ruled(table, corrections=[LATE, LATE_UNIT])
    mended = ruled(table, corrections=set_hp("c", 1))
    audited(table.ruling(rewind_to=shot - 1, keep_roster=keep_roster))
    assert (table["b"].hp, table["c"].hp, "z" in table.game.units) == (6, 6, keep_roster)
    assert Lineage(table.match).voided_rulings == ({mended} if keep_roster else {admitted, mended})


def test_undo_takes_one_thing_at_a_time_be_it_a_forfeit_a_limit_a_correction_or_an_attack(table):
    shoot(table, "a", 3)
    table.ruling(corrections=set_hp("c", 1)).ruling(extend_turns=1).ruling(call_time=True)
    table.ruling(result={"winner": "blue", "forfeit": True})

    def position():
        clock = table.match.ledger.clock
        return table.game.result, clock.last_turn, clock.turn_limit, table["c"].hp, table["b"].hp

    assert [undo(table) and position() for _ in range(5)] == [
        (None, 1, 3, 1, 3),
        (None, None, 3, 1, 3),
        (None, None, 2, 1, 3),
        (None, None, 2, 6, 3),
        (None, None, 2, 6, 6),
    ]
    audited(table)


@rule("ruling.take-back")
@pytest.mark.parametrize("seed", range(5))
def test_taking_back_rulings_leaves_the_game_of_a_match_in_which_they_were_never_made(seed):
    random = Random(seed)
    units = red("a"), red("c"), blue("b", hp=99)
    table, twin = (Table(DOLLS, *units, board="tape", turn_limit=9) for _ in range(2))
    mistakes = []
    for number in range(8):
        fields = random.choice(
            [
                {"corrections": set_hp("b", random.randint(50, 99))},
                {"corrections": [LATE | {"player": {"id": f"late-{number}", "side": "red"}}]},
                {"extend_turns": random.randint(1, 3)},
            ]
        )
        made, unit, face = ruled(table, **fields), random.choice("ac"), random.randint(1, 6)
        mistakes.append(made) if random.random() < 0.5 else twin.ruling(**fields)
        for each in (table, twin):
            shoot(each.skip_to("red", "action"), unit, face)

    for seq in random.sample(mistakes, len(mistakes)):
        table.ruling(take_back=seq)
    assert (audited(table).game, table.match.ledger.clock) == (twin.game, twin.match.ledger.clock)
