"""Deadlines as the API, a tournament and the browser's checker meet them."""

from tests.support.checker import check_in_node
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.devices import signed_duel
from tests.support.sheets import DUEL, END_PHASE, SHOOT
from tests.support.tournaments import RemoteTournament

DEADLINE = {"phase_s": 100, "remedy": "claim"}
CLAIM = {"type": "claim"}


def offered(match, by, /, **params):
    return {
        option["declaration"]["type"]
        for option in match.client.get(f"{match.path}/options", match.tokens[by], **params).json()["options"]
    }


def test_a_claim_is_offered_previewed_and_accepted_once_the_deadline_has_passed(server):
    match = server.create(DUEL, deadline=DEADLINE, players_enter_dice=True)
    assert offered(match, "ren") == {"concede", "standing_order"}
    refusal = body_of(match.post("declarations", CLAIM, "ren"), 422)
    assert (refusal["rule"], refusal["cause"]) == ("deadline.missed", "not_overdue")
    server.clock.advance(100)
    assert "claim" in offered(match, "ren")
    assert match.post("previews", CLAIM, "ren").json()["legal"]
    match.declare(CLAIM, "ren")
    assert match.state()["result"] == {"winner": "blue", "rule": "deadline.claim"}
    for kind in ("csv", "xlsx", "html"):
        assert match.get("export", format=kind).status_code == 200
    assert "Blue wins: Red missed its deadline" in match.get("export", format="txt", lang="en").text


def test_a_set_up_file_can_give_a_deadline_and_is_told_what_is_wrong_with_one(server):
    def read(text):
        return server.request(
            "POST", "/files/setup", ORGANISER_TOKEN, params={"name": "a.yaml"}, content=text
        )

    assert body_of(read("deadline: {phase_s: 100, remedy: claim}"), 200)["deadline"] == DEADLINE
    for text, field in (("deadline: {remedy: claim}", "phase_s"), ("deadline: {phase_s: 0}", "phase_s")):
        assert read(text).is_client_error
        assert field in read(text).text


def test_a_delayed_spectator_learns_nothing_from_the_deadline(server):
    """One match moves on behind the delay, and the other runs out of time. They must look alike."""
    idle, busy = (server.create(DUEL, deadline=DEADLINE, spectator_delay_s=600) for _ in "ab")
    busy.declare(END_PHASE, "aoi")
    server.clock.advance(200)

    def seen(match):
        preview = match.post("previews", CLAIM | {"side": "blue"}, None).json()["refusal"]["detail"]
        listing = match.get("").json()["match"] | {"id": None, "created_at": None}
        timers = [(timer["side"], timer["left_ms"]) for timer in match.state()["ledger"]["timers"]]
        return timers, offered(match, None, by="ren"), preview, listing

    assert seen(idle) == seen(busy)
    assert server.get("/waiting").status_code == 401


def test_a_claimed_match_is_a_forfeit_in_its_tournament(server):
    cup = RemoteTournament(server, "ab", deadline=DEADLINE)
    [fixture] = cup.pair()
    server.clock.advance(100)
    fixture.declare(CLAIM, by=fixture.blue)
    [pairing] = cup.read("pairings")["rounds"][0]["pairings"]
    assert (pairing["winner"], pairing["forfeit"]) == (fixture.blue, True)


def test_the_browsers_checker_accepts_a_claim_for_a_withheld_share(server, tmp_path):
    match, aoi, _, _ = signed_duel(server, deadline={"phase_s": 100})
    aoi.declare(SHOOT)
    aoi.share()
    server.clock.advance(100)
    aoi.declare(CLAIM)
    [checked] = check_in_node(tmp_path, [match.get("export", "referee", format="jsonl").content])
    codes = {finding["code"]: finding["status"] for finding in checked["findings"]}
    assert codes["second_chance"] == "warning"
    assert "failed" not in codes.values()
