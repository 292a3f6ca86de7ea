"""Which combat model a match is fought in."""

from domain.model.setup.scenario import CombatKind
from domain.rules.combat.opposed import OpposedCombat
from domain.rules.combat.rating import RatingCombat
from domain.rules.combat.shot import CombatModel
from domain.rules.play import Play


def model_of(play: Play) -> CombatModel:
    return OpposedCombat(play) if play.setup.combat is CombatKind.OPPOSED else RatingCombat(play)
