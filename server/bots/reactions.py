"""Answering an attack: returning fire, and stepping in front of a missile."""

from collections.abc import Iterator

from domain.model.declarations import Counter, Declaration, Decline, Substitute
from domain.model.events.combat import Reaction, ReactionKind
from server.bots.fitness import health
from server.bots.outlook import Outlook


def reactions(outlook: Outlook, reaction: Reaction) -> Iterator[Declaration]:
    for unit in reaction.units:
        if reaction.kind is ReactionKind.COUNTER:
            yield Counter(unit)
        elif health(outlook.play.setup, outlook.game.units[unit]) > 1 / 2 or _carrier_is_failing(outlook):
            yield Substitute(unit)
    yield Decline()


def _carrier_is_failing(outlook: Outlook) -> bool:
    return 0 < outlook.game.carriers[outlook.side].hp <= outlook.play.house.carrier_hp // 3
