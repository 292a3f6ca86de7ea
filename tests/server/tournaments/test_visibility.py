from tests.support.tournaments import RemoteTournament

READS = ("", "pairings", "standings", "events")


def types(cup, by=None):
    return [event["type"] for event in cup.read("events", by)["events"]]


def test_a_private_tournament_and_its_matches_are_nothing_to_outsiders_until_published(server):
    cup = RemoteTournament(server, "ab", private=True)
    [match] = cup.pair()
    missing = server.get("/tournaments/00000000-0000-4000-8000-000000000000").json()

    def listed(by):
        return cup.id in server.get("/tournaments", cup.tokens[by], limit=100).text

    assert [cup.get(what).json() for what in READS] == [missing] * len(READS)
    assert [listed(by) for by in (None, "a", "referee", "organiser")] == [False, True, True, True]
    assert match.get("state").status_code == 404
    cup.set_private(False)
    assert (listed(None), cup.get("").status_code, match.get("state").status_code) == (True, 200, 200)


def test_rounds_paired_after_a_withdrawal_from_view_are_private(server):
    cup = RemoteTournament(server, "ab")
    cup.set_private(True)
    [match] = cup.pair()
    assert (match.get("state").status_code, match.get("state", "a").status_code) == (404, 200)


def test_a_private_matchs_result_shows_in_no_table_pairing_or_history(server):
    cup = RemoteTournament(server, "abcd")
    secret, public = cup.pair()
    secret.concede(secret.blue)
    public.concede(public.blue)
    cup.pair()
    assert cup.points()[secret.red] == 3
    secret.set_private(True)

    for outsider in (None, public.red):
        assert cup.points(outsider) == dict.fromkeys("abcd", 0) | {public.red: 3}
        assert cup.read("standings", outsider)["hidden"] == 1
        assert cup.read("pairings", outsider)["rounds"][0]["pairings"][0]["status"] == "hidden"
        assert "round_paired" not in types(cup, outsider)
        assert secret.id not in "".join(cup.get(what, outsider).text for what in READS)
    for insider in (secret.blue, "referee", "organiser"):
        assert (cup.points(insider)[secret.red], types(cup, insider).count("round_paired")) == (3, 2)


def test_a_reopened_match_goes_back_behind_its_delay_along_with_the_pairing_that_cites_it(server):
    cup = RemoteTournament(server, "abcd", spectator_delay_s=600)
    match, other = cup.pair()
    start = match.state("referee")["seq"]
    match.concede(match.blue)
    other.concede(other.blue)
    cup.pair()
    assert (cup.points()[match.red], types(cup).count("round_paired")) == (3, 2)

    match.rule(rewind_to=start)
    history = cup.read("events")
    assert (cup.points()[match.red], types(cup).count("round_paired")) == (0, 1)
    assert history["receipt"]["seq"] == history["seq"] - 1
    server.clock.advance(601)
    assert types(cup).count("round_paired") == 2


def test_a_ruling_on_one_server_changes_the_table_on_another(server, second_server):
    cup = RemoteTournament(server, "ab")
    [match] = cup.pair()
    match.concede("b")
    assert cup.points() == {"a": 3, "b": 0}
    match.through(second_server).rule(result={"winner": "red" if match.red == "b" else "blue"})
    assert cup.points() == {"a": 0, "b": 3}
