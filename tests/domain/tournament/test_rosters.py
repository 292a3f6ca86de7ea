import msgspec
import pytest

from domain.model.refusal import TournamentRefusal
from domain.model.setup.faults import SetupError
from domain.model.setup.sheet import SetupSheet
from domain.model.setup.units import Referee
from domain.model.tournament_causes import TournamentCause
from domain.text.narration import Language, explain_tournament_refusal
from domain.tournament.commands import AttachMatch, ChangeRoster, NameReferee
from domain.tournament.teams import Team
from tests.support.draw import Draw, new_id
from tests.support.sheets import DUEL
from tests.support.tournaments import SCOUT, team

DOLLS = {"scenario": "doll-carrier-battle", "board": {}}


def faults(act):
    with pytest.raises(SetupError) as raised:
        act()
    return [(fault.field, fault.cause) for fault in raised.value.faults]


def test_teams_with_the_same_ids_inside_them_can_meet():
    draw = Draw("ab")
    game = draw.matches[draw.pair()[0].match].game
    assert set(game.players) == {"a", "a-pilot", "b", "b-pilot"}
    assert {unit.id: unit.player for unit in game.units.values()} == {
        "a-scout": "a-pilot",
        "b-scout": "b-pilot",
    }


def test_a_team_with_no_players_is_one_person():
    draw = Draw(**DOLLS)
    for name in "ab":
        draw.enter({"id": name, "units": [{"id": "doll"}]})
    assert draw.matches[draw.pair()[0].match].game.units["a-doll"].player == "a"


@pytest.mark.parametrize(
    ("setup", "entry", "expected"),
    [
        ({}, team("a", units=[SCOUT, SCOUT]), ("units[1].id", "id_taken")),
        ({}, team("a", players=[{"id": "p"}, {"id": "p"}]), ("players[1].id", "id_taken")),
        ({}, team("a", players=[{"id": "p"}, {"id": "p"}], units=[]), ("players[1].id", "id_taken")),
        (DOLLS, team("a", units=[{"id": n} for n in "xyz"]), ("units[2].player", "too_many_units")),
        (
            {"board": {"radius": 1}},
            team("a", units=[SCOUT | {"id": n} for n in "wxyz"]),
            ("units[3].at", "no_room"),
        ),
    ],
)
def test_a_roster_is_checked_on_entry_against_an_opponent_as_large(setup, entry, expected):
    assert faults(lambda: Draw(**setup).enter(entry)) == [expected]


def test_the_set_up_is_checked_at_creation():
    assert faults(lambda: Draw(carriers={"red": {}})) == [("setup.carriers", "scenario_has_no_carriers")]
    with pytest.raises(TournamentRefusal, match="setup_has_teams"):
        Draw(players=DUEL["players"])


@pytest.mark.parametrize(
    ("entry", "cause", "field"),
    [
        (team("a-b"), "id_in_use", "id"),
        (team("referee"), "id_in_use", "id"),
        (team("system"), "id_in_use", "id"),
        (team("a-b-pilot"), "id_in_use", "id"),
        (team("a", units=[SCOUT | {"id": "b-scout"}]), "id_in_use", "units[0].id"),
        (team("red", units=[SCOUT | {"id": "carrier"}]), "id_in_use", "units[0].id"),
        (team("x" * 35), "id_too_long", "players[0].id"),
    ],
)
def test_no_id_can_come_to_mean_two_things(entry, cause, field):
    with pytest.raises(TournamentRefusal) as raised:
        Draw(["a-b"]).enter(entry)
    assert (raised.value.cause, raised.value.details["field"]) == (cause, field)


def test_a_referee_cannot_share_an_id_with_a_team():
    with pytest.raises(TournamentRefusal, match="id_in_use"):
        Draw("a").decide(NameReferee(Referee("a")))


def test_a_changed_roster_and_a_new_referee_take_effect_from_the_next_round():
    draw = Draw("abcd", "round_robin")
    draw.pair()
    draw.decide(ChangeRoster(msgspec.convert(team("a", units=[SCOUT | {"id": "spare"}]), Team)))
    draw.decide(NameReferee(Referee("second")))
    draw.pair()
    first, second = (match for match in draw.matches.values() if "a" in match.game.players)
    assert ("a-scout" in first.game.units, list(first.ledger.referees)) == (True, ["referee"])
    assert ("a-spare" in second.game.units, list(second.ledger.referees)) == (True, ["referee", "second"])


@pytest.mark.parametrize(
    ("setup", "number", "red", "blue", "cause"),
    [
        (DUEL, 2, "aoi", "ren", "no_such_pairing"),
        (DUEL, 1, "ren", "aoi", "person_in_other_role"),
        (DOLLS, 1, "aoi", "ren", "other_scenario"),
    ],
)
def test_an_attached_match_must_be_that_pairings(setup, number, red, blue, cause):
    draw, paper = Draw(["aoi", "ren"]), new_id()
    draw.pair()
    draw.open_match(paper, msgspec.convert(setup | {"dice": "table"}, SetupSheet))
    with pytest.raises(TournamentRefusal, match=cause):
        draw.decide(AttachMatch(number, red, blue, paper))


@pytest.mark.parametrize("language", Language)
def test_every_refusal_has_its_words(language):
    said = [explain_tournament_refusal(TournamentRefusal(cause), language) for cause in TournamentCause]
    assert [words for words in said if words.startswith("tournament_cause.")] == []
