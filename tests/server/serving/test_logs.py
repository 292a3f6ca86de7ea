import json
import logging

import pytest

from server.command_error import CommandError
from server.serving.logs import chosen_level, log_formatter
from server.settings import Settings

SETTINGS = Settings("postgresql://me:hunter%402@db/flattop", "open-sesame", bytes(range(32)))
SEED = bytes(range(100, 132))


def logged(text, **options):
    try:
        raise ValueError(f"invalid input: {text} was given")
    except ValueError as error:
        record = logging.LogRecord(
            "server", logging.ERROR, "", 0, "Saw %s here", (text,), (ValueError, error, None)
        )
    record.cause = f"{text} again"
    return log_formatter(SETTINGS, **options).format(record)


def test_an_entry_is_one_line_of_json_whatever_it_quotes():
    [line] = logged('two\n"lines"').splitlines()
    entry = json.loads(line)
    assert (entry["level"], entry["event"]) == ("error", 'Saw two\n"lines" here')
    assert entry.keys() == {"level", "event", "cause", "exception", "timestamp", "pid"}


@pytest.mark.parametrize("for_a_terminal", [False, True])
@pytest.mark.parametrize(
    ("text", "telltale"),
    [
        ("open-sesame", "sesame"),
        ("hunter@2", "hunter"),
        (SETTINGS.database_url, "hunter"),
        ("postgresql://other:swordfish@db/x", "swordfish"),
        (f"Bearer {'5a' * 20}", "5a5a"),
        (f"Failing row contains (\\x{SEED.hex()})", SEED.hex()[:8]),
        (repr(SEED), "defgh"),
    ],
)
def test_a_secret_that_an_error_quotes_is_blotted_out(text, telltale, for_a_terminal):
    line = logged(text, for_a_terminal=for_a_terminal)
    assert (telltale in line, line.count("[secret]")) == (False, 3)


def test_an_unknown_level_is_told_the_known_ones(monkeypatch):
    monkeypatch.setenv("FLATTOP_LOG", "loud")
    with pytest.raises(CommandError, match="info, warning, error"):
        chosen_level()
