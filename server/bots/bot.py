"""What a bot declares next. It keeps nothing between calls, so it can take over a side at any moment."""

from collections.abc import Iterator
from random import Random

from domain.model.declarations import Declaration, EndPhase, ForUnit, Ready, RollFirst
from domain.model.refusal import Refusal
from domain.model.setup.scenario import BoardKind
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match, Phase
from domain.model.units import Unit
from domain.model.vocabulary import PhaseKind, Side
from domain.rules.decide import try_out
from server.bots import helm
from server.bots.actions import actions
from server.bots.field_moves import field_moves
from server.bots.hex_moves import hex_moves
from server.bots.outlook import Outlook
from server.bots.reactions import reactions
from server.bots.sea_moves import sea_moves


def next_declaration(match: Match, side: Side, random: Random) -> tuple[str, Declaration] | None:
    """A legal declaration and its author, or None while the match isn't waiting for this side.

    It enters no real dice, and on the tape board, where it can measure nothing, it only passes.
    """
    captain = match.game.captain(side)
    if captain is None or match.game.result is not None or match.ledger.paused or match.ledger.waiting:
        return None
    for declaration in _wishes(Outlook(match, side, captain, random)):
        author = match.game.units[declaration.unit].player if isinstance(declaration, ForUnit) else captain
        try:
            try_out(match, declaration, author)
        except Refusal:
            continue
        return author, declaration
    return None


def _wishes(outlook: Outlook) -> Iterator[Declaration]:
    """What the side would like to declare, best first. The rules have yet to be asked."""
    game, awaited = outlook.game, outlook.play.ledger.awaited_sides
    if awaited:
        # On joint dice, its device answers.
        if outlook.side in awaited and outlook.play.setup.dice is DiceKind.SERVER:
            yield Ready(nonce=outlook.random.randbytes(16).hex())
    elif game.phase is None:
        yield RollFirst()
    elif game.reaction is not None:
        if game.reaction.side is outlook.side:
            yield from reactions(outlook, game.reaction)
    elif game.phase.side is outlook.side:
        if outlook.play.setup.board_kind is not BoardKind.TAPE:
            yield from _orders(outlook, game.phase)
        yield EndPhase()


def _orders(outlook: Outlook, phase: Phase) -> Iterator[Declaration]:
    units = _yet_to_be_ordered(outlook.friends, phase)
    if phase.kind is PhaseKind.ACTION:
        for unit in units:
            yield from actions(outlook, unit)
    elif outlook.play.setup.at_sea:
        if not phase.sailed and not phase.moved:
            yield from helm.voyages(outlook)
        for unit in units:
            yield from sea_moves(outlook, unit)
        yield from helm.catapult_angles(outlook)
    else:
        moves = hex_moves if outlook.play.setup.on_hexes else field_moves
        for unit in units:
            yield from moves(outlook, unit)


def _yet_to_be_ordered(units: list[Unit], phase: Phase) -> list[Unit]:
    """Units go in roster order, so those before the last one to stir have had their chance."""
    stirred = {*phase.moved, *phase.acted, *phase.fired}
    return units[max((index for index, unit in enumerate(units) if unit.id in stirred), default=0) :]
