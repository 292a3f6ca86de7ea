"""Many bot matches of one set-up, played on every core."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from itertools import cycle, islice
from multiprocessing.connection import wait
from typing import Final, cast

from domain.model.setup.sheet import Setup
from server.bots.simulation import BotMatch, bot_match
from server.command_error import CommandError
from server.interrupts import children_ignoring_ctrl_c

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

_MOST_PROCESSES: Final = 61  # as many as Windows can wait for


def bot_matches(setup: Setup, seeds: range) -> Generator[BotMatch, None, None]:
    """In the order of their seeds, however many cores there are. Closing it ends its processes.

    Each process has a pipe of its own. A pool shares one, and waits for ever on a record that is half sent.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, len(seeds), _MOST_PROCESSES)
    shares = [seeds[first::count] for first in range(count)]
    with ExitStack() as processes:
        due = {_start(processes, setup, share): len(share) for share in shares}
        yield from _in_turn(due)


def _start(processes: ExitStack, setup: Setup, seeds: range) -> Connection:
    context = multiprocessing.get_context("spawn")  # the one start method that every system has
    receiver, sender = context.Pipe(duplex=False)
    processes.enter_context(receiver)
    process = context.Process(target=_play, args=(setup, seeds, sender), daemon=True)
    with children_ignoring_ctrl_c(), sender:
        process.start()
        processes.callback(process.join)
        processes.callback(process.kill)
    return receiver


def _in_turn(due: dict[Connection, int]) -> Iterator[BotMatch]:
    """So many matches are `due` from each pipe. Those that come early are kept, so that no process waits."""
    early = {pipe: deque[BotMatch | CommandError]() for pipe in due}
    for pipe in islice(cycle(early), sum(due.values())):
        while not early[pipe]:
            for ready in cast(list[Connection], wait([each for each in due if due[each]])):
                early[ready].append(sent := _receive(ready))
                due[ready] = 0 if isinstance(sent, CommandError) else due[ready] - 1
        if isinstance(match := early[pipe].popleft(), CommandError):
            raise match
        yield match


def _receive(pipe: Connection) -> BotMatch | CommandError:
    try:
        return cast(BotMatch | CommandError, pipe.recv())
    except (EOFError, OSError) as error:
        raise CommandError("a process that was playing was ended, perhaps for lack of memory") from error


def _play(setup: Setup, seeds: range, pipe: Connection) -> None:
    """Ctrl-C is the parent's to act on. If the parent is killed, this ends with the match in progress."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):
        try:
            for seed in seeds:
                pipe.send(bot_match(setup, seed))
        except CommandError as error:
            pipe.send(error)
