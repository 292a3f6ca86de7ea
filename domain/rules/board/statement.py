"""Reading a declaration on the tape board: what its facts say, and what they leave understood."""

from typing import Final, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.model.declarations import Aimed, Attack, AutoLand, Counter, Done, EndPhase, ForUnit, Move, Use
from domain.model.facts import Band, Facts
from domain.model.units import Unit
from domain.model.vocabulary import PhaseKind, Side
from domain.rules.play import Play

_PLAIN: Final = Facts()


class Statement(Struct, frozen=True):
    play: Play
    facts: Facts

    @classmethod
    def of(cls, play: Play) -> Self:
        """Counter-fire goes back along the line measured for the attack, unless it says otherwise."""
        declaration, reaction = play.declaration, play.game.reaction
        stated = (declaration and declaration.facts) or _PLAIN
        if reaction is None or reaction.facts is None or not isinstance(declaration, Counter):
            return cls(play, stated)
        line = reaction.facts if stated.band is None else replace(reaction.facts, distance=None)
        changed = {name: value for name, value in asdict(stated).items() if value != getattr(_PLAIN, name)}
        return cls(play, replace(line, **changed))

    @property
    def subject(self) -> str | None:
        """The unit that the facts are about."""
        declaration = self.play.declaration
        return declaration.unit if isinstance(declaration, ForUnit) else self.facts.on_catapult

    @property
    def named(self) -> tuple[str, ...]:
        declaration = self.play.declaration
        return declaration.named_targets if isinstance(declaration, Aimed) else ()

    @property
    def named_units(self) -> list[Unit]:
        units = self.play.game.units
        return [units[target] for target in self.named if target in units]

    @property
    def millimetres(self) -> int | None:
        distance = self.facts.distance
        return distance and distance * self.play.setup.unit_of_length

    def ends_movement_of(self, side: Side) -> bool:
        declaration, phase = self.play.declaration, self.play.phase
        if phase.side is not side or phase.kind is not PhaseKind.MOVEMENT:
            return False
        if isinstance(declaration, Done):
            finished = {*phase.done, declaration.player or self.play.by}
            return all(unit.player in finished for unit in self.play.game.standing(side))
        return isinstance(declaration, EndPhase)

    @property
    def melee(self) -> set[str]:
        """Who is in the one melee that the declaration speaks of."""
        unit, facts = self.play.game.units.get(self.subject or ""), self.facts
        if unit is None or self.play.setup.on_hexes:
            return set()
        engaged = {
            *(() if self.is_on_its_way else facts.engages),
            *(foe.id for foe in self.foes_at_hand(unit)),
        }
        return engaged | {unit.id} if engaged or facts.in_melee else set()

    @property
    def is_on_its_way(self) -> bool:
        """Those that a move or a landing engages are in melee only once it has been made."""
        play, declaration = self.play, self.play.declaration
        if play.behaviours.tape_keeps_melee:
            return isinstance(declaration, Move | AutoLand)  # Once it has, the record says so.
        return isinstance(declaration, Move) and declaration.unit not in play.phase.moved

    @property
    def is_beyond_arms_length(self) -> bool:
        """Whether the facts put the target too far off for a melee."""
        if self.facts.distance is not None:
            return self.facts.distance > self.play.house.melee_reach
        return self.facts.band not in (None, Band.SHORT)

    def enemy_targets(self, unit: Unit) -> list[Unit]:
        game, targets = self.play.game, self.named_units
        if game.reaction is not None and isinstance(self.play.declaration, Counter):
            targets = [game.units[game.reaction.attacker]]
        return [target for target in targets if target.side is not unit.side]

    def foes_at_hand(self, unit: Unit) -> list[Unit]:
        """Unless the facts say, a unit is in melee with a target at arm's length and at its own level."""
        enemies = self.enemy_targets(unit)
        if self.facts.in_melee is not None:
            return enemies if self.facts.in_melee else []
        return [enemy for enemy in enemies if enemy.level is unit.level and self._is_at_arms_length(unit)]

    def _is_at_arms_length(self, unit: Unit) -> bool:
        if self.facts.distance is not None:
            return self.facts.distance <= self.play.house.melee_reach
        match self.play.declaration:
            case Attack(weapon=weapon):
                return weapon not in unit.weapons or unit.weapons[weapon].sheet.melee
            case Use(ability=ability) if ability in unit.abilities:
                strike = unit.abilities[ability].sheet.strike
                return strike is not None and strike.melee
            case _:
                return False
