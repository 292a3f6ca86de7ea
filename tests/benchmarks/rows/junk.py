"""The memory that `flattop verify` takes for 60 MB of junk, and for a sound record as it grows."""

import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from domain.audit.commits import commits_of
from tests.benchmarks.rig.figures import Figure
from tests.benchmarks.rig.matches import bot_match

JUNK_BYTES = 60_000_000
FEW, MANY = 5000, 25_000
# A child's peak counts what its parent held, so a small process stands between.
_PEAK = """
import resource, subprocess, sys
print(subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_mb(path, status, said=""):
    command = [sys.executable, "-c", _PEAK, sys.executable, "-m", "server", "verify", path]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    returned, kilobytes = map(int, done.stdout.split())
    assert (returned, said in done.stderr) == (status, True), done.stderr
    return kilobytes * 1024 / 1e6


def sound(path, events):
    path.write_bytes(b"".join(recorded.line + b"\n" for recorded in events))
    return peak_mb(path, 0)


def junk(path):
    """The peak for each kind."""
    lines = b"{}\n" * (JUNK_BYTES // 3)
    for content in (lines, b'{"data":[' + b"{}," * (JUNK_BYTES // 3) + b"{}]}"):
        path.write_bytes(content)
        yield peak_mb(path, 2, "line 1")
    with ZipFile(path, "w") as archive:
        archive.writestr("match.jsonl", lines)
    yield peak_mb(path, 2, "line 1")


async def measure(postgres):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "record"
        bare = sound(path, next(iter(commits_of(bot_match()))))
        worst = max(junk(path)) - bare
        few, many = (sound(path, bot_match(events=events)) - bare for events in (FEW, MANY))
    return [
        Figure(
            "memory to refuse 60 MB of `{}`, at worst", "MB", worst, "the file", JUNK_BYTES / 1e6, at_most=6
        ),
        Figure(f"memory to verify {MANY:,} events", "MB", many, f"{FEW:,} events", few, at_most=6.5),
    ]
