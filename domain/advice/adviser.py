"""Turning a declaration that might be legal into an option, if the rules accept it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.advice.odds import checks_of
from domain.advice.shapes import Option
from domain.advice.tape import facts_asked, statements
from domain.advice.trial import Trial, tried
from domain.model.declarations import Declaration, Modifiable
from domain.model.refusal import Refusal
from domain.model.setup.gear import Strike
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import DiceKind
from domain.model.spot import SpotModifiers
from domain.model.state import Match
from domain.rules.play import Play


class Adviser:
    """Speaks to one author at one moment. A `brief` one leaves out ground, courses and aims."""

    def __init__(self, match: Match, by: str, *, brief: bool, modifiers: SpotModifiers = ()) -> None:
        self.match, self.by, self.brief, self.modifiers = match, by, brief, modifiers
        self.game = match.game
        self.play = Play(match, by, match.at, None)
        self.on_tape = match.setup.board_kind is BoardKind.TAPE

    def refusal(self, declaration: Declaration) -> Refusal | None:
        outcome = tried(self.match, declaration, self.by)
        return outcome if isinstance(outcome, Refusal) else None

    def offer(
        self,
        declaration: Declaration,
        *vary: str,
        strike: Strike | None = None,
        variants: Sequence[Declaration] = (),
    ) -> Option | None:
        """On the tape it states the plainest facts that allow both it and its `variants`."""
        for facts in (None, *(statements(self.play, declaration) if self.on_tape else ())):
            stated = replace(declaration, facts=facts)
            trial = tried(self.match, stated, self.by)
            if isinstance(trial, Trial) and not any(self.refusal(replace(v, facts=facts)) for v in variants):
                return self._option(*self._modified(stated, trial), vary, strike)
        return None

    def _modified(self, declaration: Declaration, trial: Trial) -> tuple[Declaration, Trial]:
        """With the modifiers that were asked about, if it can take them."""
        if self.modifiers and isinstance(declaration, Modifiable):
            modified = replace(declaration, modifiers=self.modifiers)
            if isinstance(outcome := tried(self.match, modified, self.by), Trial):
                return modified, outcome
        return declaration, trial

    def _option(
        self, declaration: Declaration, trial: Trial, vary: tuple[str, ...], strike: Strike | None
    ) -> Option:
        rolls = trial.first_roll is not None
        real_dice = rolls and self.match.setup.dice is DiceKind.TABLE
        return Option(
            declaration,
            vary,
            rolls=rolls,
            needs_referee=real_dice and self.refusal(replace(declaration, dice=(1,))) is not None,
            checks=checks_of(self.match, trial),
            facts=facts_asked(self.play, declaration, strike) if self.on_tape else (),
        )
