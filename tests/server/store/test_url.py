import pytest

from server.command_error import CommandError
from server.store.schema import migrate
from server.store.url import read_url

URL = "postgresql://me:hunter2@127.0.0.1/db"


@pytest.fixture(autouse=True)
def no_files_of_libpqs(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ("require_auth=scram-sha-256", "can't do what require_auth"),
        ("gssencmode=require", "can't do what gssencmode"),
        ("sslcrldir=revoked", "can't do what sslcrldir"),
        ("channel_binding=require&sslmode=disable", "can't have both"),
        ("channel_binding=required", "must be one of disable, prefer, require"),
        ("ssl=true&sslmode=prefer", "doesn't require TLS"),
        ("sslmode=verify-ca", "needs sslrootcert=FILE"),
        ("sslmode=on", "sslmode in FLATTOP_DATABASE_URL must be one of"),
        ("connect_timeout=10s", "must be a whole number"),
    ],
)
def test_what_cannot_be_honoured_is_refused(parameters, cause):
    with pytest.raises(CommandError, match=cause):
        read_url(f"{URL}?{parameters}")


@pytest.mark.parametrize("place", ["db:70968/x", "db:70968,spare:5432/x", "[::1]:70968", "db/x?port=70968"])
def test_a_port_that_would_wrap_round_is_refused(place):
    with pytest.raises(CommandError, match="port in FLATTOP_DATABASE_URL can't be above 65535"):
        read_url(f"postgresql://flattop:secret@{place}")


def test_what_the_release_ignored_still_opens_but_is_warned_of(monkeypatch):
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    monkeypatch.setenv("PGREQUIREAUTH", "scram-sha-256")
    warnings = read_url(f"{URL}?sslrootcert=ca.crt").warnings
    assert [warning.split()[0] for warning in warnings[:2]] == ["PGREQUIREAUTH", "PGCHANNELBINDING"]
    assert "certificate is not checked" in warnings[2]


@pytest.mark.parametrize("name", ["sslaccept", "sslMode", "ssl"])
def test_another_drivers_tls_parameter_is_warned_of_as_a_proxy_may_ignore_it(name):
    [warning] = read_url(f"{URL}?sslmode=require&{name}=strict").warnings
    assert warning.startswith(f"{name} in FLATTOP_DATABASE_URL has no effect")


def test_an_authority_in_the_environment_that_nothing_checks_is_warned_of(monkeypatch):
    monkeypatch.setenv("PGSSLROOTCERT", "system")
    [warning] = read_url(URL).warnings
    assert "certificate is not checked" in warning


def test_an_authority_in_libpqs_own_folder_is_not_widened_to_the_systems(tmp_path):
    assert read_url(f"{URL}?sslmode=verify-full").trusts_system
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql/root.crt").touch()
    assert not read_url(f"{URL}?sslmode=verify-full").trusts_system


def test_a_connection_with_no_tls_cannot_stand_in_for_channel_binding(database_url):
    with pytest.raises(CommandError, match=r"TLS|SSL|certificate"):
        migrate(f"{database_url}{'&' if '?' in database_url else '?'}channel_binding=require")
