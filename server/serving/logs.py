"""The log: a JSON object a line on standard error, or columns on a terminal, with secrets blotted out."""

import logging
import os
import re
import sys
from typing import Final
from urllib.parse import parse_qs, unquote, urlsplit

import structlog
from structlog.typing import EventDict, WrappedLogger

from server.command_error import CommandError
from server.settings import Settings

LEVELS: Final = {"info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}
BLOT: Final = "[secret]"
# Nothing logs a secret on purpose, but a library's error may quote one: in hex, as bytes or in a URL.
_SECRET_SHAPES: Final = (
    r"[0-9a-fA-F]{32,}",
    r"""\bb'(?:[^'\\]|\\.)+'?|\bb"(?:[^"\\]|\\.)+"?""",
    r"(?<=://)\S+(?=@)",
)


def chosen_level() -> int:
    name = os.environ.get("FLATTOP_LOG", "").strip().lower() or "warning"
    if name not in LEVELS:
        raise CommandError(f"FLATTOP_LOG must be one of {', '.join(LEVELS)}")
    return LEVELS[name]


def configure_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(log_formatter(settings, for_a_terminal=sys.stderr.isatty()))
    level = chosen_level()
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("server").setLevel(level)
    logging.captureWarnings(True)


def log_formatter(settings: Settings, *, for_a_terminal: bool = False) -> logging.Formatter:
    known = sorted({settings.organiser_token, *_passwords(settings.database_url)}, key=len, reverse=True)
    secret = re.compile("|".join([*map(re.escape, known), *_SECRET_SHAPES]))

    def blot_out(_logger: WrappedLogger, _method: str, entry: EventDict) -> EventDict:
        return {
            name: secret.sub(BLOT, said) if isinstance(said, str) else said for name, said in entry.items()
        }

    return structlog.stdlib.ProcessorFormatter(
        processors=[
            structlog.stdlib.ExtraAdder(),
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.format_exc_info,
            blot_out,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("iso"),
            lambda _logger, _method, entry: {**entry, "pid": os.getpid()},
            structlog.dev.ConsoleRenderer(colors=False, exception_formatter=structlog.dev.plain_traceback)
            if for_a_terminal
            else structlog.processors.JSONRenderer(),
        ]
    )


def _passwords(database_url: str) -> set[str]:
    parts = urlsplit(database_url)
    written = [parts.password, os.environ.get("PGPASSWORD"), *parse_qs(parts.query).get("password", ())]
    return {form for password in written if password for form in (password, unquote(password))}
