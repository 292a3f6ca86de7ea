import json
from collections import Counter

from domain.audit.verify import verify
from domain.record.findings import Status
from domain.record.signatures import check_signature
from domain.tournament.audit import audit
from tests.support.sheets import END_PHASE
from tests.support.tournaments import KILL, MISS, RemoteTournament

TEAMS = "abcdefghi"
WIN = 3


def test_nine_teams_play_a_swiss_event_in_which_a_dispute_changes_a_winner(server):
    cup = RemoteTournament(server, TEAMS, rounds=4, referees=[{"id": "mori", "name": "森"}])
    played, points, byes = [], Counter(dict.fromkeys(TEAMS, 0)), []
    for number in (1, 2, 3, 4):
        fixtures = cup.pair()
        [idle] = set(TEAMS) - {team for fixture in fixtures for team in (fixture.red, fixture.blue)}
        assert points[idle] == min(points[team] for team in TEAMS if team not in byes)
        byes.append(idle)
        points[idle] += WIN
        for fixture in fixtures:
            [waiting] = cup.read("waiting", fixture.red)["matches"]
            assert (waiting["match"], waiting["side"], waiting["your_move"]) == (fixture.id, "red", True)
            if number == 2 and fixture is fixtures[-1]:
                winner = win_by_red_overturned(server, cup, fixture, points)
            else:
                winner = min(fixture.red, fixture.blue)
                fixture.win(winner)
            points[winner] += WIN
        played += fixtures
        assert cup.points() == points

    assert len(set(byes)) == 4
    assert len({frozenset((fixture.red, fixture.blue)) for fixture in played}) == 16
    assert cup.post("rounds").json()["objection"] == "all_rounds_paired"
    table = cup.read("standings")
    assert (table["finished"], table["provisional"]) == (True, False)
    assert [row["points"] for row in table["rows"]] == sorted(points.values(), reverse=True)
    everything_verifies_offline(server, cup, played, table)


def win_by_red_overturned(server, cup, match, points):
    red, blue = match.red, match.blue
    before_the_shot = match.close_in()["receipt"]["seq"]
    match.shoot(red, KILL)
    assert cup.points() == points | {red: points[red] + WIN}

    dispute = match.dispute(before_the_shot + 1, by=blue, reason="A die was cocked.")["events"][0]["seq"]
    assert {row["team"] for row in cup.read("standings")["rows"] if row["provisional"]} == {red, blue}
    assert cup.post("rounds").json()["objection"] == "results_disputed"
    [queued] = server.get("/disputes", cup.tokens["mori"]).json()["disputes"]
    assert (queued["match"], queued["seq"], queued["by"]) == (match.id, dispute, blue)

    match.rule(by="mori", reason="Roll it again.", dispute=dispute, rewind_to=before_the_shot)
    assert server.get("/disputes", cup.tokens["mori"]).json() == {"disputes": []}
    assert cup.points() == points
    assert cup.post("rounds").json()["objection"] == "matches_unfinished"

    match.shoot(red, MISS)
    match.declare(END_PHASE, by=red)
    match.shoot(blue, KILL)
    shown = cup.read("pairings")["rounds"][1]["pairings"][-1]
    assert (shown["status"], shown["winner"]) == ("final", blue)
    return blue


def everything_verifies_offline(server, cup, played, table):
    key = server.services.signer.public_key
    reports = {match.id: verify(match.get("export").content.splitlines(), key=key) for match in played}
    for report in reports.values():
        # Only the dice are left unchecked, since they were real ones.
        assert {found.aspect for found in report.findings if found.status is not Status.VERIFIED} == {
            "dice",
            "authors",
        }

    history = cup.read("events")
    lines = [json.dumps(line).encode() for line in (*history["events"], {"receipt": history["receipt"]})]
    audited = audit(lines, {match_id: report.events for match_id, report in reports.items()})
    assert [found.status for found in check_signature(cup.id, audited.chain, key, ())] == [Status.VERIFIED]
    offline = [(row.rank, row.team, row.points, row.tie_breaks) for row in audited.standings.rows]
    assert offline == [(row["rank"], row["team"], row["points"], row["tie_breaks"]) for row in table["rows"]]
