"""How much a player may add to a record, as some declarations cost nothing and could go on for ever."""

from typing import Final

from domain.model.declarations import Claim, Concede, Decline, Done, EndPhase, Share
from domain.model.events.authorship import Signed
from domain.model.events.match import Declared, PhaseStarted, Ruled
from domain.model.rulings import Command
from domain.rules.authorship import has_used_up
from server.errors import Phrase, TooMany
from server.matches.cache import CachedMatch

ENTRIES_A_PHASE: Final = 100
MORE_FOR_EACH_UNIT: Final = 10
MOST_EVENTS: Final = 100_000
# A player who has used up their allowance can still let play go on.
_WAYS_ON: Final = (Done, EndPhase, Decline, Concede, Claim)
_FRESH_STARTS: Final = frozenset({PhaseStarted, Ruled})


def require_allowance(held: CachedMatch, player: str, command: Command, key: str | None) -> None:
    """It is counted for each key, so that nobody can use up a player's by entering things in their name."""
    if isinstance(command, Share):  # Another's declaration asked for it.
        return
    # An amendment enters all later play again, which is none of the players' doing.
    if held.head.seq >= MOST_EVENTS and held.history.events_outside_rulings() >= MOST_EVENTS:
        raise TooMany(Phrase("record_full", most=MOST_EVENTS))
    if isinstance(command, _WAYS_ON):
        return
    most = ENTRIES_A_PHASE + MORE_FOR_EACH_UNIT * len(held.match.game.units)
    if has_used_up(_keys_this_phase(held, player), key, held.match.ledger.keys.get(player), most):
        raise TooMany(Phrase("allowance_used", most=most))


def _keys_this_phase(held: CachedMatch, player: str) -> list[str | None]:
    """One for each of the player's entries."""
    keys: list[str | None] = []
    following = None
    for recorded in reversed(held.history.events):
        event = recorded.event
        if type(event) in _FRESH_STARTS:
            break
        if recorded.by == player and not (type(event) is Declared and type(event.declaration) is Share):
            keys.append(following.key if type(following) is Signed else None)
        following = event
    return keys
