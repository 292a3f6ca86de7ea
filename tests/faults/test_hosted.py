"""The databases that people rent, by their real programs."""

import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from server.cli.main import main
from server.store.connector import Connector
from server.store.schema import migrate
from tests.support.cable import Cable
from tests.support.client import ORGANISER_TOKEN, body_of
from tests.support.hosting import (
    PASSWORD,
    certify,
    hosted_postgres,
    needs_hosting,
    pgbouncer_before,
    standby_of,
)
from tests.support.postgres import query
from tests.support.servers import SIGNING_KEY, server_process, threaded_server
from tests.support.sheets import ADVANCE, DUEL
from tests.support.tournaments import RemoteTournament
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, needs_hosting]

JAPANESE = DUEL | {"title": "決勝戦 ☃"}


@pytest.fixture(scope="module")
def host():
    with hosted_postgres() as running:
        for user in ('"postgres.abcdef"', '"owner@server"', "certified"):
            query(running.url, f"CREATE ROLE {user} LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
        yield running


@pytest.fixture(scope="module")
def name(host):
    """Of a database that is migrated."""
    database = host.new_database()
    migrate(host.url_of(database))
    return database


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command on a database, and gives its exit status and the lines of its standard error."""
    monkeypatch.setenv("FLATTOP_SIGNING_KEY", SIGNING_KEY.hex())
    monkeypatch.setenv("FLATTOP_DATA", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))

    def command(url, *words):
        monkeypatch.setenv("FLATTOP_DATABASE_URL", url)
        capsys.readouterr()
        status = main([str(word) for word in words or ["rebuild"]])
        said = capsys.readouterr().err
        assert PASSWORD not in said
        return status, said.splitlines()

    return command


@pytest.fixture
def public_ca(host, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(host.ca))


def refusal(outcome):
    status, [line] = outcome
    assert status == 1
    return line


def warning(outcome):
    status, [line] = outcome
    assert (status, line[:18]) == (0, "flattop: warning: ")
    return line


@pytest.mark.parametrize(
    ("user", "parameters"),
    [
        pytest.param("owner", "", id="Heroku, Render and Railway"),
        pytest.param("owner", "sslmode=require", id="DigitalOcean and Aiven"),
        pytest.param("owner", "sslmode=verify-full&sslrootcert={ca}", id="RDS"),
        pytest.param("owner@server", "sslmode=require", id="Azure"),
        pytest.param("owner", "sslmode=verify-full&sslrootcert=system", id="PlanetScale"),
        pytest.param("owner", "sslmode=require&connect_timeout=15&pool_timeout=15", id="Neon for Prisma"),
        pytest.param("postgres.abcdef", "sslmode=require&supa=base-pooler.x", id="Supabase by Vercel"),
        pytest.param("postgres.abcdef", "pgbouncer=true&connection_limit=1", id="Supabase for Prisma"),
        ("owner", "sslmode=verify-full"),
        ("owner", "sslmode=verify_ca&sslrootcert={ca}"),
        ("owner", "ssl=true&channel_binding=prefer&gssencmode=disable&target_session_attrs=read-write"),
        ("owner", "keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5"),
        ("owner", "application_name=a%20b&options=-c%20lock_timeout%3D9s&search_path=public"),
        ("certified", "sslrootcert=system&sslcert={folder}/certified.crt&sslkey={folder}/certified.key"),
    ],
)
def test_the_urls_that_providers_hand_out_work(host, name, run, public_ca, user, parameters):
    url = host.url_of(name, parameters.format(ca=host.ca, folder=host.folder), user=user)
    assert run(url.replace("postgresql:", "postgres:")) == (0, [])


@pytest.mark.parametrize("pasted", ['"{}"', "psql '{}'\n"])
def test_a_url_may_be_pasted_with_its_quotes(host, name, run, pasted):
    assert run(pasted.format(host.url_of(name, "sslmode=require"))) == (0, [])


async def test_a_clients_encoding_cannot_spoil_a_name(host):
    connection = await Connector(f"{host.url}?client_encoding=LATIN1").connect()
    assert await connection.fetchval("SELECT $1::text", "葵") == "葵"
    await connection.close()


def test_neons_channel_binding_is_met_by_checking_the_certificate_and_says_so(host, name, run, monkeypatch):
    neon = "sslmode=require&channel_binding=require"
    status, [_, line] = run(host.url_of(name, neon))
    assert (status, "certificate is not trusted" in line) == (1, True)
    assert "checks the database's certificate" in warning(
        run(host.url_of(name, f"{neon}&sslrootcert={host.ca}"))
    )
    monkeypatch.setenv("SSL_CERT_FILE", str(host.ca))
    assert "no channel binding" in warning(run(host.url_of(name, neon)))
    status, [_, line] = run(host.url_of(name, neon, host="127.0.0.1"))
    assert (status, "certificate is for another host" in line) == (1, True)


@pytest.mark.parametrize(
    ("parameters", "changes", "cause"),
    [
        ("sslmode=verify-full&sslrootcert={other}.crt", {}, "certificate is not trusted"),
        ("sslmode=verify-full&sslrootcert={ca}", {"host": "127.0.0.1"}, "certificate is for another host"),
        ("sslrootcert=system", {"host": "127.0.0.1"}, "certificate is for another host"),
        ("sslmode=require&sslrootcert=system", {"host": "127.0.0.1"}, "certificate is for another host"),
        ("sslrootcert=system&sslcrl={ca}", {}, "unable to get certificate CRL"),
        ("sslrootcert=system&ssl_min_protocol_version=TLSv9", {}, "No such TLS version"),
        ("sslmode=verify-full&sslrootcert={other}.gone", {}, "that sslrootcert names can't be read"),
        ("sslmode=verify-full&sslrootcert={other}.key", {}, "TLS could not be set up"),
        ("sslmode=disable", {}, "no encryption"),
        ("target_session_attrs=standby", {}, "is standby, as target_session_attrs asks"),
        ("colour=red", {}, 'unrecognized configuration parameter "colour"'),
        ("", {"password": f"{PASSWORD}%41"}, "write that as %25"),
        ("", {"password": f"{PASSWORD}@wrong"}, "password authentication failed"),
        ("", {"password": ""}, "password"),
    ],
)
def test_a_connection_that_fails_names_its_cause(
    host, name, run, public_ca, tmp_path, parameters, changes, cause
):
    certify(tmp_path, "other")
    url = host.url_of(name, parameters.format(ca=host.ca, other=tmp_path / "other"), **changes)
    assert cause in refusal(run(url))


def test_every_command_gives_the_same_line(host, name, run, tmp_path):
    backup = tmp_path / "backup.zip"
    assert run(host.url_of(name), "backup", "--out", backup)[0] == 0
    commands = [
        ["serve", "--port", 0],
        ["backup", "--out", tmp_path / "another.zip"],
        ["restore", backup],
        ["export"],
        ["resume"],
    ]
    untrusted = host.url_of(name, "sslrootcert=system")
    [line] = {refusal(run(untrusted, *command)) for command in commands}
    assert "certificate is not trusted" in line


def test_a_host_that_never_answers_is_given_connect_timeout(run):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"postgresql://me:{PASSWORD}@127.0.0.1:{mute.getsockname()[1]}/x?connect_timeout=1"
        assert "did not answer in 1 s" in refusal(run(url))


async def test_keepalives_reach_the_socket(host):
    connection = await Connector(f"{host.url}?keepalives_idle=31&keepalives_count=4").connect()
    tcp = connection._transport.get_extra_info("socket")
    assert tcp.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE) == 31
    assert tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 4
    await connection.close()


def test_a_database_180_ms_away_is_not_taken_for_a_hung_one(host, name, tmp_path):
    cable = Cable(delay_s=0.09)
    cable.plug_into(host)
    url = host.url_of(name, "sslmode=require").replace(f":{host.port}/", f":{urlsplit(cable.url).port}/")
    try:
        with server_process(tmp_path, database_url=url) as server, ThreadPoolExecutor(6) as players:
            assert all(players.map(lambda _: server.create(DUEL).declare(ADVANCE), range(6)))
            assert server.stop() == 0
            assert "not answering" not in "".join(server.printed)
    finally:
        cable.close()


@pytest.mark.parametrize("mode", ["transaction", "session"])
def test_two_servers_play_and_back_up_through_pgbouncer(host, run, tmp_path, mode):
    with pgbouncer_before(host, mode) as pooler:
        url, restored = (pooler.url_of(host.new_database(), "sslmode=require") for _ in range(2))
        assert run(url) == (0, [])
        with server_process(tmp_path, database_url=url) as one, threaded_server(url) as other:

            def play(_):
                match = one.create(JAPANESE)
                with match.through(other).stream(after=match.state()["seq"]) as events:
                    assert match.declare(ADVANCE, key="k")["events"][0] == next(events)

            with ThreadPoolExecutor(4) as players:
                list(players.map(play, range(8)))
            RemoteTournament(one).commit("teams", {"id": "aoi", "name": "葵"})
            assert len(body_of(other.get("/matches", q="決勝"), 200)["matches"]) == 8
            assert one.http.get("/health").status_code == 200
        assert run(url, "backup", "--out", tmp_path / "backup.zip")[0] == 0
        assert run(restored, "restore", tmp_path / "backup.zip") == (0, [])
        assert query(restored, "SELECT count(*) FROM matches")[0][0] == 8


def test_a_pooler_in_statement_mode_is_refused(host, name, run):
    with pgbouncer_before(host, "statement") as pooler:
        assert "statement pooling mode" in refusal(run(pooler.url_of(name)))


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1", "EUC_JP"])
def test_a_new_database_that_is_not_utf8_is_refused_and_left_empty(host, run, encoding):
    url = host.url_of(host.new_database(encoding))
    assert f"encoding is {encoding}" in refusal(run(url))
    assert query(url, "SELECT FROM pg_tables WHERE schemaname = 'public'") == []


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1", "EUC_JP"])
def test_one_that_holds_matches_opens_with_a_warning_and_can_be_moved(
    host, run, tmp_path, monkeypatch, encoding
):
    async def as_the_release_did(_):
        return []

    url, utf8 = host.url_of(host.new_database(encoding)), host.url_of(host.new_database())
    with monkeypatch.context() as patch:
        patch.setattr("server.store.schema.check_fitness", as_the_release_did)
        migrate(url)
    with threaded_server(url) as server:
        match = server.create(DUEL)
        assert f"encoding is {encoding}" in warning(run(url))
        match.dispute(match.declare(ADVANCE)["events"][0]["seq"], by="ren")
        assert len(body_of(server.get("/disputes", ORGANISER_TOKEN), 200)["disputes"]) == 1
        server.create(JAPANESE)
        assert names_found(server) == (1, 0, "葵")
        events = match.events()
    assert run(url, "backup", "--out", tmp_path / "backup.zip")[0] == 0
    assert run(utf8, "restore", tmp_path / "backup.zip") == (0, [])
    with threaded_server(utf8) as server:
        assert match.through(server).events()[: len(events)] == events
        assert names_found(server) == (1, 0, "葵")


def names_found(server):
    """How many matches a word of the title finds, how many its code does, and a player's name."""
    found = [len(body_of(server.get("/matches", q=word), 200)["matches"]) for word in ("決勝", "6c7a")]
    return *found, body_of(server.get("/player", name="葵"), 200)["name"]


def test_a_standby_is_refused_or_only_read_until_it_is_promoted(host, run, tmp_path):
    empty, used = host.new_database(), host.new_database()
    migrate(host.url_of(used))
    with threaded_server(host.url_of(used)) as server:
        match = server.create(DUEL)
    with standby_of(host) as standby:
        url = standby.url_of(used)
        assert "is a standby" in refusal(run(standby.url_of(empty)))
        assert "is read-write, as" in refusal(run(f"{url}?target_session_attrs=read-write"))
        both = url.replace(f":{standby.port}/", f":{standby.port},localhost:{host.port}/")
        assert run(f"{both}?target_session_attrs=read-write") == (0, [])
        assert run(url, "backup", "--out", tmp_path / "backup.zip")[0] == 0
        with server_process(tmp_path, database_url=url) as server:
            assert "warning: the database is a standby" in server.printed[0]
            match = match.through(server)
            assert match.state()["turn"] == 1
            assert "read-only" in body_of(match.post("declarations", ADVANCE), 503)["detail"]
            query(url, "SELECT pg_promote()")
            eventually(lambda: match.post("declarations", ADVANCE, key="k").status_code == 201)


def test_a_read_only_database_is_refused_if_it_must_be_migrated(host, run):
    name = host.new_database()
    migrate(url := host.url_of(name))
    query(url, "INSERT INTO saved_setups VALUES ('duel', 'Duel', '')")
    query(url, "UPDATE alembic_version SET version_num = '004'")
    query(host.url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    assert "must migrate the database, but the database is read-only" in refusal(run(url))
