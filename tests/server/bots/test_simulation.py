from functools import cache
from random import Random

import pytest

from domain.audit.verify import verify
from domain.geometry.hexes import hexes_within
from domain.model.setup.scenario import SCENARIOS, ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Side
from domain.setup.catalogue import stock_catalogue
from domain.setup.resolve import resolve
from server.bots.simulation import simulate
from tests.support.balance import Balance
from tests.support.odd_bodies import with_odd_bodies
from tests.support.odd_terrain import odd_islands, odd_terrain
from tests.support.table import DOLLS, HEXES, blue, in_both_models, parsed, red, setup_sheet

pytestmark = pytest.mark.slow

SAMPLE = 8
DOLL_HEXES = "doll-hex-skirmish"
FLIGHT_DECK = {"carrier_sailed", "catapult_aimed", "unit_launched", "unit_landed", "resupply_completed"}
SEA_FIGHT = {"missiles_fired", "unit_substituted", "minefield_laid", "ability_used", "unit_knocked_out"}


@cache
def stock_matches(scenario):
    setup = resolve(SetupSheet(scenario=ScenarioId(scenario)))
    return [list(simulate(setup, seed)) for seed in range(SAMPLE)]


def record(commits):
    return [recorded for commit in commits for recorded in commit.events]


def balance_of(scenario):
    balance = Balance()
    for commits in stock_matches(scenario):
        balance.add(commits)
    return balance


def played(sheet, seed=0):
    return list(simulate(resolve(parsed(sheet, SetupSheet)), seed))


@pytest.mark.parametrize("scenario", ScenarioId)
def test_a_bot_match_ends_with_its_seed_revealed_and_verifies(scenario):
    events = record(stock_matches(scenario)[0])

    assert [recorded.type for recorded in events[-2:]] == ["match_ended", "dice_revealed"]
    assert verify([recorded.line for recorded in events]).is_consistent


def test_the_same_seed_gives_the_same_record():
    assert record(played({"scenario": HEXES}, 3)) == record(stock_matches(HEXES)[3])


def test_another_seed_or_setup_gives_another_match_id():
    ids = {commits[0].match.id for scenario in ScenarioId for commits in stock_matches(scenario)}

    assert len(ids) == SAMPLE * len(ScenarioId)


@in_both_models
def test_bots_use_the_flight_deck_their_missiles_and_their_abilities(scenario):
    seen = {recorded.type for commits in stock_matches(scenario) for recorded in record(commits)}

    assert seen >= FLIGHT_DECK | SEA_FIGHT


@in_both_models
def test_carriers_sink_and_missiles_do_most_of_the_damage(scenario):
    balance = balance_of(scenario)

    assert balance.sinkings >= 0.3 * SAMPLE
    assert balance.missile_share > 0.5


@pytest.mark.parametrize("scenario", ScenarioId)
def test_either_side_can_win(scenario):
    assert set(balance_of(scenario).wins) >= set(Side)


def test_a_match_with_only_a_time_limit_ends_when_time_runs_out():
    commits = played(setup_sheet(DOLLS, turn_limit=None, time_limit_s=300))

    assert "time_called" in {recorded.type for recorded in record(commits)}
    assert commits[-1].match.game.result is not None


def test_bots_find_the_way_round_a_wall():
    # Only the ends of the wall are open, three hexes from the straight way.
    rows = ["....", "..W..", "...W..", "...W...", "...W..", "..W..", "...."]
    fields = {"terrain": {"map": rows}, "board": {"radius": 3}, "dice": "server"}
    commits = played(setup_sheet(DOLL_HEXES, red("a", (-1, 0), move=2), blue("z", (1, 0), move=0), **fields))

    assert "attack_made" in {recorded.type for recorded in record(commits)}


def odd_setup(seed):
    """Any gear on any unit of any body, on a cramped or a lopsided board."""
    random, catalogue = Random(seed), stock_catalogue()
    scenario = list(SCENARIOS)[seed // 2 % len(SCENARIOS)]
    at_sea, on_hexes = SCENARIOS[scenario].carriers, SCENARIOS[scenario].board == "hexes"
    units = [
        side(
            f"{side.__name__}{number}",
            move=random.choice((0, 1, 4, 12)),
            attacks=random.randint(1, 3),
            scale=random.choice((60, 27)),
            standing_order=random.choice(("ask", "always", "never")),
            weapons=[weapon.id for weapon in random.choices(catalogue.weapons, k=random.randint(0, 3))],
            abilities=[ability.id for ability in random.sample(catalogue.abilities, random.randint(0, 8))],
        )
        for side in (red, blue)
        for number in range(random.randint(not at_sea, 5))
    ]
    board = {"width": random.choice((3000, 4000)), "height": 1400, "radius": random.choice((2, 6))}
    askew = {"red": {"facing": random.randrange(360)}, "blue": {"facing": random.randrange(360)}}
    fields = {"board": board, "carriers": askew if at_sea else {}, "first": None}
    if on_hexes and at_sea:
        berths = {"red": {"at": (-3, -2), "facing": 300}, "blue": {"at": (3, 2), "facing": 0}}
        fields |= {"board": {"radius": 9}, "carriers": berths, "terrain": odd_islands(random, 3, (), berths)}
    elif on_hexes:
        fields["terrain"] = odd_terrain(random, 2, hexes_within(2) if board["radius"] == 2 else ())
    if seed % 2:
        units, fields = with_odd_bodies(random, units, fields)
    return setup_sheet(scenario, *units, **fields)


@pytest.mark.parametrize("seed", range(18))
def test_bots_play_an_odd_setup_to_a_result(seed):
    assert played(odd_setup(seed), seed)[-1].match.game.result is not None
