"""An attack, the reactions to it and all their dice, as a referee takes them down: in one go."""

from functools import reduce
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.advice.preview import Forecast, preview
from domain.advice.shapes import CheckOdds
from domain.advice.trial import Trial
from domain.model.causes import Cause
from domain.model.declarations import Counter, Declaration, Decline, FireMissile, Substitute
from domain.model.events.combat import Reaction
from domain.model.refusal import Refusal
from domain.model.rolls import Roll
from domain.model.rule_ids import Rule
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.model.vocabulary import Written
from domain.projection import apply
from domain.record.lines import Recorded


class Exchange(Written, frozen=True):
    """An attack, together with the reactions to it."""

    declaration: Declaration
    """The attack. Its `dice` are every face of the exchange, in rolling order."""
    answers: Annotated[tuple[Substitute | Counter, ...], Meta(max_length=9)] = ()
    """The reactions that were made. Whoever could react and has none here declines."""


class Layout(Struct, kw_only=True):
    """The `declarations` to make, each with its own faces, and the `reaction` that was on offer."""

    declarations: list[Declaration] = []
    checks: list[CheckOdds] = []
    events: list[Recorded] = []
    reaction: Reaction | None = None
    next_roll: Roll | None = None


def lay_out(match: Match, exchange: Exchange, by: str, at: str, *, alone: bool = False) -> Layout:
    """Raises the first refusal. A declaration that is `alone`, or is a reaction, declines for nobody.

    But a missile that brings its faces has gone unanswered, even when it is alone.
    """
    layout, faces = Layout(), exchange.declaration.dice
    is_missile = isinstance(exchange.declaration, FireMissile)
    declines = ((is_missile and bool(faces)) or not alone) and match.game.reaction is None
    waiting: list[Declaration] = [exchange.declaration, *exchange.answers]
    while waiting:
        declaration, forecast = _with_its_faces(match, waiting.pop(0), faces, by, at)
        faces = faces[len(declaration.dice) :]
        layout.declarations.append(declaration)
        # The answer to a missile makes the missile's own rolls, so its odds replace those that were given.
        layout.checks = [*(() if is_missile and forecast.checks else layout.checks), *forecast.checks]
        layout.events += forecast.events
        layout.next_roll = forecast.next_roll
        after = _match_after(match, declaration, forecast, by)
        if after is None:
            layout.declarations += waiting
            return layout
        match = after
        layout.reaction = layout.reaction or match.game.reaction
        if declines and match.game.reaction is not None and not waiting:
            waiting.append(Decline(side=match.game.reaction.side))
    if faces:
        entered = len(exchange.declaration.dice)
        raise Refusal(Rule.DICE_UNUSED, Cause.DICE_UNUSED, entered=entered, used=entered - len(faces))
    return layout


def _with_its_faces(
    match: Match, declaration: Declaration, faces: tuple[int, ...], by: str, at: str
) -> tuple[Declaration, Forecast]:
    declaration = replace(declaration, dice=faces)
    try:
        return declaration, preview(match, declaration, by, at)
    except Refusal as refusal:
        used = refusal.details.get("used")
        if refusal.cause is not Cause.DICE_UNUSED or not isinstance(used, int):
            raise
    declaration = replace(declaration, dice=faces[:used])
    return declaration, preview(match, declaration, by, at)


def _match_after(match: Match, declaration: Declaration, forecast: Forecast, by: str) -> Match | None:
    """None if that hangs on a die that is yet to be rolled."""
    if match.setup.dice is DiceKind.TABLE:
        return reduce(apply, forecast.events, match) if forecast.complete else None
    trial = Trial(match, declaration, by)
    return trial.match if trial.first_roll is None else None
