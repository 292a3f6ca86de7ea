import copy
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict, replace

from domain.audit.case_file import case_file
from domain.model.declarations import Share
from domain.model.refusal import Refusal, Stale
from domain.model.rulings import Adopt, Resume, Ruling
from domain.model.setup.sheet import DiceKind, SetupSheet
from domain.model.state import snapshot
from domain.model.vocabulary import SYSTEM, Side
from domain.projection import project
from domain.projection.lineage import Lineage
from domain.record.chain import timestamp
from domain.rules.decide import decide
from domain.rules.play import Provenance
from domain.rules.referee.undo import undo_last, undo_ruling
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from server.bots.bot import next_declaration
from server.bots.device import Device
from tests.domain.test_random_play import HUNT
from tests.support.close_quarters import close_quarters
from tests.support.devices import joint_die
from tests.support.guesswork import Guesser
from tests.support.joint_table import JointTable
from tests.support.sheets import THICK_ARMOUR
from tests.support.table import DICE, DOLLS, HEXES, MACHINES, blue, parsed, red, rule, setup_sheet

SHOT = {"unit": "a", "weapon": "gun", "target": "b"}
HASH = "ab" * 32


def joint(**fields):
    units = red("a", (0, 0)), blue("b", (2, 0), parts=THICK_ARMOUR), blue("c", (3, 0), player="blue-2")
    return JointTable(resolve(parsed(setup_sheet(HEXES, *units, dice="joint", **fields), SetupSheet)))


def waiting(**fields):
    return joint(**fields).answer().skip_to("red", "action").declare("attack", "red-1", **SHOT)


def refused(table, command, by):
    with pytest.raises(Refusal) as refusal:
        table.decide(command, by)
    return refusal.value.cause


def file_on(table, seq):
    return case_file(table.record, lambda at: project(table.record[:at]), seq)


def faces_of(table):
    return [face for roll in table.rolls for face in roll.faces]


@rule("dice.joint")
def test_only_captains_get_ready_and_the_first_move_is_a_roll_of_its_own():
    table = joint(first=None)
    assert table.refusal("ready", "blue-2", next=HASH) == ("dice.joint", "not_a_captain")
    assert table.refusal("ready", side="red", next=HASH) == ("dice.joint", "not_a_captain")
    assert table.refusal("ready", "red-1", nonce=HASH) == ("dice.joint", "needs_next")
    assert table.answer("red").refusal("roll_first") == ("dice.ready", "not_ready")

    assert table.answer("blue").declare("roll_first", "blue-2").types == ["declared", "roll_awaited"]
    *_, reds, blues = faces_of(table.answer())
    assert table.game.phase.side == ("red" if reds > blues else "blue")


@rule("dice.joint")
@pytest.mark.parametrize("order", [("red", "blue"), ("blue", "red")])
def test_a_roll_waits_with_the_clock_and_is_made_from_the_seed_and_both_shares(order):
    table = waiting(time_limit_s=600)
    assert table.types == ["declared", "roll_awaited", "clock_stopped"]
    assert table.refusal("end_phase") == ("dice.joint", "awaiting_shares")
    assert table.refusal("standing_order", unit="a", order="never") == ("dice.joint", "awaiting_shares")
    assert table.refusal("share", "red-1", share=HASH, next=HASH) == ("dice.joint", "false_share")
    seed, shares = table.seed.hex(), [table.due_from(side) for side in Side]
    assert refused(table, shares[1], "blue-2") == "not_a_captain"

    assert table.wait(900).answer(order[0]).types == ["declared", "share_given"]
    assert refused(table, shares[order[0] == "blue"], f"{order[0]}-1") == "already_shared"
    types = table.answer(order[1]).types

    assert types[:4] == ["declared", "share_given", "dice_revealed", "attack_made"]
    assert types[-2:] == ["dice_committed", "clock_started"]
    faces = faces_of(table)
    assert faces == [joint_die(seed, shares[0].share, shares[1].share, n) for n in range(len(faces))] != []
    assert (table.match.ledger.awaited_sides, table.match.ledger.clock.elapsed_ms) == ([], 0)
    assert [finding.note for finding in table.verified().findings][1] == "joint_dice_match"


def test_an_illegal_declaration_never_waits_and_typed_faces_are_refused():
    table = joint().answer().skip_to("red", "action")
    assert table.refusal("attack", **SHOT | {"target": "a"})
    assert table.refusal("attack", **SHOT, dice=[6, 6]) == ("dice.unused", "server_rolls")
    assert table.refusal("share", "red-1", share=HASH, next=HASH) == ("dice.joint", "no_roll_awaited")


def test_all_that_the_server_and_one_side_hold_before_a_declaration_leaves_its_roll_open():
    """The seed and Red's share stay the same, and only the secret behind Blue's hash differs."""
    start, totals = joint().answer("red"), Counter()
    for secret in range(360):
        table = copy.copy(start)
        table.record, table.devices = (
            [*start.record],
            start.devices | {"blue-1": Device(bytes(secret + 1) + b"x")},
        )
        table.answer("blue").skip_to("red", "action")
        assert table.seed == start.seed
        assert table.due_from("red") is None

        totals[table.declare("attack", "red-1", **SHOT).answer().rolls[0].faces] += 1

    # Every one of the 36 throws came up, and about as evenly as chance: chi-squared is 66.6 at 1 in 1,000.
    assert len(totals) == 36
    assert sum((count - 10) ** 2 / 10 for count in totals.values()) < 66.6


@rule("dice.joint")
def test_a_pause_and_a_dispute_leave_the_wait_as_it_is_and_a_share_is_never_paused():
    table = waiting().ruling(pause=True).dispute(1).answer()
    assert table.rolls
    assert table.match.ledger.paused


@rule("entry.signed", "entry.fresh")
def test_a_share_must_be_signed_after_the_waiting_declaration():
    table = joint().answer().skip_to("red", "action")
    before, device = table.match, table.device("blue-1")
    share, at = table.declare("attack", "red-1", **SHOT).due_from("blue"), timestamp(table.now)

    with pytest.raises(Stale):
        decide(table.match, share, "blue-1", at, DICE, Provenance(device.sign(before, "blue-1", share)))
    with pytest.raises(Refusal, match="signature_needed"):
        decide(table.match, share, "blue-1", at, DICE)


ENDINGS = {
    "a lost share": lambda table: table.ruling(renew_dice=True),
    "a captain's new key": lambda table: table.ruling(accept_key={"author": "blue-1", "key": HASH}),
    "a correction": lambda table: table.correct("set_part", unit="b", part="torso", armor=50),
    "a rewind": lambda table: table.ruling(rewind_to=table.match.ledger.waiting - 1),
    "a restore": lambda table: table.enter(Resume(), SYSTEM),
    "an adoption": lambda table: table.enter(Adopt("elsewhere"), SYSTEM),
    "a concession": lambda table: table.declare("concede", "blue-2"),
}


@rule("dice.joint")
@pytest.mark.parametrize("ending", ENDINGS)
def test_whatever_ends_a_wait_voids_its_declaration_and_is_counted_with_who_had_not_answered(ending):
    table = waiting().answer("red")
    declared, seed = table.match.ledger.waiting, table.seed
    ENDINGS[ending](table)

    [abandoned] = table.happened("roll_abandoned")
    assert (abandoned.declared, abandoned.unanswered) == (declared, ("blue",))
    assert Narrator(table.match, Language.EN).line(table.record[declared - 1]).voided
    assert declared not in [entry.seq for entry in table.match.entries()]
    if table.game.result is None:
        assert (table.match.ledger.awaited_sides, table.seed != seed) == (["red", "blue"], True)
    for findings in (table.verified().findings, file_on(table, declared).findings):
        [chance] = [finding for finding in findings if finding.note == "second_chance"]
        assert chance.details == {"declared": declared, "sides": "blue"}


def test_a_new_captain_means_new_shares_but_another_players_new_key_does_not():
    table = waiting().ruling(accept_key={"author": "blue-2", "key": HASH})
    assert table.answer().rolls
    table.correct("withdraw_player", player="blue-1")
    assert table.match.ledger.awaited_sides == ["red", "blue"]


def test_a_case_file_joins_a_roll_to_its_declaration_and_a_rewind_goes_to_before_both():
    table = waiting()
    declared, end_of_wait = table.match.ledger.waiting, table.match.seq
    rolled = next(r.seq for r in table.answer().record if r.type == "dice_rolled")

    on_roll, on_declaration = file_on(table, rolled), file_on(table, declared)
    assert on_roll.events == on_declaration.events == table.record[declared - 1 :]
    assert "joint_dice_match" in [finding.note for finding in on_roll.findings]
    assert refused(table, Ruling(reason="x", rewind_to=end_of_wait), "referee") == "roll_was_awaited"

    game, faces = table.game, faces_of(table)
    rewound = table.match.seq + 1
    table.ruling(**asdict(on_roll.undo))
    assert (table.game.phase.fired, table.match.ledger.awaited_sides) == ({}, [])
    table.ruling(take_back=rewound)
    assert table.game == game
    assert [face for roll in table.match.entry.rolls for face in roll.faces] == faces


def interfere(table, guess):
    lineage = Lineage(table.match)
    undos = [undo_last(lineage), *(undo_ruling(lineage, seq) for seq in list(lineage.rulings)[-2:])]
    rulings = [Ruling(reason="x", **asdict(undo)) for undo in undos if undo]
    rulings += [guess.ruling(), Ruling(reason="x", renew_dice=True), Ruling(reason="x", pause=False)]
    command, by = guess.one([*((ruling, "referee") for ruling in rulings), (Resume(), SYSTEM)])
    table.enter(command, by)


@pytest.mark.parametrize("seed", range(HUNT or 2))
@pytest.mark.parametrize(
    ("scenario", "tape"), [(DOLLS, False), (DOLLS, True), (MACHINES, False), (HEXES, False)]
)
def test_random_play_with_a_referee_who_interferes_at_any_moment_verifies(scenario, tape, seed):
    random = Random(seed)
    setup = replace(close_quarters(random, scenario, tape=tape, dice="server"), dice=DiceKind.JOINT)
    table = JointTable(setup, random)
    for _ in range(250):
        side, guess = random.choice(list(Side)), Guesser(random, table.match)
        if random.random() < 0.08 or table.game.result or table.match.ledger.paused:
            with suppress(Refusal):
                interfere(table, guess)
        elif table.game.captain(side) and (due := table.due_from(side)):
            table.answer(side)
            assert not isinstance(due, Share) or bool(table.rolls) == (table.match.ledger.waiting is None)
        elif random.random() < 0.4:
            with suppress(Refusal):
                table.enter(guess.declaration(), guess.author())
        elif move := next_declaration(table.match, side, random):
            table.enter(move[1], move[0])

    assert snapshot(table.verified().match) == snapshot(project(table.record)) == snapshot(table.match)
    assert all(
        line.text for language in Language for line in Narrator(table.match, language).lines(table.record)
    )
    for recorded in random.sample(table.record, 5):
        assert "failed" not in [finding.status for finding in file_on(table, recorded.seq).findings]
