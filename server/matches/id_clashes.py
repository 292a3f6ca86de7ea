"""A tournament's token is good wherever its id is, so nobody else may come by that id in its matches."""

from domain.model.corrections import AddPlayer
from domain.model.rulings import Ruling
from domain.model.state import Match
from domain.tournament.commands import AttachMatch
from domain.tournament.fold import project
from domain.tournament.state import Tournament
from server.errors import Conflict, Phrase
from server.matches.cache import CachedMatch
from server.store import listings, tournaments
from server.store.database import Queries


async def require_no_id_clash(db: Queries, held: CachedMatch, ruling: Ruling) -> None:
    """One of the tournament's referees may be appointed, and one of the match's own players may come back."""
    added = {fix.player.id for fix in ruling.corrections if isinstance(fix, AddPlayer)}
    added -= {player.id for player in held.match.setup.players}
    appointed = {ruling.appoint.id} if ruling.appoint else set()
    if not (held.head.tournament_id and (added or appointed)):
        return
    head = await tournaments.read_head(db, held.head.tournament_id)
    if head is None:
        return
    tournament = project(await tournaments.read_events(db, head))
    _refuse((added | appointed) & tournament.teams.keys() | added & tournament.referees.keys())


async def require_unused_id(db: Queries, tournament: Tournament, team_id: str) -> None:
    """For a team that enters late. The tournament's own rules refuse the ids that it knows of."""
    is_known = team_id in tournament.teams or team_id in tournament.referees
    if not is_known and await listings.has_member(db, tournament.id, team_id):
        _refuse({team_id})


def require_no_other_team(tournament: Tournament, attachment: AttachMatch, match: Match) -> None:
    players = match.game.players.keys() - {attachment.red, attachment.blue}
    _refuse((players | match.ledger.referees.keys()) & tournament.teams.keys())


def _refuse(taken: set[str]) -> None:
    if taken:
        raise Conflict(Phrase("id_clash", id=min(taken)))
