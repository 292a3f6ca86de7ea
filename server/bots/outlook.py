"""A match as one side's bot sees it."""

from random import Random

from domain.model.setup.gear import Strike, Weapon
from domain.model.state import Match
from domain.model.units import Target, Unit
from domain.model.vocabulary import Level, Point, Side
from domain.rules.board.choice import map_of
from domain.rules.board.map import Hull
from domain.rules.board.questions import Mark
from domain.rules.combat.choice import model_of
from domain.rules.play import Play
from server.bots.fitness import loaded_weapons


class Outlook:
    """`play` is a trial: the rules can be asked anything through it, and no die is drawn."""

    def __init__(self, match: Match, side: Side, captain: str, random: Random) -> None:
        self.side = side
        self.random = random
        self.game = match.game
        self.play = Play(match, captain, match.at, None)
        self.board = map_of(self.play)
        self.model = model_of(self.play)
        self.friends = match.game.standing(side)
        self.enemies = match.game.standing(side.enemy)

    def trial_for(self, unit: Unit) -> Play:
        return Play(self.play.match, unit.player, self.play.at, None)

    def hull(self, side: Side) -> Hull:
        return self.board.hull(self.game.carriers[side])

    def length(self, start: Point, end: Point) -> int:
        return self.board.span(start, end).millimetres

    def distance(self, unit: Unit, mark: Mark) -> int:
        return self.board.distance(unit, mark).millimetres

    def reach(self, strike: Strike) -> int:
        return self.model.bands(strike)[-1]

    def best_range(self, weapon: Weapon) -> int:
        return self.model.bands(weapon)[0]

    def punch(self, strike: Strike) -> float:
        """Roughly the damage of a hit."""
        if strike.harmless:
            return 0
        if self.model.has_arcs_and_parts:
            return strike.power or 0
        return ((strike.rating or 0) + 1) / 2 + strike.bonus

    def weapon_against(self, unit: Unit, target: Target, level: Level) -> Weapon | None:
        """The hardest-hitting weapon that the unit, at `level`, could bring to bear."""
        target_level = target.level if isinstance(target, Unit) else Level.SURFACE
        weapons = [
            weapon
            for weapon in (*loaded_weapons(unit), self.play.house.unarmed)
            if not weapon.harmless and _spans(weapon, level, target_level)
        ]
        return max(weapons, key=lambda weapon: self.punch(weapon) / (2 if weapon.melee else 1), default=None)


def _spans(weapon: Weapon, level: Level, target_level: Level) -> bool:
    if Level.UNDERWATER in (level, target_level) and not weapon.underwater:
        return False
    return weapon.air_usable if level is Level.AIR else weapon.anti_air or target_level is not Level.AIR
