import stat

import pytest

from server.command_error import CommandError
from server.settings import organiser_token, signing_key


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch):
    monkeypatch.delenv("FLATTOP_ORGANISER_TOKEN", raising=False)
    monkeypatch.delenv("FLATTOP_SIGNING_KEY", raising=False)


@pytest.mark.parametrize("secret", [organiser_token, signing_key])
def test_a_secret_is_made_once_and_kept_from_other_users(tmp_path, secret):
    assert secret(tmp_path / "one") == secret(tmp_path / "one") != secret(tmp_path / "two")
    [file] = (tmp_path / "one").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_secrets_from_the_environment_are_not_written_down(tmp_path, monkeypatch):
    monkeypatch.setenv("FLATTOP_ORGANISER_TOKEN", "chosen")
    monkeypatch.setenv("FLATTOP_SIGNING_KEY", "ab" * 32)
    assert (organiser_token(tmp_path), signing_key(tmp_path)) == ("chosen", b"\xab" * 32)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("secret", "name"), [(organiser_token, "organiser-token"), (signing_key, "signing-key")]
)
def test_an_emptied_secret_is_refused_rather_than_used_or_replaced(tmp_path, secret, name):
    (tmp_path / name).write_text("\n")
    with pytest.raises(CommandError, match=f"{name} must hold"):
        secret(tmp_path)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="file can't be the data folder"):
        organiser_token(tmp_path / "file")
