from random import Random

import msgspec
import pytest
import rfc8785

from domain.model.setup.scenario import ScenarioId
from domain.model.vocabulary import Side
from domain.projection import apply, project
from domain.record.lines import read_line
from server.bots.bot import next_declaration
from tests.support.servers import server_process, threaded_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def fresh_process(server, tmp_path_factory):
    """It has seen none of the play, so all that it knows of a match comes from Postgres."""
    with server_process(tmp_path_factory.mktemp("fresh"), database_url=server.database_url) as process:
        yield process


def recorded(events):
    return [read_line(rfc8785.dumps(event)) for event in events]


def states_as_bots_play(match, random):
    seen = project(recorded(match.events()))
    while not seen.game.result:
        author, declaration = next(filter(None, (next_declaration(seen, side, random) for side in Side)))
        for event in recorded(match.declare(msgspec.to_builtins(declaration), by=author)["events"]):
            seen = apply(seen, event)
        yield match.state()


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(ScenarioId)))
def test_a_fresh_process_rebuilds_every_state_that_the_server_reported(server, fresh_process, seed, scenario):
    dice = Random(seed)
    with threaded_server(server.database_url, new_seed=lambda: dice.randbytes(32)) as running:
        match = running.create(scenario=scenario, turn_limit=5)
        reported = list(states_as_bots_play(match, Random(seed)))
    rebuilt = match.through(fresh_process)
    for state in reported:
        assert rebuilt.state(at=state["seq"]) == state
    assert rebuilt.state() == reported[-1]
    assert reported[-1]["result"]
