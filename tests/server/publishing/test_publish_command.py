"""`flattop publish` itself, beside `flattop serve`, over a connection that really drops."""

import signal
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from server.cli.commands import publish
from server.cli.main import main
from server.publishing.link import Link, Outage
from server.publishing.updates import Copies
from tests.support.cable import Cable
from tests.support.client import ORGANISER_TOKEN, PATIENCE_S
from tests.support.commands import flattop
from tests.support.publishing import venue_token
from tests.support.servers import serve_environment, server_process
from tests.support.tournaments import RemoteTournament
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

VENUES_KEY = {"FLATTOP_SIGNING_KEY": "7a" * 32}


@pytest.fixture
def cable(public):
    with closing(Cable()) as relay:
        relay.plug_into(public)
        yield relay


@pytest.fixture
def start_publishing(public, cable, tmp_path):
    """Gives the process, and a function that waits until it has printed something so many times."""
    log, processes = tmp_path / "log", []

    def start(data):
        command = [sys.executable, "-m", "server", "publish", "--server", cable.url, "--data", data]
        variables = serve_environment() | VENUES_KEY | {"FLATTOP_TOKEN": venue_token(public)}
        with log.open("w") as output:
            processes.append(subprocess.Popen(command, env=variables, stdout=output, stderr=output))
        return processes[0], lambda text, times=1: eventually(lambda: log.read_text().count(text) >= times)

    yield start
    for process in processes:
        process.kill()
        process.wait()
    assert "Traceback" not in log.read_text()


def test_a_live_tournament_is_published_through_a_cut_connection_and_verifies_with_the_venues_key(
    public, cable, start_publishing, tmp_path
):
    def await_copy():
        eventually(lambda: public.get(f"{cup.path}/standings").json() == cup.read("standings"))

    data = tmp_path / "data"
    with server_process(data, **VENUES_KEY) as venue:
        key = venue.get("/key").json()["key"]
        cup = RemoteTournament(venue, "abcd", rounds=2)
        one, other = cup.pair()
        withdrawn = RemoteTournament(venue, "ab")
        cable.pull_out()
        process, await_said = start_publishing(data)
        await_said("could not be reached")
        cable.plug_into(public)
        await_said("Up to date. Matches published: 2. Tournaments: 2.")
        with one.through(public).stream() as following:
            one.win(one.red)
            assert any(event["type"] == "match_ended" for event in following)

        outages = (tmp_path / "log").read_text().count("keeps trying")
        cable.pull_out()
        other.win(other.blue)
        withdrawn.set_private(True)
        second_round = cup.pair()
        await_said("keeps trying", outages + 1)
        assert other.through(public).state()["result"] is None
        cable.plug_into(public)
        await_said("Up to date", 2)
        await_copy()
        assert public.get(withdrawn.path).status_code == 404
        assert venue.stop() == 0

    await_said("Waiting for this machine's database")
    with server_process(data, **VENUES_KEY) as venue:
        cup.client = venue
        for fixture in second_round:
            fixture.client = venue
            fixture.win(fixture.red)
        await_copy()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE_S) == 130

    assert b"match_created" not in cable.asked, "lines travel compressed"
    assert key != public.get("/key").json()["key"]
    (tmp_path / "cup.zip").write_bytes(public.get(f"{cup.path}/export").content)
    verdict = flattop("verify", tmp_path / "cup.zip", "--key", key)
    assert all(each.id in verdict for each in (cup, one, other, *second_round))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (httpx.Response(502, html="<h1>Bad Gateway</h1>"), "is down"),
        (httpx.Response(200, html="<h1>Sign in to the wifi</h1>"), "check the address"),
        (httpx.Response(401, html="<h1>Sign in to the wifi</h1>"), "check the address"),
        (httpx.Response(404, json={"detail": "Not Found"}), "check the address"),
    ],
)
async def test_an_answer_from_something_else_is_an_outage_that_names_its_cause(answer, cause):
    async with httpx.AsyncClient(transport=httpx.MockTransport(lambda _: answer)) as http:
        with pytest.raises(Outage, match=cause):
            await Link(http, "http://public.test").copies(Copies([]))


def test_a_wrong_token_gets_one_line(public, database_url, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FLATTOP_DATABASE_URL", database_url)
    monkeypatch.setenv("FLATTOP_SIGNING_KEY", "7a" * 32)
    monkeypatch.setattr(publish, "NICENESS", 0)
    for token, cause in (("", "put the token"), ("wrong", "refuses the"), (ORGANISER_TOKEN, "refuses the")):
        monkeypatch.setenv("FLATTOP_TOKEN", token)
        assert main(["publish", "--server", public.url, "--data", str(tmp_path)]) == 1
        [line] = capsys.readouterr().err.splitlines()
        assert cause in line
