"""How the rules say no."""

from typing import TypeAlias

from domain.model.causes import Cause
from domain.model.rolls import Roll
from domain.model.rule_ids import Rule
from domain.model.tournament_causes import TournamentCause

Detail: TypeAlias = str | int | None


class Refusal(Exception):
    """A command that a rule forbids. It holds ids and numbers; `domain.text.narration` finds the words."""

    def __init__(self, rule: Rule, cause: Cause, /, **details: Detail) -> None:
        super().__init__(rule, cause, details)
        self.rule = rule
        self.cause = cause
        self.details = details


class DiceNeeded(Refusal):
    """Too few real dice were entered. `roll` is the one to make next."""

    def __init__(self, roll: Roll, entered: int) -> None:
        super().__init__(Rule.DICE_NEEDED, Cause.DICE_NEEDED, entered=entered)
        self.roll = roll


class Stale(Refusal):
    """The signer had not seen enough of the match, so the entry could be an old one that was kept back."""

    def __init__(self, seen: int, least: int) -> None:
        super().__init__(Rule.ENTRY_FRESH, Cause.SEEN_TOO_LITTLE, seen=seen, least=least)


class TournamentRefusal(Exception):
    """A tournament's command that can't be carried out. No rule of the game is involved."""

    def __init__(self, cause: TournamentCause, /, **details: Detail) -> None:
        super().__init__(cause, details)
        self.cause = cause
        self.details = details
