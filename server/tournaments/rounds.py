"""A tournament's rounds as they are shown: those that stand, those taken back, and the one to come."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto

from msgspec import Struct

from domain.model.state import Match
from domain.tournament.commands import Meeting, PairRound
from domain.tournament.keys import KeyChange, key_changes
from domain.tournament.outcomes import Outcomes, has_play, outcomes_of
from domain.tournament.pairing import next_round
from domain.tournament.slips import BySide, Report, Slip
from domain.tournament.state import Fixture, Round, Tournament
from domain.tournament.systems.base import Concern
from server.tournaments.visibility import TournamentView


class Progress(StrEnum):
    HIDDEN = auto()
    PLAYING = auto()
    PROVISIONAL = auto()
    FINAL = auto()


class ShownPairing(Struct, frozen=True, kw_only=True):
    """`winner` is a team. A result with none is a draw, or with `forfeit`, a loss for both.

    A `reported` result is from a slip, which a `referee` entered or both teams agreed. It `differs` if
    the match has since ended otherwise. `reports` are the teams' own, until they are agreed or settled.
    """

    table: int
    red: str
    blue: str
    match: str | None
    status: Progress
    winner: str | None = None
    forfeit: bool = False
    score: Slip | None
    reported: bool
    referee: str | None
    reports: tuple[Report, ...]
    has_play: bool
    differs: bool


class ShownRound(Struct, frozen=True, omit_defaults=True):
    number: int
    pairings: list[ShownPairing]
    byes: tuple[str, ...]
    absent: list[str]
    knockout: bool
    by_hand: bool
    key_changes: list[KeyChange] = []


class UnpairedRound(Struct, frozen=True):
    round: ShownRound
    reason: str


class Pairings(Struct, frozen=True):
    """The `unpaired` rounds were taken back, and count for nothing."""

    rounds: list[ShownRound]
    unpaired: list[UnpairedRound]


class RoundPreview(Struct, frozen=True):
    """What pairing would do while the tournament is at `seq`. Only a Swiss round's teams can be swapped."""

    seq: int
    round: int
    pairings: list[Meeting]
    byes: tuple[str, ...]
    absent: list[str]
    knockout: bool
    can_swap: bool
    warnings: list[Concern]


def pairings_for(view: TournamentView) -> Pairings:
    tournament, outcomes = view.tournament, outcomes_of(view.matches.values())
    changes = list(key_changes(tournament, view.matches, view.keys))
    return Pairings(
        [_round(paired, view, outcomes, changes) for paired in tournament.rounds],
        [UnpairedRound(_round(each.round, view, outcomes), each.reason) for each in tournament.unpairings],
    )


def preview_of(tournament: Tournament, command: PairRound, matches: Mapping[str, Match]) -> RoundPreview:
    coming, present = next_round(tournament, command, matches), tournament.present
    return RoundPreview(
        seq=tournament.seq,
        round=len(tournament.rounds) + 1,
        pairings=[Meeting(*pair) for pair in coming.plan.pairs],
        byes=coming.plan.byes,
        absent=[team for team in tournament.active if team not in present],
        knockout=bool(coming.plan.bracket),
        can_swap=not coming.system.is_scheduled,
        warnings=coming.concerns(matches),
    )


def is_hidden(pairing: Fixture, view: TournamentView) -> bool:
    """A slip is the tournament's own, and so is shown even where the match is not."""
    return pairing.counted_match is not None and pairing.match not in view.matches


def _round(
    paired: Round, view: TournamentView, outcomes: Outcomes, changes: Iterable[KeyChange] = ()
) -> ShownRound:
    matches = {pairing.match for pairing in paired.pairings}
    return ShownRound(
        number=paired.number,
        pairings=[_pairing(pairing, view, outcomes) for pairing in paired.pairings],
        byes=paired.byes,
        absent=[team for team in paired.absent if team in view.tournament.teams],
        knockout=bool(paired.bracket),
        by_hand=paired.by_hand,
        key_changes=[change for change in changes if change.match in matches],
    )


def _pairing(pairing: Fixture, view: TournamentView, outcomes: Outcomes) -> ShownPairing:
    slips, score = pairing.slips, view.tournament.score(pairing, outcomes)
    match = view.matches.get(pairing.match or "")
    recorded = _as_a_slip(match) if match else None
    if score:
        status = Progress.PROVISIONAL if score.provisional else Progress.FINAL
    else:
        status = Progress.HIDDEN if is_hidden(pairing, view) else Progress.PLAYING
    return ShownPairing(
        table=pairing.table,
        red=pairing.red,
        blue=pairing.blue,
        match=match.id if match else None,
        status=status,
        winner=pairing.team(score.winner) if score and score.winner else None,
        forfeit=bool(score and score.forfeit),
        score=slips.stands or recorded,
        reported=slips.stands is not None,
        referee=slips.referee,
        reports=slips.reports if slips.stands or not recorded else (),
        has_play=bool(match and has_play(match)),
        differs=bool(slips.stands and recorded and recorded.winner is not slips.stands.winner),
    )


def _as_a_slip(match: Match) -> Slip | None:
    result, left = match.game.result, {side.value: each.hp for side, each in match.game.carriers.items()}
    if result is None:
        return None
    kills = BySide(**{side.value: count for side, count in match.kills.items()})
    return Slip(result.winner, result.is_forfeit, kills, BySide(**left) if left else None)
