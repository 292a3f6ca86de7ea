import pytest

from domain.model.refusal import Refusal
from domain.projection import project
from domain.projection.voided import is_voided, voided_spans
from tests.support.table import DOLLS, Table, blue, red, rule


def duel(**fields):
    """Two dolls in the air, 300 mm apart, whose guns hit on 3 or less for the face rolled."""
    gun = {"id": "gun", "rating": 3, "range_mm": [450, 900], "air_usable": True, "ammo": 5}
    flyer = {"level": "air", "weapons": [gun]}
    return Table(
        DOLLS, red("a", (2000, 500), "flight", **flyer), blue("b", (2300, 500), "flight", **flyer), **fields
    )


def shoot(table, **dice):
    return table.declare("attack", unit="a", weapon="gun", target="b", **dice)


def voided(table):
    spans = voided_spans(table.match.ledger)
    return [recorded.seq for recorded in table.record if is_voided(recorded, spans)]


@rule("ruling.rewind")
def test_a_rewind_restores_the_game_and_voids_what_followed_but_erases_nothing():
    table = duel().skip_to("red", "action")
    before, game = table.match.seq, table.game
    shot = shoot(table, dice=[3]).match.seq
    table.ruling(rewind_to=before)

    assert table.game == game
    assert voided(table) == list(range(before + 1, shot + 1))
    assert project(table.record[:shot]).game.units["b"].hp == 3
    assert shoot(table, dice=[1])["b"].hp == 5


@rule("ruling.rewind")
def test_rewinding_to_just_before_a_rewind_undoes_it():
    table = duel().skip_to("red", "action")
    before = table.match.seq
    shot = shoot(table, dice=[3]).match.seq
    table.ruling(rewind_to=before)
    rewound = table.match.seq
    reshot = shoot(table, dice=[1]).match.seq
    table.ruling(rewind_to=shot)

    assert table["b"].hp == 3
    assert voided(table) == list(range(rewound, reshot + 1))


@rule("ruling.rewind")
def test_a_rewind_must_go_to_the_end_of_a_commit_after_the_start():
    table = duel(first=None)
    unstarted = table.match.seq
    table.declare("roll_first", dice=[6, 1]).skip_to("red", "action")
    shoot(table, dice=[3])

    for seq, cause in [
        (table.match.seq - 1, "not_a_commit_end"),
        (table.match.seq + 1, "not_a_commit_end"),
        (unstarted, "before_the_start"),
    ]:
        with pytest.raises(Refusal) as refused:
            table.ruling(rewind_to=seq)
        assert (refused.value.rule, refused.value.cause) == ("ruling.rewind", cause)


@rule("ruling.rewind")
def test_server_dice_are_not_drawn_again_after_a_rewind():
    table = duel(dice="server")
    table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    before = table.skip_to("red", "action").match.seq
    shoot(table).ruling(rewind_to=before)

    assert table.match.ledger.commitment.drawn == 1
    assert shoot(table).match.ledger.commitment.drawn == 2


@rule("ruling.rewind", "dice.ready")
def test_play_that_goes_on_after_a_reveal_waits_for_a_new_commitment():
    table = duel(dice="server")
    table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    before = table.match.seq
    assert table.declare("concede", side="red").happened("dice_revealed")

    assert table.ruling(rewind_to=before).happened("dice_committed")
    assert table.game.result is None
    assert table.refusal("end_phase") == ("dice.ready", "not_ready")
    table.declare("ready", side="red", nonce="c" * 16).declare("ready", side="blue", nonce="d" * 16)
    assert table.refusal("end_phase") is None


@rule("ruling.rewind")
def test_disputes_rulings_and_a_pause_survive_a_rewind():
    table = duel().skip_to("red", "action")
    before = table.match.seq
    shoot(table, dice=[3]).dispute(seq=before + 1).ruling(pause=True).ruling(rewind_to=before)

    ledger = table.match.ledger
    assert (len(ledger.disputes), len(ledger.rulings), ledger.paused) == (1, 2, True)
    assert not {recorded.type for recorded in table.record if recorded.seq in voided(table)} & {
        "disputed",
        "ruled",
    }


@rule("ruling.rewind")
def test_a_forfeit_for_a_no_show_can_be_rewound_and_the_match_played():
    table = duel(dice="server").declare("ready", side="red", nonce="a" * 16)
    before = table.match.seq
    table.ruling(result={"winner": "red", "forfeit": True}).ruling(rewind_to=before)
    table.declare("ready", side="red", nonce="c" * 16).declare("ready", side="blue", nonce="d" * 16)
    assert (table.game.result, table.game.turn) == (None, 1)
