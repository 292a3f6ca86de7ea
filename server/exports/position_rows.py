"""Where everything stood as each turn ended, as rows. The fields are the columns."""

from collections.abc import Iterator

from msgspec import Struct

from domain.model.events.match import PhaseStarted
from domain.model.state import Match
from domain.model.units import Unit
from domain.projection import advance, begin
from domain.projection.voided import is_voided, voided_spans
from domain.text.narration import Narrator
from server.exports.histories import MatchHistory
from server.exports.pieces import is_out, model_of, pieces_of


class PositionRow(Struct, kw_only=True, gc=False):
    match: str
    seq: int
    turn: int
    side: str
    unit: str
    unit_name: str
    model: str | None
    x: int | None
    y: int | None
    facing: int | None
    level: str | None
    deck: str | None
    hp: int | None
    out: bool


def position_rows(history: MatchHistory, narrator: Narrator) -> Iterator[PositionRow]:
    for match in _as_each_turn_ended(history):
        for piece in pieces_of(match.game):
            x, y = piece.at or (None, None)
            yield PositionRow(
                match=match.id,
                seq=match.seq,
                turn=match.game.turn,
                side=piece.side,
                unit=piece.id,
                unit_name=narrator.names.unit(piece.id),
                model=model_of(piece),
                x=x,
                y=y,
                facing=piece.facing if piece.at else None,
                level=piece.level if isinstance(piece, Unit) else None,
                deck=piece.deck if isinstance(piece, Unit) else None,
                hp=piece.hp,
                out=is_out(piece),
            )


def _as_each_turn_ended(history: MatchHistory) -> Iterator[Match]:
    """From turn 0, which is the deployment, to the last as it stands. Voided turns are passed over."""
    record, spans = history.events, voided_spans(history.match.ledger)
    match, turn = begin(record[0]), 0
    for recorded in record:
        event = recorded.event
        if isinstance(event, PhaseStarted) and event.turn > turn and not is_voided(recorded, spans):
            match, turn = advance(match, record[match.seq : recorded.seq - 1]), event.turn
            yield match
    yield history.match
