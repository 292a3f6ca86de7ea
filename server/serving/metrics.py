"""Prometheus metrics, summed over the workers.

They have a port of their own, as even a count of declarations tells of private and delayed matches.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Final

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, start_http_server, values
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from server.command_error import CommandError

FOLDER_VARIABLE: Final = "PROMETHEUS_MULTIPROC_DIR"
BUCKETS_S: Final = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    """One worker's figures, in the folder that `published_metrics` reads."""

    def __init__(self) -> None:
        # The library chose where to keep values when it was imported, before there was a folder.
        values.ValueClass = values.get_value_class()  # type: ignore[no-untyped-call]
        self._answers = Histogram(
            "flattop_request_seconds",
            "Time until an answer begins.",
            ("method", "route", "status"),
            buckets=BUCKETS_S,
            registry=None,
        )
        self._series = lru_cache(maxsize=None)(self._answers.labels)
        self.streams = Gauge("flattop_streams", "Open streams.", multiprocess_mode="livesum", registry=None)
        Gauge("flattop_workers", "Workers running.", multiprocess_mode="livesum", registry=None).set(1)
        Counter("flattop_worker_starts", "Workers started, and started again.", registry=None).inc()

    def answered(self, method: str, route: str, status: int, seconds: float) -> None:
        self._series(method, route, status).observe(seconds)


@contextmanager
def published_metrics(host: str, port: int) -> Iterator[int]:
    """Serve the figures of this process and of those that it starts. Gives the port."""
    # Windows won't delete the files that this process still has mapped.
    with tempfile.TemporaryDirectory(prefix="flattop-metrics-", ignore_cleanup_errors=True) as folder:
        os.environ[FOLDER_VARIABLE] = folder
        registry = CollectorRegistry()
        MultiProcessCollector(registry, folder)  # type: ignore[no-untyped-call]
        try:
            publisher, _ = start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise CommandError(f"--metrics can't listen on {host} port {port}: {error}") from None
        with publisher:
            try:
                yield publisher.server_port
            finally:
                publisher.shutdown()


def forget_worker(pid: int) -> None:
    """Its counts stay in the totals, but its streams have gone with it."""
    mark_process_dead(pid)  # type: ignore[no-untyped-call]
