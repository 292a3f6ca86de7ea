"""A commit in the making. The rules read the match through it, roll its dice, and add its events."""

from msgspec import Struct
from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Declaration
from domain.model.dice import Dice
from domain.model.events.authorship import LinkUsed, Signed
from domain.model.events.base import Event, Opening
from domain.model.events.match import DiceKept, DiceRolled, RuleWaived
from domain.model.refusal import Detail, DiceNeeded, Refusal
from domain.model.rolls import Check, Modifiers, Roll, total
from domain.model.rule_ids import Rule
from domain.model.state import Checkpoint, Game, Ledger, Match, Phase
from domain.model.units import Target, Unit
from domain.model.versions import VERSIONS
from domain.model.vocabulary import SYSTEM, Side
from domain.projection import advance
from domain.record.lines import Recorded, write_line


class RollReached(Exception):
    """A trial came to its first roll. Every check comes before that, so the declaration is legal."""


class Provenance(Struct, frozen=True, gc=False):
    """How an entry reached the server. Whoever has the history checks that the signature is genuine."""

    signed: Signed | None = None
    link: LinkUsed | None = None


class Play:
    """Each event is applied as it is added, so a rule always sees what the rule before it did.

    The match that it started from is immutable: to refuse, raise, and nothing has happened.
    With no `dice`, it is a trial, which stops at the first roll.
    With no `provenance`, nothing need be signed.
    """

    def __init__(
        self, match: Match, by: str, at: str, dice: Dice | None, provenance: Provenance | None = None
    ) -> None:
        if match.rules not in VERSIONS:
            raise Refusal(Rule.MATCH_VERSION, Cause.UNKNOWN_RULES, version=match.rules)
        self.match = match
        self.setup = match.setup
        self.house = match.setup.house
        self.behaviours = VERSIONS[match.rules]
        self.by = by
        self.at = at
        self.dice = dice
        self.provenance = provenance
        self.events: list[Recorded] = []
        self.declaration: Declaration | None = None
        self.faces_used = 0
        # While a ruling enters server dice again, they come from the declaration and none is drawn.
        self.keeps_dice = False
        # A declaration that is carried out later than it was made is held to the deadlines of that moment.
        self.first_made: Checkpoint | None = None
        self._waived: set[Rule] = set()

    def take_up(self, declaration: Declaration | None, author: str) -> None:
        """Turn to a declaration, whose faces, facts and waivers now apply."""
        self.declaration, self.by, self.faces_used, self._waived = declaration, author, 0, set()

    def aside(self) -> "Play":
        """A trial from this moment, for asking what would be allowed. It has the facts, but no waivers."""
        trial = Play(self.match, self.by, self.at, None)
        trial.declaration = self.declaration and replace(self.declaration, waive=())
        trial.keeps_dice = self.keeps_dice
        return trial

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def ledger(self) -> Ledger:
        return self.match.ledger

    @property
    def phase(self) -> Phase:
        phase = self.match.game.phase
        if phase is None:
            raise Refusal(Rule.TURN_FIRST, Cause.NOT_STARTED)
        return phase

    @property
    def by_referee(self) -> bool:
        return self.by in self.match.ledger.referees

    def speaks_for(self, player: str) -> bool:
        """turn.action: whether the author may declare for a player and their units."""
        if player == self.by or self.by_referee:
            return True
        players = self.match.game.players
        return players[self.by].commands_side and players[self.by].side is players[player].side

    def any_unit(self, unit_id: str, rule: Rule = Rule.TURN_ACTION) -> Unit:
        unit = self.match.game.units.get(unit_id)
        if unit is None:
            raise Refusal(rule, Cause.UNKNOWN_UNIT, unit=unit_id)
        return unit

    def unit(self, unit_id: str) -> Unit:
        """A unit that is still in play."""
        unit = self.any_unit(unit_id)
        if unit.out:
            raise Refusal(Rule.UNIT_OUT, Cause.UNIT_IS_OUT, unit=unit_id)
        return unit

    def target(self, target_id: str) -> Target:
        """A carrier, or a unit that is still in play."""
        for carrier in self.match.game.carriers.values():
            if carrier.id == target_id:
                return carrier
        return self.unit(target_id)

    def is_out(self, target_id: str) -> bool:
        unit = self.match.game.units.get(target_id)
        return unit is not None and unit.out

    def emit(self, event: Event) -> None:
        match = self.match
        author = self.by if isinstance(event, Opening) else SYSTEM
        recorded = write_line(match.hash, match.seq + 1, self.at, author, event)
        self.match = advance(match, (recorded,))
        self.events.append(recorded)

    def forbid(self, rule: Rule, cause: Cause, /, **details: Detail) -> None:
        """Refuse under a rule of reach or permission, unless a referee has waived it."""
        if self.declaration is None or rule not in self.declaration.waive:
            raise Refusal(rule, cause, **details)
        if rule not in self._waived:
            self._waived.add(rule)
            self.emit(RuleWaived(rule))

    def roll(self, rule: Rule, count: int, side: Side, unit: str | None = None) -> int:
        """Roll for a number, and give the sum."""
        faces = self._draw(Roll(rule, count, side, unit))
        self.emit(self._rolled(faces, rule, side, unit))
        return sum(faces)

    def check(self, rule: Rule, count: int, unit: Unit, modifiers: Modifiers) -> Check:
        """Roll against a target number."""
        target = total(modifiers)
        check = Check(self._draw(Roll(rule, count, unit.side, unit.id, target, modifiers)), target)
        self.emit(self._rolled(check.faces, rule, unit.side, unit.id, target, modifiers, check.succeeded))
        return check

    @property
    def _rolled(self) -> type[DiceRolled]:
        return DiceKept if self.keeps_dice else DiceRolled

    def _draw(self, roll: Roll) -> tuple[int, ...]:
        if self.dice is None:
            raise RollReached
        commitment = self.match.ledger.commitment
        if commitment is not None and not self.keeps_dice:
            numbers = range(commitment.drawn, commitment.drawn + roll.count)
            return tuple([self.dice.draw(commitment.nonces, number) for number in numbers])
        entered = () if self.declaration is None else self.declaration.dice
        faces = entered[self.faces_used : self.faces_used + roll.count]
        if len(faces) < roll.count:
            raise DiceNeeded(roll, self.faces_used)
        self.faces_used += roll.count
        return faces
