"""The fold of a tournament's events into its state."""

from collections.abc import Iterable
from typing import assert_never

from msgspec.structs import replace

from domain.record.lines import Recorded, Unreadable
from domain.tournament import events
from domain.tournament.events import FORMAT, Change, TournamentEvent
from domain.tournament.slips import Report, Slips
from domain.tournament.state import Fixture, Round, Timer, Tournament, Unpairing


def project(record: Iterable[Recorded[TournamentEvent]]) -> Tournament:
    rest = iter(record)
    tournament = begin(next(rest, None))
    for recorded in rest:
        tournament = apply(tournament, recorded)
    return tournament


def begin(first: Recorded[TournamentEvent] | None) -> Tournament:
    if first is None or not isinstance(created := first.event, events.TournamentCreated):
        raise Unreadable("the first event is not tournament_created")
    if created.format != FORMAT:
        raise Unreadable(f"unknown tournament record format {created.format}")
    # Tournaments from before there was a second version don't state one.
    setup = replace(created.sheet.setup, rules=created.sheet.setup.rules or 1)
    return Tournament(
        id=created.tournament,
        sheet=replace(created.sheet, setup=setup),
        created_at=first.at,
        seq=first.seq,
        at=first.at,
        hash=first.hash,
        referees={referee.id: referee for referee in created.sheet.setup.referees},
    )


def apply(tournament: Tournament, recorded: Recorded[TournamentEvent]) -> Tournament:
    if isinstance(recorded.event, events.TournamentCreated):
        raise Unreadable(f"event {recorded.seq} creates the tournament again")
    after = _after(tournament, recorded.event, recorded.at)
    return replace(after, seq=recorded.seq, at=recorded.at, hash=recorded.hash)


def _after(was: Tournament, event: Change, at: str) -> Tournament:  # noqa: C901 (a case for each event)
    match event:
        case events.TeamEntered(team) | events.RosterChanged(team):
            ids = [team.id, *(team.prefix + member.id for member in team.players)]
            ids += [team.prefix + unit.id for unit in team.units]
            return replace(
                was, teams=was.teams | {team.id: team}, claims=was.claims | dict.fromkeys(ids, team.id)
            )
        case events.TeamWithdrawn(leaver):
            return replace(was, withdrawn=(*was.withdrawn, leaver))
        case events.TeamReturned(leaver):
            return replace(was, withdrawn=tuple(other for other in was.withdrawn if other != leaver))
        case events.TeamRemoved(leaver):
            return _without(was, leaver)
        case events.AbsenceNoted(absentee, rounds):
            past = (number for number in was.absences.get(absentee, ()) if number <= len(was.rounds))
            return replace(was, absences=was.absences | {absentee: (*past, *rounds)})
        case events.SeparationNoted(teams, apart):
            pair = {frozenset(teams)}
            return replace(was, separations=was.separations | pair if apart else was.separations - pair)
        case events.RefereeNamed(referee):
            return replace(was, referees=was.referees | {referee.id: referee})
        case events.RoundPaired():
            return _paired(was, event)
        case events.RoundUnpaired(number, reason):
            return replace(
                was,
                rounds=was.rounds[:-1],
                unpairings=(*was.unpairings, Unpairing(was.rounds[-1], reason)),
                timer=was.timer if was.timer and was.timer.round < number else None,
            )
        case events.AdvanceUpheld(number, winner):
            paired = was.rounds[number - 1]
            return _with_round(was, replace(paired, upheld=(*paired.upheld, winner)))
        case events.ResultReported():
            return _reported(was, event)
        case events.TimerSet(number, seconds, running):
            timer = Timer(number, seconds, at if running else None)
            return replace(was, timer=timer if seconds or running else None)
        case events.MatchAttached():
            return _attached(was, event)
        case events.TournamentClosed():
            return replace(was, closed_after=len(was.rounds))
        case events.TournamentAdopted():
            return replace(was, adopted_after=was.seq)
        case _:
            assert_never(event)


def _without(was: Tournament, team: str) -> Tournament:
    """Its ids are free again, unless they are in the matches of a round that was taken back."""
    has_a_match = any(p.match and team in p.teams for each in was.unpairings for p in each.round.pairings)
    return replace(
        was,
        teams={other: entry for other, entry in was.teams.items() if other != team},
        withdrawn=tuple(other for other in was.withdrawn if other != team),
        absences={other: rounds for other, rounds in was.absences.items() if other != team},
        separations=frozenset(pair for pair in was.separations if team not in pair),
        claims={used: owner for used, owner in was.claims.items() if has_a_match or owner != team},
    )


def _paired(was: Tournament, event: events.RoundPaired) -> Tournament:
    present = was.present
    paired = Round(
        number=event.round,
        pairings=tuple(
            Fixture(pairing.red, pairing.blue, pairing.match, round=event.round, table=table)
            for table, pairing in enumerate(event.pairings, start=1)
        ),
        byes=event.byes,
        field=event.draw or tuple(was.active),
        absent=tuple(team for team in was.active if team not in present),
        by_hand=event.by_hand,
        bracket=event.bracket,
    )
    matches = (*was.matches, *(pairing.match for pairing in event.pairings if pairing.match))
    return replace(was, rounds=(*was.rounds, paired), matches=matches)


def _reported(was: Tournament, event: events.ResultReported) -> Tournament:
    pairing = was.fixture(event.round, frozenset((event.red, event.blue)))
    assert pairing
    if event.by in was.referees:
        slips = pairing.slips.ruled(event.by, event.slip)
    else:
        slips = pairing.slips.reported(Report(event.by, event.slip, event.reason))
    return _with_fixture(was, replace(pairing, slips=slips))


def _attached(was: Tournament, event: events.MatchAttached) -> Tournament:
    new, old = event.pairing, was.fixture(event.round, event.pairing.teams)
    assert old
    assert new.match
    return replace(
        _with_fixture(was, replace(old, red=new.red, blue=new.blue, match=new.match, slips=Slips())),
        matches=tuple(dict.fromkeys((*was.matches, new.match))),  # It may be coming back.
        claims=dict.fromkeys(event.people) | was.claims,
    )


def _with_fixture(was: Tournament, new: Fixture) -> Tournament:
    paired = was.rounds[new.round - 1]
    pairings = tuple(new if old.table == new.table else old for old in paired.pairings)
    return _with_round(was, replace(paired, pairings=pairings))


def _with_round(was: Tournament, new: Round) -> Tournament:
    return replace(was, rounds=tuple(new if old.number == new.number else old for old in was.rounds))
