"""Results that are handed in rather than recorded, and how two teams' reports become one."""

from msgspec import Struct
from msgspec.structs import replace

from domain.model.vocabulary import Count, Side, Written


class BySide(Written, frozen=True):
    red: Count
    """Red's number."""
    blue: Count
    """Blue's number."""

    def of(self, side: Side) -> int:
        return self.red if side is Side.RED else self.blue


class Slip(Written, frozen=True, omit_defaults=False):
    """A result that is handed in."""

    winner: Side | None
    """The side that won. Null is a draw or, with `forfeit`, a loss for both."""
    forfeit: bool = False
    """Whether the match was forfeited."""
    kills: BySide = BySide(0, 0)
    """The kills that each side made."""
    carrier_hp: BySide | None = None
    """The HP that each side's own carrier had left. By default, neither was damaged."""


class Report(Struct, frozen=True):
    """What a team says the result is. With no `slip`, it says that there is none."""

    team: str
    slip: Slip | None
    reason: str | None


class Slips(Struct, frozen=True):
    """One pairing's. The one that `stands` was entered by a `referee`, or else agreed by both teams.

    Only a referee can change it. `reports` are each team's latest, while they differ from it.
    `reporters` has a team for each one sent.
    """

    stands: Slip | None = None
    referee: str | None = None
    reports: tuple[Report, ...] = ()
    reporters: tuple[str, ...] = ()

    @property
    def is_disputed(self) -> bool:
        return len(self.reports) + (self.stands is not None) > 1

    def ruled(self, referee: str, slip: Slip | None) -> "Slips":
        return Slips(slip, referee if slip else None, reporters=self.reporters)

    def reported(self, report: Report) -> "Slips":
        reports = (*(other for other in self.reports if other.team != report.team), report)
        is_agreed = len(reports) == len(Side) and reports[0].slip == report.slip
        stands = report.slip if is_agreed and self.stands is None else self.stands
        return replace(
            self,
            stands=stands,
            reports=reports if any(each.slip != stands for each in reports) else (),
            reporters=(*self.reporters, report.team),
        )
