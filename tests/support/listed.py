"""Reading a list of options as a page would: does it offer this declaration, or this point?"""

from itertools import pairwise

from msgspec.structs import asdict

from domain.model.declarations import Aimed, AutoLand, Move, Use
from domain.model.vocabulary import Level

_EXTRAS = ("dice", "facts", "target", "targets")
_INFERRED = ("side", "player", "weapon", "commitment")


def offers(option, declaration, match):
    listed = option.declaration
    if type(listed) is not type(declaration):
        return False
    if isinstance(declaration, Move):
        return _offers_move(option, declaration, match.game.units[declaration.unit])
    if isinstance(declaration, AutoLand) and option.ground and option.ground.hexes:
        return listed.unit == declaration.unit and declaration.at in [each.at for each in option.ground.hexes]
    differing = {
        field
        for field, value in asdict(declaration).items()
        if value != getattr(listed, field) and field not in (*_EXTRAS, *option.vary)
        if not (value is None and field in _INFERRED)
    }
    return not differing and (not isinstance(declaration, Aimed) or _offers_marks(option, declaration))


def _offers_move(option, move, unit):
    listed = option.declaration
    same = (listed.unit, listed.boost, _way(listed, unit)) == (move.unit, move.boost, _way(move, unit))
    hexes = [each.at for each in option.ground.hexes] if option.ground else []
    return same and (not hexes or (unit.at, *move.path)[-1] in hexes)


def _way(move, unit):
    """The level that a move travels at, and the one that it ends at unless that is just the ground."""
    facts, off_the_ground = move.facts, (Level.AIR, Level.UNDERWATER)
    level = move.level or (facts and (Level.DECK if facts.on_deck else facts.level))
    if unit.level in off_the_ground:
        return unit.level, level or unit.level
    return (level, level) if level in off_the_ground else (move.via, None)


def _offers_marks(option, declaration):
    targets, choose, ground = declaration.named_targets, option.choose, option.ground
    if "at" in option.vary:
        return ground is not None and (not ground.hexes or declaration.at in [h.at for h in ground.hexes])
    if choose is not None:
        return choose.fewest <= len(targets) <= choose.most and set(targets) <= set(choose.among)
    if getattr(declaration, "aim", None) not in (None, *(each.aim for each in option.aims)):
        return False
    on_itself = isinstance(declaration, Use) and option.declaration.named_targets == (declaration.unit,)
    return targets == option.declaration.named_targets or (on_itself and not targets)


def covers(ground, point):
    return any(_encloses(each, point) for each in ground.outlines) and not any(
        _encloses(each, point) for each in ground.holes
    )


def _encloses(polygon, point):
    x, y = point
    crossings = [
        x0 + (y - y0) * (x1 - x0) / (y1 - y0) > x
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]])
        if (y0 > y) != (y1 > y)
    ]
    return sum(crossings) % 2 == 1
