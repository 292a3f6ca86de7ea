"""Which combat model a match is fought in."""

from domain.combat.opposed import OpposedCombat
from domain.combat.rating import RatingCombat
from domain.combat.shot import CombatModel
from domain.play import Play
from domain.setup.scenario import CombatKind


def model_of(play: Play) -> CombatModel:
    return OpposedCombat(play) if play.setup.combat is CombatKind.OPPOSED else RatingCombat(play)
