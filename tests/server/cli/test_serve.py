import signal
import socket
import subprocess

import psutil
import pytest

from tests.support.servers import serve_command, serve_environment, server_process
from tests.support.sheets import (
    SHEETS,
    SHOOT,
    duel_on_server_dice,
    final_state,
    part_of,
    sheet,
)
from tests.support.waiting import has_ended

pytestmark = pytest.mark.slow


def error_of(data, *options, database_url=None):
    ended = subprocess.run(
        serve_command(data, *options), env=serve_environment(database_url), capture_output=True, text=True
    )
    [line] = ended.stderr.splitlines()
    assert (ended.returncode, ended.stdout) == (1, "")
    return line


def test_the_example_sheets_end_as_they_should_before_and_after_the_server_is_killed(tmp_path):
    with server_process(tmp_path) as server:
        matches = {name: server.create(sheet(name)["setup"]) for name in SHEETS}
        for name, match in matches.items():
            for declaration in sheet(name)["declarations"]:
                match.declare(declaration)
            assert part_of(match.state(), final_state(name)) == final_state(name)
        states = [match.state() for match in matches.values()]
        duel = duel_on_server_dice(server)
        shot = duel.declare(SHOOT, by="aoi", key="k")
        assert "another Flattop is using" in error_of(tmp_path)
        server.stop(signal.SIGKILL)
    with server_process(tmp_path) as server:
        assert [match.through(server).state() for match in matches.values()] == states
        assert duel.through(server).declare(SHOOT, by="aoi", key="k") == shot
        started = psutil.Process(server.process.pid).children(recursive=True)
        with duel.through(server).stream() as events:
            assert server.stop() == 0
            assert list(events)[-1] == shot["events"][-1]
        assert all(map(has_ended, started))
        assert len(server.printed) == 2, server.printed


def test_a_venue_prints_where_the_room_can_reach_it_and_still_answers_on_loopback(tmp_path, database_url):
    with server_process(tmp_path, "--venue", database_url=database_url) as server:
        port = server.url.rpartition(":")[2]
        server.wait_for(rf"On this network, open http://(?!127\.)[\d.]+:{port}|on no local network")
        assert (server.url, server.http.get("/health").status_code) == (f"http://127.0.0.1:{port}", 200)


def test_a_taken_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is taken" in error_of(tmp_path, "--port", str(port))


def test_an_unreachable_database_gets_one_clear_line_without_the_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        line = error_of(tmp_path, database_url=f"postgresql://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/x")
    assert "the database can't be reached" in line
    assert "hunter2" not in line
