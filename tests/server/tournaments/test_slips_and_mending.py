"""Slips, previews and mending over HTTP, and an archive of all of it."""

import pytest

from server.cli.main import main
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.porting import unzipped, upload
from tests.support.tournaments import RemoteTournament


def tables(cup, by=None):
    return cup.read("pairings", by)["rounds"][-1]["pairings"]


def test_a_preview_stores_nothing_and_is_what_then_happens(server):
    cup = RemoteTournament(server, "abcde", sheet={"first_round": "random"})
    preview = body_of(cup.post("rounds/previews"), 200)
    assert (preview["seq"], preview["can_swap"], preview["warnings"]) == (cup.read("")["seq"], True, [])
    cup.commit("rounds", after=preview["seq"])
    assert [{"red": each["red"], "blue": each["blue"]} for each in tables(cup)] == preview["pairings"]
    assert ([each["table"] for each in tables(cup)], cup.read("")["draw"][-1:]) == ([1, 2], preview["byes"])


def test_a_teams_report_counts_once_the_other_team_confirms_it(server):
    cup = RemoteTournament(server, "abc")
    [fixture] = cup.pair()
    kills = {"red": 0, "blue": 1}
    assert [cup.report(fixture, "blue", by).status_code for by in (None, "organiser", "c")] == [401, 403, 422]
    body_of(cup.report(fixture, "blue", "b", kills=kills), 201)
    [table] = tables(cup, "a")
    assert (table["status"], [report["team"] for report in table["reports"]]) == ("playing", ["b"])
    assert len(cup.read("waiting", "a")["matches"]) == 1

    body_of(cup.report(fixture, by="a", **table["reports"][0]["slip"]), 201)
    [table] = tables(cup)
    assert (table["status"], table["winner"], table["reported"], table["reports"]) == ("final", "b", True, [])
    differences = {row["team"]: row["tie_breaks"]["kill_difference"] for row in cup.read("standings")["rows"]}
    assert differences == {"a": -1, "b": 1, "c": 0}
    assert cup.read("waiting", "a")["matches"] == []
    fixture.win("a")
    assert [(each["winner"], each["differs"]) for each in tables(cup)] == [("b", True)]


def test_two_teams_may_use_one_idempotency_key(server):
    cup = RemoteTournament(server, "ab")
    cup.pair()
    body = {"round": 1, "red": "a", "blue": "b", "slip": {"winner": None}}
    answers = [server.post(f"{cup.path}/results", cup.tokens[by], body, key="1") for by in "aab"]
    assert [body_of(answer, 201)["events"][0]["seq"] for answer in answers] == [5, 5, 6]


def test_a_slip_is_shown_where_its_match_is_private(server):
    cup = RemoteTournament(server, "ab")
    [fixture] = cup.pair()
    fixture.set_private(True)
    assert cup.read("standings")["hidden"] == 1
    cup.report(fixture, "red")
    assert (cup.read("standings")["hidden"], cup.points(), tables(cup)[0]["match"]) == (
        0,
        {"a": 3, "b": 0},
        None,
    )


def test_a_round_that_is_taken_back_leaves_its_matches_on_record(server):
    cup = RemoteTournament(server, "abcd")
    begun, untouched = cup.pair()
    begun.close_in()
    refused = body_of(cup.post("unpairings", {"reason": "d never came."}), 422)
    assert (refused["objection"], refused["details"]) == ("round_has_play", {"matches": "a vs c"})
    cup.commit("unpairings", {"reason": "d never came.", "despite_play": True})
    cup.commit("removals", {"team": "d"})
    assert (cup.get("", "d").status_code, cup.read("waiting", "a")["matches"]) == (401, [])
    shown = cup.read("pairings")
    assert (shown["rounds"], [each["reason"] for each in shown["unpaired"]]) == ([], ["d never came."])
    assert [(f.red, f.blue) for f in cup.pair(pairings=[{"red": "c", "blue": "b"}])] == [("c", "b")]
    assert untouched.state()["result"] is None


def test_a_match_is_not_live_while_a_slip_stands_in_its_place(server):
    cup = RemoteTournament(server, "ab", title="Slipway")
    [fixture] = cup.pair()

    def standing():
        live = server.get("/matches", q="slipway", status="live").json()["matches"]
        return len(live), server.get(fixture.path).json()["match"]["set_aside"]

    assert standing() == (1, False)
    cup.report(fixture, "red")
    assert standing() == (0, True)
    server.post(
        f"{cup.path}/results", cup.tokens["referee"], {"round": 1, "red": "a", "blue": "b", "slip": None}
    )
    assert standing() == (1, False)


def test_the_timer_is_an_officials_and_goes_once_every_result_is_in(server):
    cup = RemoteTournament(server, "ab")
    [fixture] = cup.pair()
    statuses = [
        server.post(f"{cup.path}/timer", cup.tokens[by], {"seconds": 3000}).status_code
        for by in ("a", "referee", "organiser")
    ]
    assert (statuses, cup.read("")["timer"]["seconds"]) == ([403, 201, 201], 3000)
    cup.report(fixture, "red")
    assert cup.read("")["timer"] is None


@pytest.mark.parametrize("rostered", ["", "abc"])
def test_an_archive_with_slips_and_a_cut_verifies_and_plays_on_elsewhere(
    server, empty_server, tmp_path, rostered
):
    cup = RemoteTournament(server, rostered, rounds=1, sheet={"top_cut": 2})
    for team in sorted(set("abcd") - set(rostered)):
        cup.commit("teams", {"id": team})
    cup.pair()
    cup.commit("unpairings", {"reason": "Too soon."})
    first, second = cup.pair()
    assert (bool(first.id), second.id) == (bool(rostered), None)
    first.win("a") if rostered else cup.report(first, "red")
    cup.report(second, "blue")
    [final] = cup.pair()
    archive = cup.get("export").content
    (tmp_path / "cup.zip").write_bytes(archive)
    assert main(["verify", str(tmp_path / "cup.zip")]) == 0
    for kind in ("csv", "xlsx", "txt", "html"):
        assert server.get(f"{cup.path}/export", format=kind).status_code == 200

    body_of(upload(empty_server, archive), 200)
    assert unzipped(empty_server.get(f"{cup.path}/export").content) == unzipped(archive)
    cup.client = empty_server
    cup.tokens |= body_of(empty_server.post(f"{cup.path}/adoption", ORGANISER_TOKEN), 201)["tokens"]
    body_of(cup.report(final, "blue", number=2), 201)
    table = cup.read("standings")
    assert ([row["team"] for row in table["rows"][:2]], table["finished"]) == (["b", "a"], True)
