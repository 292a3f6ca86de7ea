"""Advice on the tape board: the facts that a declaration's rules ask for, and those that would allow it."""

from itertools import product
from typing import Final

from domain.model import declarations as say
from domain.model.facts import Facts
from domain.model.setup.gear import Strike
from domain.model.vocabulary import Level, PhaseKind, Side
from domain.rules.combat.choice import model_of
from domain.rules.play import Play

_AT_SEA_ONLY: Final = frozenset({"on_deck", "target_on_deck", "hull_between", "minefields"})
_NOT_ON_HEXES: Final = frozenset({"in_melee", "engages"})
_OF_LEVELS: Final = frozenset({"level", "target_level"})
_ASKED_BY: Final[dict[type[say.Spoken], tuple[str, ...]]] = {
    say.Move: ("steps", "distance", "on_deck", "in_melee", "engages", "minefields"),
    say.Sail: ("minefields",),
    say.AutoLand: ("distance", "level", "in_melee", "engages"),
    say.FireMissile: ("distance", "in_melee", "near_hull"),
    say.Resupply: ("on_deck", "in_melee"),
    say.HandOver: ("distance",),
    say.Use: ("distance",),
}
_FOR_A_SHOT: Final = [
    Facts(level=own, target_level=theirs, in_melee=in_melee)
    for own, theirs, in_melee in product((None, Level.SURFACE), (None, Level.SURFACE), (None, False))
][1:]


def statements(play: Play, declaration: say.Declaration) -> list[Facts]:
    """Moves needn't be entered, so what is refused where the record has a unit may be legal where it is."""
    match declaration:
        case say.Resupply():
            return [Facts(on_deck=play.game.units[declaration.unit].side)]
        case say.Move(level=Level.DECK):
            return [Facts(on_deck=side) for side in Side]
        case say.AutoLand():
            return [Facts(level=Level.AIR)]
        case say.Aimed() | say.Counter():
            # A melee that the record has is for a person to deny.
            is_held = bool(play.game.foes_of(declaration.unit))
            return [facts for facts in _FOR_A_SHOT if facts.in_melee is None or not is_held]
        case _:
            return []


def facts_asked(play: Play, declaration: say.Declaration, strike: Strike | None) -> tuple[str, ...]:
    if strike is not None:
        asked = _asked_of_a_shot(play, strike, names_targets=isinstance(declaration, say.Aimed))
    elif isinstance(declaration, say.EndPhase | say.Done):
        launching = play.setup.at_sea and play.phase.kind is PhaseKind.MOVEMENT
        asked = ("on_catapult", "rail_clear") if launching else ()
        asked += ("in_melee",) if launching and play.game.melees else ()
    else:
        asked = _ASKED_BY.get(type(declaration), ())
    absent = {
        *(_NOT_ON_HEXES if play.setup.on_hexes else ()),
        *(() if play.setup.at_sea else _AT_SEA_ONLY),
        *(() if Level.AIR in play.setup.levels else _OF_LEVELS),
    }
    return tuple(fact for fact in asked if fact not in absent)


def _asked_of_a_shot(play: Play, strike: Strike, *, names_targets: bool) -> tuple[str, ...]:
    opposed = model_of(play).has_arcs_and_parts
    asked = {
        "distance": True,
        "band": not strike.melee,
        "caught": strike.piercing or (strike.aims_at_point and strike.needs_roll),
        "in_arc": opposed,
        "rear": opposed,
        "target_behind": opposed,
        "steps": opposed,
        "target_steps": opposed and names_targets,
        "hull_between": not strike.indirect or strike.piercing,
        "in_melee": True,
        "engages": True,
        "level": True,
        "on_deck": True,
        "target_level": names_targets,
        "target_on_deck": names_targets,
        "target_in_melee": names_targets and bool(play.game.melees),
    }
    return tuple(fact for fact, matters in asked.items() if matters)
