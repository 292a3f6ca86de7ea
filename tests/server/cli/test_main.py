import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import patch

import pytest

from server.cli.main import main


def test_help_lists_each_command_with_what_it_does(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--help"])
    assert "Run the server" in capsys.readouterr().out


def test_ctrl_c_while_a_command_is_still_loading_gives_no_traceback():
    with patch("importlib.import_module", side_effect=KeyboardInterrupt):
        assert main(["publish"]) == 130


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"flattop {project['version']}\n"


@pytest.mark.parametrize("words", ["", "sevre", "serve --port 70000", "serve --workers 0", "replay a --js"])
def test_a_mistyped_command_is_told_the_usage(capsys, words):
    with pytest.raises(SystemExit, match="2"):
        main(words.split())
    assert "usage: flattop" in capsys.readouterr().err


def test_an_offline_command_does_not_load_the_web_stack():
    command = [sys.executable, "-X", "importtime", "-m", "server", "simulate", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "domain.record" in imported
    assert not [package for package in ("litestar", "asyncpg", "sqlalchemy") if package in imported]
