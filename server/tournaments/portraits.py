"""A team's portraits go with it from round to round."""

from domain.model.vocabulary import Side
from domain.tournament.events import Pairing
from domain.tournament.state import Tournament
from server.store import portraits
from server.store.database import Queries


async def carry_portraits(transaction: Queries, tournament: Tournament, pairing: Pairing) -> None:
    """Into the match that has just been made. One that was added in a round since taken back counts too."""
    assert pairing.match
    rounds = (*(unpaired.round for unpaired in tournament.unpairings), *tournament.rounds)
    for team in (tournament.teams[pairing.team(side)] for side in Side):
        earlier = [p.match for r in rounds for p in r.pairings if p.match and team.id in (p.red, p.blue)]
        if earlier:
            units = [unit.id for unit in team.fleet(team.prefix)]
            await portraits.carry_over(transaction, pairing.match, earlier, units)
