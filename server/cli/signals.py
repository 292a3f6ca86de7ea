"""Has a command clear up after `kill`, Ctrl-Break or a closed terminal, as it does after Ctrl-C."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Final

_ENDINGS: Final = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def ending_as_interrupt() -> Iterator[None]:
    """A signal that is ignored, as under `nohup`, stays ignored."""
    interrupted = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal interrupted
        # `timeout` and shells send it twice, and the second would cut the clearing up short.
        if not interrupted:
            interrupted = True
            # An event loop has its own way to stop, and may not survive an exception from nowhere.
            on_ctrl_c = signal.getsignal(signal.SIGINT)
            (on_ctrl_c if callable(on_ctrl_c) else signal.default_int_handler)(signal.SIGINT, frame)

    may_handle = threading.current_thread() is threading.main_thread()
    fatal = [each for each in _ENDINGS if may_handle and signal.getsignal(each) is signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)
