"""A match on real dice, with no server: set it up in a line, declare, and look at what happened.

table = Table(HEXES, red("wolf", (0, 0)), blue("horn", (4, 0))).skip_to("red", "action")
table.declare("attack", unit="wolf", weapon="gun", target="horn", dice=[6, 6])
assert table.rolls[0].target == 9
assert table.refusal("resupply", unit="horn") == ("turn.phase", "wrong_phase")
"""

from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from domain.model.declarations import Declaration
from domain.model.dice import SealedDice
from domain.model.refusal import DiceNeeded, Refusal
from domain.model.rulings import Dispute, Ruling
from domain.model.setup.scenario import SCENARIOS
from domain.model.setup.sheet import SetupSheet
from domain.model.vocabulary import Part, Side
from domain.record.chain import timestamp
from domain.record.lines import read_line
from domain.rules.decide import create_match, decide, try_out
from domain.setup.resolve import resolve

HEXES, MACHINES, DOLLS = "hex-skirmish", "carrier-battle", "doll-carrier-battle"
HEX_SEA = "doll-hex-carrier-battle"
START = datetime(2026, 1, 1, tzinfo=UTC)
DICE = SealedDice(bytes(32), bytes(32))

rule = pytest.mark.rule
in_both_models = pytest.mark.parametrize("scenario", [MACHINES, DOLLS])

GUN = {"id": "gun", "power": 4, "range": [3, 6, 9], "rating": 3, "range_mm": [450, 900]}
"""A weapon for either combat model, with no flags and no limit on ammunition."""

BERTHS = {"red": {"at": (1000, 1000), "facing": 0}, "blue": {"at": (4000, 1000), "facing": 180}}
"""The hulls lie at x 400–1600 and 3400–4600, y 800–1200. Red's catapult spot is (1200, 1100)."""

HEX_BERTHS = {"red": {"at": (-8, 0), "facing": 0}, "blue": {"at": (8, 0), "facing": 180}}

_FIGHTER = {
    "stats": {"shooting": 8, "melee": 8, "evasion": 6},
    "pilot": {"gunnery": 8, "piloting": 8, "evasion": 6},
    "parts": {part.value: {"armor": 5, "protection": 1, "core": 10} for part in Part},
    "weapons": [GUN],
}


def red(unit_id, at=None, *traits, **sheet):
    """Skill 8, evasion 6, every part 5/1/10 (or 6 HP), move 4 and a GUN, unless `sheet` says otherwise."""
    abilities = [*({"id": trait, "traits": [trait]} for trait in traits), *sheet.pop("abilities", ())]
    return _FIGHTER | {"id": unit_id, "side": "red", "at": at, "abilities": abilities} | sheet


def blue(unit_id, at=None, *traits, **sheet):
    return red(unit_id, at, *traits, **sheet) | {"side": "blue"}


def setup_sheet(scenario, *units, **fields):
    """Red goes first. A side's units go two by two to its players: `red-1` (the captain), `red-2` …"""
    players, roster = {"red-1": "red", "blue-1": "blue"}, []
    for index, unit in enumerate(units):
        side = unit["side"]
        player = unit.get("player") or f"{side}-{sum(u['side'] == side for u in units[:index]) // 2 + 1}"
        players[player] = side
        roster.append({key: value for key, value in unit.items() if key != "side"} | {"player": player})
    sheet = {"scenario": scenario, "dice": "table", "first": "red", "turn_limit": 10, "units": roster}
    sheet["players"] = [{"id": player, "side": side} for player, side in players.items()]
    if SCENARIOS[scenario].carriers and fields.get("board") != "tape":
        sheet["carriers"] = HEX_BERTHS if SCENARIOS[scenario].board == "hexes" else BERTHS
    return sheet | fields


def parsed(value, kind):
    """As the API would read it."""
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


class Table:
    """`match` is the match as it stands, `record` all its lines, and `events` those of the last commit."""

    def __init__(self, scenario, *units, **fields):
        self.record, self.now = [], START
        setup = resolve(parsed(setup_sheet(scenario, *units, **fields), SetupSheet))
        self._keep(create_match("00000000-0000-4000-8000-000000000000", setup, timestamp(START), DICE))

    def _keep(self, commit):
        assert [read_line(recorded.line) for recorded in commit.events] == list(commit.events)
        self.match, self.events = commit.match, [recorded.event for recorded in commit.events]
        self.record += commit.events
        return self

    def decide(self, command, by):
        """The commit that a command would make. It is not kept."""
        return decide(self.match, command, by, timestamp(self.now), DICE)

    def declare(self, kind, by="referee", **fields):
        return self._keep(self.decide(parsed({"type": kind, **fields}, Declaration), by))

    def ruling(self, **fields):
        return self._keep(self.decide(parsed({"reason": "a test", **fields}, Ruling), "referee"))

    def dispute(self, seq, by="red-1", **fields):
        return self._keep(self.decide(parsed({"seq": seq, "reason": "a test", **fields}, Dispute), by))

    def correct(self, kind, **fields):
        return self.ruling(corrections=[{"type": kind, **fields}])

    def refusal(self, kind, by="referee", **fields):
        """The rule and cause that forbid a declaration before any die is drawn, or None. Nothing changes."""
        try:
            try_out(self.match, parsed({"type": kind, **fields}, Declaration), by)
        except Refusal as refusal:
            return refusal.rule.value, refusal.cause.value
        return None

    def next_roll(self, kind, by="referee", **fields):
        """The roll that a declaration asks for after the `dice` that it brings. Nothing changes."""
        with pytest.raises(DiceNeeded) as needed:
            self.decide(parsed({"type": kind, **fields}, Declaration), by)
        return needed.value.roll

    def skip_to(self, side, kind):
        """End this phase, and any others before that side's next `movement` or `action`."""
        self.declare("end_phase")
        while (self.game.phase.side, self.game.phase.kind) != (side, kind):
            self.declare("end_phase")
        return self

    def end_turn(self):
        turn = self.game.turn
        while self.game.turn == turn and self.game.result is None:
            self.declare("end_phase")
        return self

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        return self

    @property
    def game(self):
        return self.match.game

    def __getitem__(self, name):
        """A unit, or `red-carrier` or `blue-carrier`."""
        side = name.removesuffix("-carrier")
        return self.game.units[name] if side == name else self.game.carriers[Side(side)]

    def happened(self, name):
        """The last commit's events of one type, by its name in the record, such as `attack_hit`."""
        return [recorded.event for recorded in self.record[-len(self.events) :] if recorded.type == name]

    @property
    def rolls(self):
        return self.happened("dice_rolled")


def modifiers(roll):
    return {modifier.name.value: modifier.value for modifier in roll.modifiers}
