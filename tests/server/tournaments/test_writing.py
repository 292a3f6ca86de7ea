import uuid
from concurrent.futures import ThreadPoolExecutor

import asyncpg
import pytest

from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query
from tests.support.sheets import DUEL, END_PHASE
from tests.support.tournaments import SCOUT, SETUP, RemoteTournament, team


def on_both(server, second_server, send):
    with ThreadPoolExecutor(6) as threads:
        return list(threads.map(send, [server, second_server] * 3))


def matches_of(server, cup):
    return query(server.database_url, "SELECT FROM matches WHERE tournament_id = $1", cup.id)


def test_a_faulty_roster_is_refused_with_each_field_and_cause_and_nothing_is_stored(server):
    cup = RemoteTournament(server)
    answer = cup.post(
        "teams", team("a", units=[SCOUT, SCOUT | {"id": "b", "weapons": ["canon"], "player": "x"}])
    )
    assert answer.status_code == 422
    assert {(fault["field"], fault["flaw"]) for fault in answer.json()["faults"]} == {
        ("units[1].weapons[0]", "unknown_weapon"),
        ("units[1].player", "unknown_player"),
    }
    assert cup.read("")["seq"] == 1


def test_an_objection_is_worded_in_the_callers_language(server):
    cup = RemoteTournament(server, "a")
    assert cup.post("withdrawals", {"team": "z"}).json()["detail"] == "No team z has entered."
    assert (
        cup.post("withdrawals", {"team": "z"}, lang="ja").json()["detail"]
        == "チーム「z」は登録されていません。"
    )


def test_one_token_commands_all_of_its_team_and_nothing_of_anothers(server):
    cup = RemoteTournament(server)
    units = [SCOUT, SCOUT | {"id": "second", "player": "mate"}]
    for name in "abcd":
        cup.commit("teams", team(name, players=[{"id": "pilot"}, {"id": "mate"}], units=units))
    match, other = cup.pair()

    def turn(unit, by):
        order = {"type": "standing_order", "unit": unit, "order": "never"}
        return match.post("declarations", order, by=by).status_code

    assert [turn(f"{match.red}-{unit}", match.red) for unit in ("scout", "second")] == [201, 201]
    assert [turn(f"{match.red}-scout", by) for by in (match.blue, other.red)] == [422, 403]


def test_the_waiting_list_follows_the_turn_and_empties_with_the_result(server):
    cup = RemoteTournament(server, "abcd")
    match, _ = cup.pair()

    def moves(by):
        return [waiting["your_move"] for waiting in cup.read("waiting", by)["matches"]]

    assert (moves(match.red), moves(match.blue), moves("referee")) == ([True], [False], [False, False])
    match.declare(END_PHASE, by=match.red)
    assert (moves(match.red), moves(match.blue)) == ([False], [True])
    match.concede(match.red)
    assert (moves(match.red), moves("organiser")) == ([], [False])


def test_a_lost_token_is_revoked_and_issued_again(server):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    server.request("DELETE", f"{cup.path}/tokens/{match.red}", ORGANISER_TOKEN)
    assert match.post("declarations", END_PHASE, by=match.red).status_code == 401
    match.tokens[match.red] = cup.post(f"tokens/{match.red}").json()["token"]
    assert match.post("declarations", END_PHASE, by=match.red).status_code == 201
    assert cup.post("tokens/nobody").status_code == 404


def test_a_referee_cannot_get_a_token_in_a_colleagues_name(server):
    cup = RemoteTournament(server, "ab")
    cup.commit("referees", {"id": "second"})
    [match] = cup.pair()
    assert match.post("tokens/second", by="referee").status_code == 403


def test_a_retry_gets_the_first_answer_with_its_tokens_from_any_server(server, second_server):
    sheet, key = {"title": "Cup", "system": "swiss", "setup": SETUP}, str(uuid.uuid4())
    created = on_both(
        server, second_server, lambda s: s.post("/tournaments", ORGANISER_TOKEN, sheet, key).json()
    )
    assert created == [created[0]] * 6
    teams = f"/tournaments/{created[0]['id']}/teams"
    entered = on_both(server, second_server, lambda s: s.post(teams, ORGANISER_TOKEN, team("a"), "k").json())
    assert entered == [entered[0]] * 6
    assert server.get(teams.removesuffix("/teams"), entered[0]["tokens"]["a"]).json()["member"] == "a"
    assert server.post(teams, ORGANISER_TOKEN, team("b"), "k").status_code == 409
    assert server.post("/tournaments", ORGANISER_TOKEN, sheet | {"title": "Other"}, key).status_code == 409


def test_a_retry_that_the_rules_would_allow_again_pairs_no_second_round(server):
    cup = RemoteTournament(server, "abcd", system="round_robin")
    first, again = (server.post(f"{cup.path}/rounds", ORGANISER_TOKEN, {}, "k") for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())
    assert len(matches_of(server, cup)) == 2


@pytest.mark.parametrize(
    ("system", "guard", "refused"), [("swiss", {}, 422), ("round_robin", {"after": 5}, 409)]
)
def test_racing_organisers_pair_a_round_once(server, second_server, system, guard, refused):
    cup = RemoteTournament(server, "abcd", system=system)
    answers = on_both(server, second_server, lambda s: s.post(f"{cup.path}/rounds", ORGANISER_TOKEN, **guard))
    assert sorted(answer.status_code for answer in answers) == [201] + [refused] * 5
    assert len(matches_of(server, cup)) == 2


def test_a_round_whose_matches_cannot_all_be_created_leaves_no_trace(server):
    cup = RemoteTournament(server, "abcd")
    second_match_fails = f"UNIQUE INDEX one_match ON matches (tournament_id) WHERE tournament_id = '{cup.id}'"
    query(server.database_url, f"CREATE {second_match_fails}")
    try:
        assert cup.post("rounds").status_code == 409
    finally:
        query(server.database_url, "DROP INDEX one_match")
    assert (cup.read("pairings")["rounds"], matches_of(server, cup)) == ([], [])


@pytest.mark.parametrize("change", ["UPDATE {} SET seq = seq", "DELETE FROM {}", "TRUNCATE {}"])
def test_postgres_refuses_to_change_a_tournaments_events(server, change):
    with pytest.raises(asyncpg.RestrictViolationError):
        query(server.database_url, change.format("tournament_events"))


def test_a_match_from_paper_becomes_a_pairings_result_and_rulings_on_it_count(server):
    cup = RemoteTournament(server, "ab")
    [own] = cup.pair()
    paper = server.create(DUEL)
    paper.declare({"type": "concede", "side": "blue"})
    attachment = {"round": 1, "red": own.blue, "blue": own.red, "match": paper.id}
    cup.commit("attachments", attachment)
    assert cup.points() == {own.blue: 3, own.red: 0}
    assert cup.read("waiting", own.red) == {"matches": []}
    paper.rule(result={"winner": None})
    assert cup.points() == {"a": 1, "b": 1}

    other = RemoteTournament(server, "ab")
    other.pair()
    assert other.post("attachments", attachment).json()["objection"] == "match_counted_already"
    assert other.post("attachments", attachment | {"match": str(uuid.uuid4())}).status_code == 404
    assert cup.post("teams", team("aoi")).status_code == 409


def test_an_imported_match_must_be_adopted_before_it_is_attached(server):
    cup, paper = RemoteTournament(server, "ab"), server.create(DUEL)
    cup.pair()
    query(server.database_url, "UPDATE matches SET origin = 'paper' WHERE match_id = $1", paper.id)
    assert (
        cup.post("attachments", {"round": 1, "red": "a", "blue": "b", "match": paper.id}).status_code == 409
    )


def test_tournaments_are_listed_newest_first_in_pages(server):
    made = []
    for _ in range(3):
        server.clock.advance(1)
        made.insert(0, RemoteTournament(server).id)
    first = server.get("/tournaments", limit=2).json()
    second = server.get("/tournaments", limit=1, before=first["next"]).json()
    assert [listed["id"] for listed in first["tournaments"] + second["tournaments"]] == made


def test_a_round_that_must_wait_names_the_teams_as_they_are_known(server):
    cup = RemoteTournament(server)
    for team_id, name in (("a", "かもめ隊"), ("b", "しゃち隊")):
        cup.commit("teams", team(team_id, name=name))
    cup.pair()
    assert "かもめ隊 vs しゃち隊" in cup.post("rounds").json()["detail"]


def test_a_closed_tournament_takes_no_entry_and_a_stale_request_is_told_so_in_japanese(server):
    cup = RemoteTournament(server, "abcd")
    cup.pair()
    seq = cup.commit("closure")["receipt"]["seq"]

    assert cup.read("")["rounds"] == 1
    assert cup.post("teams", team("e")).json()["objection"] == "all_rounds_paired"
    stale = cup.post("rounds", after=seq - 1, lang="ja")
    assert stale.status_code == 409
    assert f"大会はイベント{seq - 1}から{seq}に進んでいます" in stale.json()["detail"]
