"""Which board answers for a match."""

from typing import Final

from domain.board.hexes import HexBoard
from domain.board.questions import Board, Sea
from domain.board.table import TableBoard
from domain.board.tape import TapeBoard
from domain.causes import Cause
from domain.play import Play
from domain.refusal import Refusal
from domain.rules import Rule
from domain.setup.scenario import BoardKind

_BOARDS: Final[dict[BoardKind, type[HexBoard | TableBoard | TapeBoard]]] = {
    BoardKind.HEXES: HexBoard,
    BoardKind.TABLE: TableBoard,
    BoardKind.TAPE: TapeBoard,
}


def board_of(play: Play) -> Board:
    return _BOARDS[play.setup.board_kind](play)


def sea_of(play: Play) -> Sea:
    board = board_of(play)
    if not (play.setup.at_sea and isinstance(board, Sea)):
        raise Refusal(Rule.CARRIER_HULL, Cause.NO_CARRIERS)
    return board
