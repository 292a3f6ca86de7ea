"""The phases of a match by number: whose each is, and when a side's next one comes."""

from itertools import count

from domain.model.events.match import PhaseStarted
from domain.model.setup.scenario import SCENARIOS
from domain.model.vocabulary import PhaseKind, Side
from domain.rules.play import Play


def phases_a_turn(play: Play) -> int:
    return len(SCENARIOS[play.setup.scenario].phases)


def phase_numbered(play: Play, number: int) -> PhaseStarted:
    turns_played, index = divmod(number - 1, phases_a_turn(play))
    slot = SCENARIOS[play.setup.scenario].phases[index]
    first = play.game.first or Side.RED
    return PhaseStarted(number, turns_played + 1, first if slot.first else first.enemy, slot.kind)


def next_phase_of(play: Play, side: Side, kind: PhaseKind) -> int:
    """The number of a side's next such phase, after the one in progress."""
    phases = (phase_numbered(play, number) for number in count(play.phase.number + 1))
    return next(phase.number for phase in phases if phase.side is side and phase.kind is kind)


def has_had_movement(play: Play, side: Side) -> bool:
    """Whether a side's movement phase has begun in this turn."""
    return phase_numbered(play, next_phase_of(play, side, PhaseKind.MOVEMENT)).turn > play.game.turn
