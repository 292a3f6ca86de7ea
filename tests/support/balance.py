"""How a set-up's bot matches come out."""

from collections import Counter
from dataclasses import dataclass, field

from domain.model.events.combat import CarrierDamaged
from domain.model.rule_ids import Rule


@dataclass
class Balance:
    matches: int = 0
    turns: int = 0
    sinkings: int = 0
    won_by_first: int = 0
    won_by_second: int = 0
    wins: Counter = field(default_factory=Counter)
    carrier_damage: Counter = field(default_factory=Counter)

    def add(self, commits):
        for commit in commits:
            for recorded in commit.events:
                if isinstance(recorded.event, CarrierDamaged):
                    self.carrier_damage[recorded.event.rule] += recorded.event.damage
        game = commit.match.game
        self.matches += 1
        self.turns += game.turn
        self.sinkings += any(carrier.is_sunk for carrier in game.carriers.values())
        self.won_by_first += game.result.winner is game.first
        self.won_by_second += game.result.winner is game.first.enemy
        self.wins[game.result.winner] += 1

    @property
    def missile_share(self):
        return self.carrier_damage[Rule.MISSILE_ROLL] / self.carrier_damage.total()
