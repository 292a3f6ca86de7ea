"""How the rules say no."""

from typing import TypeAlias

from domain.causes import Cause
from domain.rolls import Roll
from domain.rules import Rule

Detail: TypeAlias = str | int | None


class Refusal(Exception):
    """A command that a rule forbids. It holds ids and numbers; `domain.narration` finds the words."""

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
