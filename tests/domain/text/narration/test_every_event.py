"""Events and commands are made from their types, so that one added later can't go without words."""

import re
from functools import cache
from typing import get_args

import msgspec
import pytest
from msgspec import inspect
from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.corrections import Correction
from domain.model.declarations import Declaration, Ready
from domain.model.events.match import Declared, DiceRolled, MatchCreated
from domain.model.events.movement import LaunchStopped
from domain.model.rule_ids import Rule
from domain.model.setup.scenario import ScenarioId
from domain.model.setup.sheet import SetupSheet
from domain.record.lines import EVENT_NAMES, Recorded
from domain.setup.resolve import resolve
from domain.text.narration import Language, Narrator
from domain.text.narration.phrasebook import phrasebook
from server.bots.simulation import simulate
from tests.support.table import DOLLS, HEXES, Table, blue, red

pytestmark = pytest.mark.parametrize("language", Language)

UNWORDED = re.compile(r"[{}]|\b(event|declaration|correction|cause|change|fact|leg|roll|counted)\.[a-z]|None")


def sample(shape, *, full):
    """A value of a type: with everything that it may hold, or with as little."""
    match shape:
        case inspect.Metadata(type=inner):
            return sample(inner, full=full)
        case inspect.UnionType(types=types):
            return None if shape.includes_none and not full else sample(types[0], full=full)
        case inspect.StructType(cls=cls, fields=fields):
            given = {f.name: sample(f.type, full=full) for f in fields if full or f.required}
            return cls(**given | ({"nonce": "x"} if cls is Ready else {}))
        case inspect.EnumType(cls=cls):
            return Cause.RAIL_BLOCKED if cls is Cause else next(iter(cls))
        case inspect.TupleType(item_types=items):
            return tuple(sample(item, full=full) for item in items)
        case inspect.VarTupleType(item_type=item):
            return (sample(item, full=full),) * 3
        case inspect.LiteralType(values=values):
            return values[0]
    return {inspect.StrType: "x", inspect.IntType: 2, inspect.BoolType: full, inspect.DictType: {}}[
        type(shape)
    ]


def samples(kind):
    return [sample(inspect.type_info(kind), full=full) for full in (True, False)]


@pytest.fixture(params=[HEXES, DOLLS])
def table(request):
    return Table(request.param, red("a"), blue("b"))


def assert_worded(text):
    assert text
    assert not UNWORDED.search(text), text


def test_every_type_of_event_is_told_whatever_it_leaves_out_and_whichever_rule_it_cites(table, language):
    narrators = [Narrator(table.match, language, bcdice=bcdice) for bcdice in (False, True)]
    for kind, name in EVENT_NAMES.items():
        events = [table.record[0].event] if kind is MatchCreated else samples(kind)
        if "rule" in kind.__struct_fields__:
            prefix = "roll." if kind is DiceRolled else f"event.{name}."
            keys = [key for key in phrasebook(language) if key.startswith(prefix)]
            cited = [rule for rule in Rule if any(key.endswith(rule) for key in keys)]
            events += [replace(event, rule=rule) for event in events for rule in cited]
        for event in events:
            for narrator in narrators:
                assert_worded(narrator.line(Recorded(1, "", "red-1", event, "", b"")).text)


def test_every_reason_for_stopping_a_launch_is_told(table, language):
    causes = "carrier_is_sunk is_stunned is_fallen used_its_booster in_melee"
    obstacles = "rail_blocked launch_off_the_table launch_place_taken"
    for cause in f"{causes} {obstacles}".split():
        event = LaunchStopped("a", Rule.LAUNCH_RAIL, Cause(cause))
        assert_worded(Narrator(table.match, language).line(Recorded(1, "", "system", event, "", b"")).text)


def test_every_declaration_and_correction_is_told(table, language):
    narrator = Narrator(table.match, language)
    for union, tell in ((Declaration, narrator.declaration), (Correction, narrator.correction)):
        for kind in get_args(union):
            for command in samples(kind):
                assert_worded(tell(command))


def test_every_fact_is_told_whichever_way_it_is_stated(table, language):
    for fields in ({"in_arc": False, "rail_clear": False, "in_melee": False}, {"rear": ["b"]}, {"rear": []}):
        attack = {"type": "attack", "unit": "a", "weapon": "gun", "facts": fields}
        event = Declared(msgspec.convert(attack, Declaration))
        assert_worded(Narrator(table.match, language).line(Recorded(1, "", "red-1", event, "", b"")).text)


@cache
def played(scenario):
    return list(simulate(resolve(SetupSheet(scenario=scenario)), seed=1))


@pytest.mark.parametrize("scenario", ScenarioId)
def test_a_whole_match_is_told_with_names_and_no_ids(language, scenario):
    commits = played(scenario)
    match = commits[-1].match

    lines = Narrator(match, language).lines(recorded for commit in commits for recorded in commit.events)

    assert [line.seq for line in lines] == list(range(1, match.seq + 1))
    story = "\n".join(line.text for line in lines)
    assert_worded(story)
    assert not [unit for unit in (*match.game.units, "red-carrier", "blue-carrier") if unit in story]
