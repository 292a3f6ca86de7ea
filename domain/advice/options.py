"""Everything that a player or a referee may declare now."""

from collections.abc import Iterator
from typing import Final

from domain.advice.actions import action_options
from domain.advice.adviser import Adviser
from domain.advice.moves import carrier_options, move_options
from domain.advice.shapes import Option
from domain.model import declarations as say
from domain.model.setup.sheet import DiceKind
from domain.model.spot import SpotModifiers
from domain.model.state import Match
from domain.model.units import Unit
from domain.model.vocabulary import PhaseKind, Side, StandingOrder

_ANY_NONCE: Final = "0" * 32
_ANY_HASH: Final = "0" * 64


def options(
    match: Match, by: str, unit: str | None = None, *, brief: bool = False, modifiers: SpotModifiers = ()
) -> list[Option]:
    """`unit` narrows the list to one unit or carrier. Adjudications, waivers and shares are never listed."""
    adviser = Adviser(match, by, brief=brief, modifiers=modifiers)
    found: list[Option | None] = [*side_options(match, by)] if unit is None else []
    for carrier in match.game.carriers.values():
        if unit in (None, carrier.id) and match.game.phase is not None:
            found += carrier_options(adviser, carrier)
    for each in match.game.standing():
        if unit in (None, each.id):
            found += _for_unit(adviser, each)
    return [option for option in found if option is not None]


def side_options(match: Match, by: str) -> list[Option]:
    """The options that concern no unit or carrier. Unless play is held up or over, one takes it further."""
    return [option for option in _for_sides(Adviser(match, by, brief=True)) if option is not None]


def _for_sides(adviser: Adviser) -> Iterator[Option | None]:
    commitment = adviser.match.ledger.commitment
    digest = None if commitment is None else commitment.digest
    is_joint = adviser.match.setup.dice is DiceKind.JOINT
    yield adviser.offer(say.RollFirst())
    for side in Side:
        if is_joint:
            yield adviser.offer(say.Ready(side=side, next=_ANY_HASH, commitment=digest), "next")
        else:
            yield adviser.offer(say.Ready(side=side, nonce=_ANY_NONCE, commitment=digest), "nonce")
        yield adviser.offer(say.Decline(side=side))
        yield adviser.offer(say.EndPhase(side=side))
    yield from (adviser.offer(say.Done(player=player)) for player in adviser.game.players)
    yield from (adviser.offer(say.Concede(side=side)) for side in Side)
    yield from (adviser.offer(say.Claim(side=side)) for side in Side)


def _for_unit(adviser: Adviser, unit: Unit) -> Iterator[Option | None]:
    """Each list is of what might be legal. Skipping one that can't be only saves time."""
    orders = [adviser.offer(say.SetOrder(unit.id, order=order)) for order in StandingOrder]
    if not any(orders):
        return
    phase = adviser.game.phase
    if adviser.game.reaction is not None:
        yield from _reactions(adviser, unit)
    elif phase is not None and phase.side is unit.side:
        yield from (move_options if phase.kind is PhaseKind.MOVEMENT else action_options)(adviser, unit)
        yield from (adviser.offer(say.Purge(unit.id, gear=gear)) for gear in (*unit.weapons, *unit.abilities))
    yield from orders


def _reactions(adviser: Adviser, unit: Unit) -> Iterator[Option | None]:
    yield adviser.offer(say.Substitute(unit.id))
    for key, held in unit.weapons.items():
        yield adviser.offer(say.Counter(unit.id, weapon=key), strike=held.sheet)
    yield adviser.offer(say.Decline(side=unit.side, unit=unit.id))
