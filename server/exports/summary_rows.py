"""Each unit's totals, a match's result and a tournament's standings, as rows. The fields are the columns."""

from collections.abc import Iterator

from msgspec import Struct

from domain.model.events import combat
from domain.model.events.base import Event
from domain.model.units import Unit
from domain.model.vocabulary import Side
from domain.text.narration import Narrator
from domain.tournament.sheet import TieBreak
from domain.tournament.standings import Standings
from server.exports.event_rows import EventRow
from server.exports.gear_types import gear_types
from server.exports.histories import MatchHistory
from server.exports.pieces import is_out, pieces_of


class UnitRow(Struct, kw_only=True, gc=False):
    match: str
    unit: str
    unit_name: str
    side: str
    player: str | None = None
    player_name: str | None = None
    attacks: int = 0
    hits: int = 0
    damage_dealt: int = 0
    damage_taken: int = 0
    knockouts: int = 0
    checks: int = 0
    checks_passed: int = 0
    out: bool
    model: str | None = None
    loadout: str | None = None
    cost: int | None = None


class ResultRow(Struct, kw_only=True, gc=False):
    match: str
    title: str
    scenario: str
    tournament: str | None
    round: int | None
    created_at: str
    red: str
    blue: str
    finished: bool
    winner: str | None
    rule: str | None
    result: str | None
    turns: int
    red_kills: int
    blue_kills: int
    red_carrier_hp: int | None
    blue_carrier_hp: int | None
    disputes: int
    open_disputes: int
    rulings: int
    events: int
    origin: str | None


class StandingRow(Struct, kw_only=True, gc=False):
    tournament: str
    rank: int
    team: str
    team_name: str
    points: int
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    buchholz: int | None
    head_to_head: int | None
    sonneborn_berger: int | None
    kill_difference: int | None
    provisional: bool
    withdrawn: bool
    forfeits: int
    unranked: bool
    carrier_damage: int | None


def unit_rows(history: MatchHistory, narrator: Narrator, events: list[EventRow]) -> list[UnitRow]:
    match, names, type_of = history.match, narrator.names, gear_types(history.match)
    rows: dict[str, UnitRow] = {}
    for piece in pieces_of(match.game):
        rows[piece.id] = totals = UnitRow(
            match=match.id, unit=piece.id, unit_name=names.unit(piece.id), side=piece.side, out=is_out(piece)
        )
        if isinstance(piece, Unit):
            profile = piece.profile
            totals.player, totals.player_name = piece.player, names.person(piece.player)
            totals.model, totals.cost = profile.model, profile.cost
            gear = [*(type_of(weapon.id) for weapon in profile.weapons), *(a.id for a in profile.abilities)]
            totals.loadout = " ".join(sorted(gear)) or None
    for recorded, row in zip(history.events, events, strict=True):
        if not row.voided and row.unit in rows:
            _credit(rows[row.unit], recorded.event, row)
        if not row.voided and row.target in rows:
            rows[row.target].damage_taken += row.damage or 0
    return list(rows.values())


def _credit(totals: UnitRow, event: Event, row: EventRow) -> None:
    totals.attacks += event.count if isinstance(event, combat.MissilesFired) else 0
    totals.attacks += isinstance(event, combat.AttackMade)
    totals.hits += isinstance(event, combat.AttackHit)
    totals.damage_dealt += row.damage or 0
    totals.knockouts += isinstance(event, combat.UnitKnockedOut)
    totals.checks += row.success is not None
    totals.checks_passed += row.success is True


def result_row(history: MatchHistory, narrator: Narrator) -> ResultRow:
    match, game, ledger = history.match, history.match.game, history.match.ledger
    hulls = {side: carrier.hp for side, carrier in game.carriers.items()}
    return ResultRow(
        match=match.id,
        title=narrator.names.title,
        scenario=match.setup.scenario,
        tournament=history.tournament,
        round=history.round,
        created_at=history.events[0].at,
        red=players_of(history, narrator, Side.RED),
        blue=players_of(history, narrator, Side.BLUE),
        finished=game.result is not None,
        winner=game.result.winner if game.result else None,
        rule=game.result.rule if game.result else None,
        result=narrator.result(game.result) if game.result else None,
        turns=game.turn,
        red_kills=match.kills[Side.RED],
        blue_kills=match.kills[Side.BLUE],
        red_carrier_hp=hulls.get(Side.RED),
        blue_carrier_hp=hulls.get(Side.BLUE),
        disputes=len(ledger.disputes),
        open_disputes=len(ledger.open_disputes),
        rulings=len(ledger.rulings),
        events=match.seq,
        origin=history.origin,
    )


def players_of(history: MatchHistory, narrator: Narrator, side: Side) -> str:
    players = history.match.game.players.values()
    return narrator.terms.listed(narrator.names.person(p.id) for p in players if p.side is side)


def standing_rows(tournament_id: str, standings: Standings) -> Iterator[StandingRow]:
    for row in standings.rows:
        yield StandingRow(
            tournament=tournament_id,
            rank=row.rank,
            team=row.team,
            team_name=row.name or row.team,
            points=row.points,
            played=row.played,
            wins=row.wins,
            draws=row.draws,
            losses=row.losses,
            byes=row.byes,
            buchholz=row.tie_breaks.get(TieBreak.BUCHHOLZ),
            head_to_head=row.tie_breaks.get(TieBreak.HEAD_TO_HEAD),
            sonneborn_berger=row.tie_breaks.get(TieBreak.SONNEBORN_BERGER),
            kill_difference=row.tie_breaks.get(TieBreak.KILL_DIFFERENCE),
            provisional=row.provisional,
            withdrawn=row.withdrawn,
            forfeits=row.forfeits,
            unranked=row.unranked,
            carrier_damage=row.tie_breaks.get(TieBreak.CARRIER_DAMAGE),
        )
