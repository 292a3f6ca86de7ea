"""The last reading of the machine's clock, which workers share and the next run starts from."""

from typing import NamedTuple

from server.store.database import Queries


class Absence(NamedTuple):
    """The server was asleep or stopped for `length_ms`, when the reading's `served_ms` was this."""

    served_ms: int
    length_ms: int


class Reading(NamedTuple):
    """The machine's clock reads `wall_ms`, and these are the totals of all that it has ever been seen to do.

    It has `jumped_ms`, forward less back. The server was `away_ms`, and the latest of those
    `absences` are listed, in order.
    """

    wall_ms: int
    jumped_ms: int = 0
    away_ms: int = 0
    absences: tuple[Absence, ...] = ()

    @property
    def unjumped_ms(self) -> int:
        return self.wall_ms - self.jumped_ms

    @property
    def served_ms(self) -> int:
        """A time that goes on only while the server runs, and never jumps."""
        return self.unjumped_ms - self.away_ms


async def read(db: Queries) -> Reading | None:
    rows = await db.fetch("SELECT wall_ms, jumped_ms, away_ms, absences FROM clock")
    if not rows:
        return None
    wall_ms, jumped_ms, away_ms, absences = rows[0]
    return Reading(wall_ms, jumped_ms, away_ms, tuple(map(Absence._make, absences)))


async def keep(db: Queries, reading: Reading) -> None:
    await db.fetch(
        """INSERT INTO clock VALUES (true, $1, $2, $3, $4) ON CONFLICT (is_the_row)
           DO UPDATE SET wall_ms = $1, jumped_ms = $2, away_ms = $3, absences = $4""",
        *(reading.wall_ms, reading.jumped_ms, reading.away_ms),
        [list(absence) for absence in reading.absences],
    )
