import pytest

from domain.audit.case_file import case_file
from domain.projection import project
from tests.support.table import DOLLS, HEXES, Table, blue, red


def file_on(table, seq):
    return case_file(table.record, lambda at: project(table.record[:at]), seq)


def notes_on(table, seq):
    return [finding.note for finding in file_on(table, seq).findings if finding.aspect != "authors"]


def shot(table):
    """Answer the commitment and fire. Gives the `seq` of the attack's last event."""
    table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    return table.skip_to("red", "action").declare("attack", unit="a", weapon="gun", target="b").match.seq


def test_a_roll_is_called_verified_only_if_its_own_seed_has_been_revealed():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (2, 0)), dice="server")
    voided = shot(table)
    before = file_on(table, voided).rewind_to
    again = shot(table.declare("concede", side="red").ruling(rewind_to=before))

    assert notes_on(table, 1) == notes_on(table, voided) == ["commit_holds", "dice_match"]
    assert notes_on(table, again) == ["commit_holds", "seed_unrevealed"]


def test_a_correction_is_said_to_rest_on_the_referees_word():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (2, 0)))
    table.correct("set_part", unit="a", part="torso", armor=1)
    assert notes_on(table, table.match.seq) == ["commit_holds", "referees_word", "real_dice"]


@pytest.fixture
def guarded():
    return Table(DOLLS, red("a"), blue("b", None, "substitute"), board="tape").skip_to("red", "action")


@pytest.mark.parametrize("on", ["the firing", "the damage"])
def test_a_missiles_file_runs_from_its_firing_with_the_facts_and_the_waiver(guarded, on):
    fired = guarded.match.seq + 1
    guarded.declare("fire_missile", unit="a", facts={"distance": 5000}, waive=["missile.fire"])
    guarded.dispute(2).declare("decline", dice=[4])
    file = file_on(guarded, fired if on == "the firing" else guarded.match.seq)

    types = [recorded.type for recorded in file.events]
    assert file.events[0].event.declaration.facts.distance == 5000
    assert ({"rule_waived", "dice_rolled"} <= set(types), "disputed" in types) == (True, False)
    assert (file.before.game.units["a"].missiles, file.after.game.carriers["blue"].hp) == (1, 91)
    assert file.undo.rewind_to == fired - 1


def test_a_file_offers_no_rewind_once_its_event_is_voided_and_follows_it_through_an_amendment(guarded):
    first = guarded.declare("resupply", unit="a").match.entry.seq
    second = guarded.skip_to("blue", "action").declare("resupply", unit="b").match.entry.seq
    guarded.ruling(amend={"seq": first})
    assert file_on(guarded, first).undo is None
    assert file_on(guarded, second).undo.rewind_to == guarded.match.entry.seq - 1

    guarded.ruling(rewind_to=first - 1)
    assert file_on(guarded, second).undo is None
