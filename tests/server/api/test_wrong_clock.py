"""A machine whose clock jumps, or which sleeps or stops, while matches are in play."""

import time
from datetime import datetime, timedelta

import pytest

from domain.audit.verify import verify
from tests.support.checker import check_in_node
from tests.support.client import body_of
from tests.support.devices import Device
from tests.support.laptop import YEAR, Laptop
from tests.support.servers import threaded_server
from tests.support.sheets import DUEL, END_PHASE
from tests.support.tournaments import RemoteTournament

DAY = 86_400
CLAIM = {"type": "claim"}
LIVE = DUEL | {
    "time_limit_s": 3600,
    "spectator_delay_s": 300,
    "deadline": {"phase_s": 600, "remedy": "claim"},
    "players_enter_dice": True,
}


@pytest.fixture
def laptop(database_url):
    return Laptop(database_url)


def warning(match, by="referee"):
    return body_of(match.get("", by), 200).get("clock_warning")


def is_all_seen(match):
    return match.state()["seq"] == match.state("referee")["seq"]


def time_left(match):
    """The awaited side's, as the referee's queue has it."""
    queue = match.client.get("/waiting", match.tokens["referee"]).json()
    return queue["matches"][0]["waiting_for"][0]["left_s"]


def seconds_played(match):
    match.rule(pause=True)
    return match.state("referee")["ledger"]["clock"]["elapsed_ms"] / 1000


def under_way(laptop, server):
    """A minute has been played, and Blue has just begun a phase that spectators can't see yet."""
    match = server.create(LIVE)
    laptop.run(60)
    match.declare(END_PHASE, "aoi")
    return match


@pytest.mark.parametrize("jump", [YEAR, -YEAR])
def test_a_jump_changes_nothing_on_any_worker_and_the_referee_is_told(laptop, jump):
    with laptop.worker() as server, laptop.worker() as other:
        match = under_way(laptop, server)
        laptop.set_clock(jump)
        laptop.run(100)
        for seen in (match, match.through(other)):
            assert (warning(seen)["fault"], warning(seen)["ahead_ms"]) == ("jumped", 1000 * jump)
            assert (time_left(seen), is_all_seen(seen)) == (500, False)
        assert warning(match, "aoi") is warning(match, None) is None
        assert warning(server.create(LIVE)) is None

        match.through(other).rule(set_clock=warning(match)["keep"])
        assert warning(match) is None
        assert match.state("referee")["ledger"]["clock"]["offset_ms"] == -1000 * jump
        laptop.run(300)
        assert (time_left(match), is_all_seen(match), seconds_played(match)) == (200, True, 460)


def test_a_clock_that_is_put_back_needs_no_ruling(laptop):
    with laptop.worker() as server:
        match = under_way(laptop, server)
        laptop.set_clock(YEAR)
        [declared, *_] = match.declare(END_PHASE)["events"]
        laptop.set_clock(-YEAR)
        assert datetime.fromisoformat(declared["at"]) == laptop.now
        assert (warning(match), seconds_played(match)) == (None, 60)


def test_a_sleep_is_offered_as_a_pause_after_a_jump_was_ruled_on_and_then_corrected(laptop):
    with laptop.worker() as server:
        match = under_way(laptop, server)
        laptop.set_clock(YEAR)
        match.rule(set_clock=warning(match)["keep"])
        laptop.set_clock(-YEAR)
        assert warning(match) is None
        laptop.sleep(400)
        assert (warning(match)["fault"], warning(match)["ahead_ms"]) == ("away", 400_000)
        match.rule(set_clock=warning(match)["pause"])
        assert (warning(match), time_left(match), seconds_played(match)) == (None, 600, 60)


@pytest.mark.parametrize(("jump", "fault"), [(YEAR, "away"), (-YEAR, "jumped")])
def test_a_jump_between_two_runs_is_held_back_through_further_runs(laptop, jump, fault):
    with laptop.worker() as server:
        match = under_way(laptop, server)
    laptop.set_clock(jump)
    for _ in range(2):
        with laptop.worker() as server:
            match = match.through(server)
            assert (warning(match)["fault"], time_left(match), is_all_seen(match)) == (fault, 600, False)
            assert body_of(match.post("declarations", CLAIM, "aoi"), 422)["cause"] == "not_overdue"
            match.dispute(1, "aoi")


@pytest.mark.parametrize(("remedy", "played", "left"), [("pause", 80, 580), ("count", 480, 180)])
def test_a_sleep_is_a_pause_or_time_played_as_the_referee_says(laptop, remedy, played, left):
    with laptop.worker() as server:
        match = under_way(laptop, server)
        before = match.state()["seq"]
        laptop.sleep(400)
        laptop.run(20)
        assert (warning(match)["fault"], warning(match)["ahead_ms"]) == ("away", 400_000)
        [ruled, *_] = match.rule(set_clock=warning(match)[remedy])["events"]
        assert datetime.fromisoformat(ruled["at"]) == laptop.now
        assert (warning(match), time_left(match)) == (None, left)
        laptop.run(279)
        assert match.state()["seq"] == before
        laptop.run(1)
        assert before < match.state()["seq"] < ruled["seq"]
        assert seconds_played(match) == played + 280


def test_by_correspondence_a_stop_of_days_is_ordinary_time_unless_a_deadline_falls_in_it(laptop):
    with laptop.worker() as server:
        free, weekly, daily = (
            server.create(LIVE, time_limit_s=None, deadline=days and {"phase_s": days * DAY})
            for days in (None, 7, 1)
        )
        weekly.declare(END_PHASE, "aoi")
    laptop.sleep(3 * DAY)
    with laptop.worker() as server:
        free, weekly, daily = (match.through(server) for match in (free, weekly, daily))
        assert (warning(free), warning(weekly), warning(daily)["fault"]) == (None, None, "away")
        assert (time_left(weekly), time_left(daily)) == (4 * DAY, DAY)
        assert datetime.fromisoformat(free.declare(END_PHASE, "aoi")["events"][0]["at"]) == laptop.now
        assert not is_all_seen(weekly)
        laptop.run(300)
        assert is_all_seen(weekly)


def test_each_of_several_stops_is_judged_by_itself(laptop):
    with laptop.worker() as server:
        missed, saved = (
            server.create(LIVE, time_limit_s=None, deadline={"phase_s": DAY + more, "remedy": "claim"})
            for more in (50, 130)
        )
    for stop in (DAY, 60):
        laptop.sleep(stop)
        with laptop.worker():
            laptop.run(100)
    laptop.sleep(40)
    with laptop.worker() as server:
        missed, saved = missed.through(server), saved.through(server)
        assert (warning(missed), time_left(missed)) == (None, -250)
        assert (warning(saved)["ahead_ms"], time_left(saved)) == (60_000, -110)


def test_a_server_that_is_too_busy_to_look_at_its_clock_has_not_slept(laptop, monkeypatch):
    with laptop.worker() as server:
        match = under_way(laptop, server)

        async def stall(worked=time.process_time):
            monkeypatch.setattr(time, "process_time", lambda: worked() + 40)
            laptop.pass_unseen(40)

        server.run(stall())
        assert (warning(match), time_left(match)) == (None, 560)


def test_a_signed_ruling_mends_a_match_that_was_stamped_a_year_ahead(laptop, database_url, tmp_path):
    """The damage is done by a server that takes its clock on trust, under the first version of the rules."""
    with threaded_server(database_url, clock=lambda: laptop.now) as server:
        match = server.create(LIVE, rules=1)
        laptop.sleep(60)
        match.declare(END_PHASE, "aoi")
        laptop.set_clock(YEAR)
        stamped = match.dispute(1, "ren")["events"][0]
        match.declare({"type": "standing_order", "unit": DUEL["units"][0]["id"], "order": "ask"})
        laptop.set_clock(-YEAR)
    with laptop.worker() as server:
        match = match.through(server)
        laptop.run(100)
        assert match.state("referee")["ledger"]["clock"]["last_turn"] == 1
        assert "puts the time right" in body_of(match.post("declarations", CLAIM, "aoi"), 409)["detail"]
        told = warning(match)
        assert (told["fault"], told["keep"]["before"]) == ("behind", stamped["seq"])

        Device(match, "referee").rule(set_clock=told["keep"])
        assert (warning(match), match.state("referee")["ledger"]["clock"]["last_turn"]) == (None, None)
        assert (time_left(match), is_all_seen(match)) == (600, False)
        laptop.run(300)
        assert (time_left(match), is_all_seen(match), seconds_played(match)) == (300, True, 360)

        story = match.get("export", "referee", format="txt", lang="en").text
        assert f"A gap of 365 days and 0:00:00 before event {stamped['seq']} doesn't count" in story
        record = match.get("export", "referee", format="jsonl").content
        assert verify(record.splitlines()).is_consistent
        [checked] = check_in_node(tmp_path, [record])
        assert "failed" not in {finding["status"] for finding in checked["findings"]}


def test_an_offset_that_would_throw_the_time_out_is_refused(server):
    match = server.create(LIVE)
    for offset_ms in (1000 * YEAR, -1000 * YEAR):
        ruling = {"reason": "A slip.", "set_clock": {"offset_ms": offset_ms}}
        assert "from 0 to 0 ms" in body_of(match.post("rulings", ruling), 409)["detail"]


def test_the_round_timer_and_the_board_of_a_delayed_round_ride_out_a_jump(laptop):
    with laptop.worker() as server:
        cup = RemoteTournament(server, "ab", spectator_delay_s=300)
        [table] = cup.pair()
        cup.commit("timer", {"seconds": 3000})

        def board():
            return server.http.get(f"{cup.path}/board").json()

        def left():
            timer = board()["overview"]["timer"]
            run = laptop.now - datetime.fromisoformat(timer["since"]) if timer["since"] else timedelta()
            return timer["seconds"] - run.total_seconds()

        laptop.run(100)
        hidden = board()["pairings"]
        for _ in range(2):
            table.declare(END_PHASE)
        assert left() == 2900
        laptop.set_clock(YEAR)
        assert (left(), board()["pairings"]) == (2900, hidden)
        cup.commit("timer", {"running": False})
        laptop.set_clock(-YEAR)
        cup.commit("timer", {"running": True})
        laptop.run(300)
        assert left() == 2600
        assert board()["pairings"] != hidden
