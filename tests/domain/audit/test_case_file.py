from domain.audit.case_file import case_file
from domain.projection import project
from tests.support.table import HEXES, Table, blue, red


def notes_on(table, seq):
    record = table.record
    return [finding.note for finding in case_file(record, lambda at: project(record[:at]), seq).findings]


def shot(table):
    """Answer the commitment and fire. Gives the `seq` of the attack's last event."""
    table.declare("ready", side="red", nonce="a" * 16).declare("ready", side="blue", nonce="b" * 16)
    return table.skip_to("red", "action").declare("attack", unit="a", weapon="gun", target="b").match.seq


def test_a_roll_is_called_verified_only_if_its_own_seed_has_been_revealed():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (2, 0)), dice="server")
    voided = shot(table)
    before = case_file(table.record, lambda at: project(table.record[:at]), voided).rewind_to
    again = shot(table.declare("concede", side="red").ruling(rewind_to=before))

    assert notes_on(table, 1) == notes_on(table, voided) == ["commit_holds", "dice_match"]
    assert notes_on(table, again) == ["commit_holds", "seed_unrevealed"]


def test_a_correction_is_said_to_rest_on_the_referees_word():
    table = Table(HEXES, red("a", (0, 0)), blue("b", (2, 0)))
    table.correct("set_part", unit="a", part="torso", armor=1)
    assert notes_on(table, table.match.seq) == ["commit_holds", "referees_word", "real_dice"]
