"""What a ruling would come to, with nothing recorded, no die drawn and no seed revealed."""

from contextlib import suppress

from domain.model.dice import SealedDice
from domain.model.rulings import Ruling
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.rules.decide import Commit
from domain.rules.play import Play, RollReached
from domain.rules.referee.ruling import rule_on


def preview_ruling(match: Match, ruling: Ruling, by: str, at: str) -> Commit:
    """Raises the refusal that `decide` would. What closes a commit, the seed and the clock, is left out."""
    recorded_faces = SealedDice(None, b"") if match.setup.dice is DiceKind.TABLE else None
    play = Play(match, by, max(at, match.at), recorded_faces)
    with suppress(RollReached):
        rule_on(play, ruling)
    return Commit(play.match, tuple(play.events))
