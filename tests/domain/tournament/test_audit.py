import msgspec
import pytest
from msgspec.structs import replace

from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import SYSTEM
from domain.record.chain import GENESIS
from domain.record.lines import Unreadable, write_line
from domain.tournament.audit import Inconsistent, audit
from domain.tournament.commands import AttachMatch
from domain.tournament.events import Pairing
from domain.tournament.rosters import match_sheet
from tests.support.draw import Draw, new_id
from tests.support.sheets import DUEL
from tests.support.slips import Hall

FIRST_ROUND, SECOND_ROUND = 6, 7


@pytest.fixture
def draw():
    draw = Draw("abcd")
    for _ in range(2):
        for pairing in draw.pair():
            draw.finish(pairing, pairing.red)
    return draw


def caught(lines, records):
    with pytest.raises(Inconsistent) as raised:
        audit(lines, records)
    return raised.value.seq, raised.value.refusal.cause


def with_last_round(draw, /, **changes):
    """A forgery whose hashes are all in order."""
    before, last = draw.events[-2:]
    return [
        *draw.lines[:-1],
        write_line(before.hash, last.seq, last.at, SYSTEM, replace(last.event, **changes)).line,
    ]


def test_a_later_ruling_changes_the_table_but_not_the_pairing_that_was_made(draw):
    overturned = draw.tournament.pairings[0]
    was = draw.standings
    draw.finish(overturned, overturned.blue)
    assert audit(draw.lines, draw.records).standings == draw.standings != was


def test_an_attached_match_counts_in_place_of_the_pairings_own():
    draw, paper = Draw("ab"), Pairing("b", "a", new_id())
    draw.finish(*draw.pair(), winner="a")
    draw.open_match(paper.match, msgspec.convert(DUEL, SetupSheet))
    draw.finish(paper, "b")
    draw.decide(AttachMatch(1, paper.red, paper.blue, paper.match))
    rows = audit(draw.lines, draw.records).standings.rows
    assert [(row.team, row.points) for row in rows] == [("b", 3), ("a", 0)]


def test_a_pairings_own_match_can_be_put_back_and_the_next_round_paired():
    draw, paper = Draw("abcd", "round_robin"), new_id()
    own = draw.pair()[0]
    draw.open_match(paper, msgspec.convert(DUEL, SetupSheet))
    for match in (paper, own.match):
        draw.decide(AttachMatch(1, own.red, own.blue, match))
    draw.pair()
    assert audit(draw.lines, draw.records).tournament.pairings[0].match == own.match
    assert sorted(draw.tournament.matches) == sorted(draw.records)


def test_an_edited_line_breaks_the_chain(draw):
    lines = [line.replace(b'"id":"b"', b'"id":"z"') for line in draw.lines]
    assert caught(lines, draw.records) == (3, "broken_chain")


def test_a_result_that_the_match_never_had_is_caught(draw):
    first, second = draw.events[-1].event.results
    forged = with_last_round(draw, results=(replace(first, winner=first.winner.enemy), second))
    assert caught(forged, draw.records) == (SECOND_ROUND, "other_results")


def test_a_rematch_is_caught(draw):
    earlier, later = (paired.pairings for paired in draw.tournament.rounds)
    again = tuple(Pairing(old.blue, old.red, new.match) for old, new in zip(earlier, later, strict=True))
    assert caught(with_last_round(draw, pairings=again), draw.records) == (SECOND_ROUND, "illegal_pairing")


def test_a_match_that_was_not_played_with_the_entered_roster_is_caught(draw):
    pairing = draw.tournament.pairings[-1]
    sheet = match_sheet(draw.tournament, 2, pairing)
    del draw.records[pairing.match]
    draw.open_match(pairing.match, replace(sheet, units=(replace(sheet.units[0], attacks=9), sheet.units[1])))
    assert caught(draw.lines, draw.records) == (SECOND_ROUND, "other_setup")


def test_a_missing_record_is_named(draw):
    del draw.records[draw.tournament.pairings[0].match]
    assert caught(draw.lines, draw.records) == (FIRST_ROUND, "record_missing")


def test_a_version_of_the_rules_that_is_not_here_is_named_as_the_cause(draw):
    first = draw.events[0]
    sheet = replace(first.event.sheet, setup=replace(first.event.sheet.setup, rules=99))
    line = write_line(GENESIS, 1, first.at, SYSTEM, replace(first.event, sheet=sheet)).line
    with pytest.raises(Unreadable, match="version of the rules"):
        audit([line], {})


def test_a_matchs_record_is_not_a_tournaments(draw):
    record = next(iter(draw.records.values()))
    with pytest.raises(Unreadable):
        audit([recorded.line for recorded in record], {})


def test_a_draw_that_the_record_doesnt_give_is_caught():
    hall = Hall("abcdef", first_round="random")
    hall.pair()
    paired = hall.events[-1].event
    first, second, third = paired.pairings
    swapped = (replace(first, blue=second.blue), replace(second, blue=first.blue), third)
    for forgery in ({"draw": paired.draw[::-1]}, {"pairings": swapped}):
        assert caught(with_last_round(hall, **forgery), {}) == (8, "illegal_pairing")


def test_a_loser_who_is_put_through_to_the_final_is_caught():
    hall = Hall("abcd", "knockout")
    hall.pair()
    hall.win("ab")
    hall.pair()
    forged = with_last_round(hall, bracket=("a", "c"), pairings=(Pairing("a", "c"),), by_hand=True)
    assert caught(forged, {}) == (9, "meetings_are_fixed")


@pytest.mark.parametrize(
    ("forgery", "cause"), [({"by": "c"}, "not_their_result"), ({"round": 7}, "no_such_pairing")]
)
def test_a_slip_from_nobody_at_the_table_is_caught(forgery, cause):
    hall = Hall("abc")
    hall.pair()
    hall.win("a")
    assert caught(with_last_round(hall, **forgery), {}) == (6, cause)
