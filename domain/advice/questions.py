"""The facts that the tape board asks of any declaration, even one that the rules refuse."""

from domain.advice.tape import facts_asked
from domain.model.declarations import Attack, Counter, Declaration, ForUnit, Use
from domain.model.setup.gear import Strike
from domain.model.setup.scenario import BoardKind
from domain.model.state import Match
from domain.rules.play import Play


def facts_to_ask(match: Match, declaration: Declaration, by: str) -> tuple[str, ...]:
    if match.setup.board_kind is not BoardKind.TAPE or match.game.phase is None:
        return ()
    return facts_asked(Play(match, by, match.at, None), declaration, _strike_of(match, declaration))


def _strike_of(match: Match, declaration: Declaration) -> Strike | None:
    unit = match.game.units.get(declaration.unit) if isinstance(declaration, ForUnit) else None
    match declaration:
        case Attack(weapon=weapon) | Counter(weapon=str(weapon)) if unit is not None:
            return unit.weapons[weapon].sheet if weapon in unit.weapons else match.setup.house.unarmed
        case Use(ability=ability) if unit is not None and ability in unit.abilities:
            return unit.abilities[ability].sheet.strike
        case _:
            return None
