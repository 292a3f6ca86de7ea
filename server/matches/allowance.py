"""How much a player may add to a record, as some declarations cost nothing and could go on for ever."""

from typing import Final

from domain.model.declarations import Concede, Decline, Done, EndPhase
from domain.model.events.match import PhaseStarted, Ruled
from domain.model.rulings import Command
from server.errors import Phrase, TooMany
from server.matches.cache import CachedMatch

ENTRIES_A_PHASE: Final = 100
MORE_FOR_EACH_UNIT: Final = 10
MOST_EVENTS: Final = 100_000
# A player who has used up their allowance can still let play go on.
_WAYS_ON: Final = (Done, EndPhase, Decline, Concede)
_FRESH_STARTS: Final = frozenset({PhaseStarted, Ruled})


def require_allowance(held: CachedMatch, player: str, command: Command) -> None:
    if held.head.seq >= MOST_EVENTS:
        raise TooMany(Phrase("record_full", most=MOST_EVENTS))
    most = ENTRIES_A_PHASE + MORE_FOR_EACH_UNIT * len(held.match.game.units)
    if not isinstance(command, _WAYS_ON) and _entries_this_phase(held, player) >= most:
        raise TooMany(Phrase("allowance_used", most=most))


def _entries_this_phase(held: CachedMatch, player: str) -> int:
    entries = 0
    for recorded in reversed(held.history.events):
        if type(recorded.event) in _FRESH_STARTS:
            break
        if recorded.by == player:
            entries += 1
    return entries
