"""Which board answers for a match."""

from typing import Final

from domain.model.causes import Cause
from domain.model.refusal import Refusal
from domain.model.rule_ids import Rule
from domain.model.setup.scenario import BoardKind
from domain.rules.board.hexes import HexBoard
from domain.rules.board.map import MapBoard
from domain.rules.board.questions import Board, Sea
from domain.rules.board.table import TableBoard
from domain.rules.board.tape import TapeBoard
from domain.rules.play import Play

_BOARDS: Final[dict[BoardKind, type[HexBoard | TableBoard | TapeBoard]]] = {
    BoardKind.HEXES: HexBoard,
    BoardKind.TABLE: TableBoard,
    BoardKind.TAPE: TapeBoard,
}


def board_of(play: Play) -> Board:
    return _BOARDS[play.setup.board_kind](play)


def sea_of(play: Play) -> Sea:
    if not play.setup.at_sea:
        raise Refusal(Rule.CARRIER_HULL, Cause.NO_CARRIERS)
    return _BOARDS[play.setup.board_kind](play)


def map_of(play: Play) -> MapBoard:
    """For advice and bots, which measure nothing on the tape."""
    return HexBoard(play) if play.setup.on_hexes else TableBoard(play)
