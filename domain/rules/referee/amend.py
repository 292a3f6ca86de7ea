"""Amending an entry: rewind to it, and enter what followed again with its recorded faces (ruling.amend)."""

from itertools import takewhile

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.events.match import Rewound
from domain.model.refusal import Refusal
from domain.model.rule_ids import AWARDED, Rule
from domain.model.rulings import Amendment
from domain.model.setup.sheet import DiceKind
from domain.projection.lineage import Lineage
from domain.rules.play import Play
from domain.rules.referee.reentry import Reentry, require_among
from domain.rules.turn.victory import end_match

_RULE = Rule.RULING_AMEND


def amend(play: Play, amendment: Amendment) -> None:
    if play.setup.dice is not DiceKind.TABLE:
        raise Refusal(_RULE, Cause.AMEND_NEEDS_REAL_DICE)
    entries = list(takewhile(lambda entry: entry.seq >= amendment.seq, play.match.entries()))[::-1]
    named, result = (amendment.seq, *amendment.drop), play.game.result
    require_among(_RULE, entries, named)
    reentry = Reentry(play, Lineage(play.match), _RULE, named)
    declaration = amendment.declaration
    instead = None if declaration is None else replace(entries[0], author=play.by, act=declaration)
    play.emit(Rewound(amendment.seq - 1))
    reentry.enter(entries, instead)
    # Mending a typo doesn't take back a result that a referee awarded.
    if result is not None and result.rule in AWARDED:
        end_match(play, result)
