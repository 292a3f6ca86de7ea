"""Units and carriers, which the tables list alike."""

from domain.model.state import Game
from domain.model.units import Target, Unit


def pieces_of(game: Game) -> list[Target]:
    return [*game.units.values(), *game.carriers.values()]


def is_out(piece: Target) -> bool:
    return piece.out if isinstance(piece, Unit) else piece.is_sunk


def model_of(piece: Target | None) -> str | None:
    return piece.profile.model if isinstance(piece, Unit) else None
