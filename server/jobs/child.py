"""A job process. It takes pickled calls on standard input, and gives each outcome on standard output."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Final

from server.command_error import CommandError
from server.errors import RequestError
from server.jobs.priority import give_way

NICENESS: Final = 5
# Players wait for their options, so these are loaded before the first job. The rest can load when asked for.
_PRELOADED: Final = ("server.jobs.options",)


def main() -> None:
    calls, outcomes = sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing printed is taken for an outcome
    for module in _PRELOADED:
        import_module(module)
    give_way(NICENESS)
    with suppress(EOFError, OSError), outcomes:  # the server has gone
        outcomes.write(b".")
        outcomes.flush()
        while True:
            pickle.dump(_outcome(pickle.load(calls)), outcomes)
            outcomes.flush()


def _outcome(call: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return call(), None
    except (CommandError, RequestError) as error:
        return None, error
    except Exception:
        return None, RuntimeError(f"A job failed.\n{traceback.format_exc()}")


if __name__ == "__main__":
    main()
