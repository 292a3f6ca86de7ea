import pytest
from msgspec.structs import replace

from domain.audit.luck import luck_of
from tests.support.table import DOLLS, Table, blue, red


def after_shots(faces):
    """Red fires once a turn at the enemy's carrier, needing 3 or less: an even chance."""
    table = Table(DOLLS, red("a"), blue("b"), board="tape", turn_limit=100)
    for face in faces:
        table.skip_to("red", "action").declare(
            "attack", unit="a", weapon="gun", target="blue-carrier", dice=[face]
        )
    return table


def reds_luck(table):
    return luck_of(table.match, table.record)[0]


def test_six_misses_at_even_odds_stray_as_far_as_two_runs_in_sixty_four():
    luck = reds_luck(after_shots([4, 5, 6, 4, 5, 6]))
    assert (luck.faces, luck.checks, luck.expected, luck.successes) == ((0, 0, 0, 2, 2, 2), 6, 3, 0)
    assert luck.successes_chance == pytest.approx(2 / 64)
    assert (luck.faces_chance, luck.rarity) == (None, "ordinary")


def test_a_check_of_more_dice_than_these_rules_roll_counts_only_for_its_faces():
    table = after_shots([1])
    roll = next(recorded for recorded in table.record if recorded.type == "dice_rolled")
    luck = luck_of(table.match, [replace(roll, event=replace(roll.event, faces=(1,) * 40))])[0]
    assert (luck.faces, luck.checks, luck.successes) == ((40, 0, 0, 0, 0, 0), 0, 0)


def test_the_faces_are_judged_by_chi_squared():
    # Against 5 of each, these give 50/5 = 10, whose tail with five degrees of freedom is 0.0752.
    luck = reds_luck(after_shots([1] * 10 + [3, 4, 5, 6] * 5))
    assert luck.faces_chance == pytest.approx(0.0752, abs=0.0001)


@pytest.mark.parametrize(
    ("misses", "rarity"), [(0, "too_few"), (7, "ordinary"), (8, "unusual"), (13, "very_unusual")]
)
def test_a_run_of_misses_is_called_unusual_only_after_allowing_for_four_tests(misses, rarity):
    assert reds_luck(after_shots([6] * misses)).rarity == rarity


def test_a_real_roll_that_was_struck_out_does_not_count():
    table = after_shots([1, 6])
    assert reds_luck(table.ruling(amend={"seq": table.match.entry.seq})).faces == (1, 0, 0, 0, 0, 0)
