"""Commands made up at random from a match's own names and places. They know no rule, so most are illegal."""

from msgspec.structs import replace

from domain.model import corrections as put
from domain.model import declarations as say
from domain.model.facts import Band, Facts
from domain.model.rule_ids import WAIVABLE, Rule
from domain.model.rulings import Amendment, Dispute, RuledResult, Ruling, SetClock
from domain.model.setup.gear import Effect, EffectKind
from domain.model.setup.scenario import BoardKind
from domain.model.setup.units import Player, Referee, UnitSheet
from domain.model.spot import SpotModifier, SpotRoll
from domain.model.vocabulary import STOCK_PARTS, Condition, Level, Side, StandingOrder
from tests.support.table import parsed, red

HEX_STEPS = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]


class Guesser:
    def __init__(self, random, match):
        self.random, self.match, self.game = random, match, match.game
        self.board = match.setup.board_kind
        phase, reaction = self.game.phase, self.game.reaction
        due = [self.game.units[unit] for unit in reaction.units] if reaction else []
        due = due or self.game.standing(phase and phase.side)
        everyone = list(self.game.units.values())
        self.unit = self.one(due if due and random.random() < 0.9 else everyone)

    def one(self, choices):
        return self.random.choice(list(choices))

    def maybe(self, value, chance=0.3, otherwise=None):
        return value if self.random.random() < chance else otherwise

    def author(self):
        return self.one(["referee", self.unit.player, self.unit.player, self.one([*self.game.players, "x"])])

    def target(self):
        return self.one([*self.game.units, *self.game.units, "red-carrier", "blue-carrier", "nobody"])

    def targets(self, most):
        return tuple(self.target() for _ in range(self.random.randint(0, most)))

    def weapon(self):
        return self.one([*self.unit.weapons, "unarmed"])

    def part(self):
        of_bodies = [part for unit in self.game.units.values() if unit.profile.body for part in unit.parts]
        return self.one([*STOCK_PARTS, *of_bodies])

    def facing(self):
        return self.one([0, 60, 120, 180, 240, 300, 45])

    def point(self, near=None):
        x, y = near or self.unit.at or (0, 0)
        if self.board is BoardKind.HEXES:
            dx, dy = self.one(HEX_STEPS)
            return x + dx, y + dy
        spread = self.one([60, 200, 500])
        return x + self.random.randint(-spread, spread), y + self.random.randint(-spread, spread)

    def place(self):
        """A point, or none on the tape board, and now and then the wrong one of the two."""
        wanted = (self.board is not BoardKind.TAPE) == (self.random.random() < 0.95)
        return self.point(self.one(self.game.units.values()).at) if wanted else None

    def path(self):
        path = []
        for _ in range(0 if self.board is BoardKind.TAPE else self.one([0, 1, 1, 1, 2, 3, 5])):
            path.append(self.point(path[-1] if path else None))
        return tuple(path)

    def legs(self):
        length, degrees = self.one([0, 75, 200, 601]), self.random.randint(-100, 100)
        if self.match.setup.on_hexes:
            length, degrees = self.one([0, 1, 2, 5]), self.one([-120, -60, 0, 45, 60, 180])
        legs = [say.Leg(ahead=length), say.Leg(astern=length), say.Leg(pivot=degrees)] * 3 + [say.Leg()]
        return tuple(self.random.sample(legs, self.random.randint(0, 3)))

    def marks(self):
        return self.one(
            [{"target": self.target()}] * 3 + [{"targets": self.targets(3)}, {"at": self.place()}]
        )

    def facts(self, names=Facts.__struct_fields__):
        units = tuple(self.random.sample(list(self.game.units), min(2, len(self.game.units))))
        values = {
            "distance": self.one([0, 1, 3, 150, 151, 600, 601]),
            "band": self.one(Band),
            **dict.fromkeys(("in_arc", "rail_clear"), False),
            **dict.fromkeys(("hull_between", "target_behind"), True),
            "rear": self.one([True, units]),
            "caught": self.targets(3),
            **dict.fromkeys(("near_hull", "engages"), units[:1]),
            **{name: self.random.randint(0, 6) for name in ("steps", "target_steps")},
            **{name: self.one(Level) for name in ("level", "target_level")},
            **{name: self.one(Side) for name in ("on_deck", "target_on_deck")},
            **{name: self.one([True, False]) for name in ("in_melee", "target_in_melee")},
            "minefields": self.one([1, 2]),
            "on_catapult": self.one(self.game.units),
        }
        return Facts(**{name: values[name] for name in names if self.random.random() < 2 / (2 + len(names))})

    def declaration(self):
        unit, side, maybe, one = self.unit.id, self.maybe(self.one(Side)), self.maybe, self.one
        aim = one([say.Aim(part=self.part()), say.Aim(weapon=self.weapon()), say.Aim()])
        way = {"level": maybe(one(Level)), "via": maybe(one(["air", "underwater"]), 0.2)}
        move = say.Move(unit, self.path(), maybe(self.facing()), **way, boost=maybe(True, 0.2, False))
        wide_view = maybe(True, 0.15, False)
        attack = say.Attack(unit, self.weapon(), aim=maybe(aim, 0.2), wide_view=wide_view, **self.marks())
        use = say.Use(unit, one([*self.unit.abilities, "magic"]), **self.marks())
        declaration = one(
            [
                *[move, attack, use] * 5,
                say.Ready("0123456789abcdef", side=side, commitment=maybe("0" * 64)),
                say.RollFirst(),
                say.Done(maybe(one(self.game.players))),
                say.EndPhase(side=side),
                say.Sail(self.legs(), side=side),
                say.AimCatapult(one([-46, -45, 10, 45, 46]), side=side),
                say.AutoLand(unit, self.place()),
                say.FireMissile(unit, one([1, 2]), maybe(self.target())),
                say.Resupply(unit),
                say.HandOver(unit, self.weapon(), self.target()),
                say.Purge(unit, one([*self.unit.weapons, *self.unit.abilities, "hat"])),
                say.Rally(unit),
                say.Substitute(unit),
                say.Counter(unit, maybe(self.weapon(), 0.6)),
                say.Decline(maybe(unit, 0.5), side=side),
                say.SetOrder(unit, one(StandingOrder)),
                maybe(say.Concede(side=side), 0.05, move),
            ]
        )
        return replace(declaration, facts=maybe(self.facts(), 0.5 if self.board is BoardKind.TAPE else 0.02))

    def by_a_referees_leave(self):
        if self.random.random() < 0.3 and isinstance(strike := self.declaration(), say.Modifiable):
            roll, target = self.one(SpotRoll), self.maybe(self.target())
            spot = SpotModifier(
                "fog", self.one([-20, -2, 0, 3]), roll, target, self.one([True, False, False])
            )
            return replace(strike, modifiers=(spot,))
        if self.random.random() < 0.7:
            waive = self.random.sample(sorted(WAIVABLE), self.one([2, len(WAIVABLE)]))
            return replace(self.declaration(), waive=(*waive, *self.maybe([Rule.RATING_ROLL], 0.05, [])))
        effects = (Effect(self.one(EffectKind)),)
        awards = [
            say.Award(each, self.one([0, 7, "rolled"]), self.part(), effects) for each in self.targets(3)
        ]
        rolls, sp = self.one([0, 1, 2]), self.one([0, 1, 9])
        return say.Adjudicate(self.unit.id, "a trick", rolls, tuple(awards), sp, self.one([True, False]))

    def seq(self):
        return max(1, self.match.seq - self.one([0, 1, 2, 3, 5, 8, 13, 21, 55, -1]))

    def dispute(self):
        return Dispute(self.seq(), "Measure it again.", self.maybe(self.declaration()))

    def ruling(self):
        one, maybe = self.one, self.maybe
        entries = [entry.seq for entry in self.match.entries()][:8] or [1]
        amendment = Amendment(
            one(entries), maybe(self.declaration(), 0.4), maybe(tuple(entries[:2]), 0.3, ())
        )
        corrections = {"corrections": tuple(self.correction() for _ in range(one([1, 1, 2])))}
        parts = [
            *[corrections] * 6,
            *[{"rewind_to": max(1, one(entries) - 1)}, {"amend": amendment}] * 2,
            {"rewind_to": self.seq(), "keep_roster": one([True, False])},
            {"take_back": one([note.seq for note in self.match.ledger.rulings[-4:]] or [1])},
            {"dispute": one([case.seq for case in self.match.ledger.disputes] or [1])},
            {"pause": one([True, False])},
            {"call_time": True},
            {"extend_s": one([0, 60]), "extend_turns": one([0, 1])},
            {"set_clock": SetClock(one([None, 0]), one([0, 5000, 10**9]), maybe(one(entries)))},
            {"appoint": Referee(one(["second", "red-1"]))},
            {"result": maybe(RuledResult(one([None, *Side]), one([True, False])))},
        ]
        return Ruling(reason="So ruled.", **one(parts) | maybe(one(parts), 0.3, {}))

    def correction(self):
        unit, one, maybe, player = self.unit.id, self.one, self.maybe, self.one(self.game.players)
        either, newcomer = [True, False], red(one(["late", unit]), self.place(), "flight", player=player)
        del newcomer["side"]
        # The guesses need a unit to speak of, so the last few are never withdrawn.
        leaving = [put.WithdrawUnit(unit), put.WithdrawPlayer(player)] * (
            any(other.player != player and other.id != unit for other in self.game.units.values())
        )
        return one(
            [
                put.SetUnit(unit, maybe(one([0, 1])), None, maybe(3), maybe(one([1, 2])), maybe(one(either))),
                put.SetUnit(one(self.game.units), out=one(either)),
                put.SetPart(unit, self.part(), maybe(0), maybe(one(either), 0.7)),
                put.SetWeapon(unit, self.weapon(), maybe(0), maybe(1), maybe(one(either))),
                put.SetCondition(unit, one(Condition), one(either)),
                put.SetCondition(unit, Condition.DEMORALISED),
                put.SetPlace(unit, self.place(), maybe(self.facing()), maybe(one(Level)), maybe(one(Side))),
                put.ClearResult(unit),
                put.Overboard(unit),
                put.SetCarrier(one(Side), maybe(one([0, 5])), maybe(self.place()), maybe(self.facing())),
                put.AddPlayer(Player(id=one(["newcomer", player]), side=one(Side))),
                put.AddUnit(parsed(newcomer, UnitSheet)),
                put.ReassignPlayer(player, one(Side)),
                put.ReassignUnit(unit, player),
                *leaving,
            ]
        )
