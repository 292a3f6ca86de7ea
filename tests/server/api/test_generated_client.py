"""A client that openapi-python-client makes from the schema, with no configuration, against a real server."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from uuid import UUID

import pytest

from tests.support.client import ORGANISER_TOKEN, PATIENCE_S
from tests.support.sheets import DUEL, THICK_ARMOUR

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def schema(server):
    return server.get("/openapi.json").json()


@pytest.fixture(scope="module")
def package(schema, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")
    (folder / "openapi.json").write_text(json.dumps(schema), encoding="utf-8")
    generate = "-m openapi_python_client generate --path openapi.json --meta none --fail-on-warning"
    done = subprocess.run([sys.executable, *generate.split()], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("flattop_client")


@pytest.fixture(scope="module")
def models(package):
    return import_module("flattop_client.models")


def operation(name):
    return import_module(f"flattop_client.api.default.{name}")


def caller(package, server, token):
    """Calls an operation by its id. A model must hold all that the server said, and nothing else."""

    def call(name, /, *path, **arguments):
        options = {"timeout": PATIENCE_S, "httpx_args": {"trust_env": False}}
        with package.AuthenticatedClient(server.url, token, **options) as client:
            answer = operation(name).sync_detailed(*path, client=client, **arguments)
        if hasattr(answer.parsed, "to_dict"):
            assert answer.parsed.to_dict() == json.loads(answer.content)
        return answer.parsed

    return call


def test_no_route_or_shape_is_left_out(schema, models):
    names = [each["operationId"] for path in schema["paths"].values() for each in path.values()]
    assert len(set(names)) == len(names)
    assert [name for name in names if not callable(operation(name).sync_detailed)] == []
    assert set(schema["components"]["schemas"]) - set(models.__all__) == set()


def test_it_plays_a_turn_and_reads_it_back(server, package, models):
    organiser = caller(package, server, ORGANISER_TOKEN)
    units = [unit | {"parts": THICK_ARMOUR} for unit in DUEL["units"]]
    setup = models.SetupSheet.from_dict(DUEL | {"units": units, "dice": "server"})
    opened = organiser("create_match", body=setup)
    match = UUID(opened.id)
    red, blue = (caller(package, server, opened.tokens.players[player]) for player in ("aoi", "ren"))
    end_phase = models.EndPhase(models.EndPhaseType.END_PHASE)
    shot = models.Attack(models.AttackType.ATTACK, "wolf", "cannon", target="horn")

    red("declare", match, body=models.Ready(models.ReadyType.READY, nonce="a" * 16))
    blue("declare", match, body=models.Ready(models.ReadyType.READY, nonce="b" * 16))
    refusal = red("declare", match, body=shot)
    assert (type(refusal), refusal.status, refusal.rule) == (models.Problem, 422, "turn.phase")
    path = [[-3, 0], [-2, 0], [-1, 0], [0, 0]]
    red("declare", match, body=models.Move(models.MoveType.MOVE, "wolf", path), idempotency_key="advance")
    red("declare", match, body=end_phase)
    blue("declare", match, body=end_phase)
    assert models.Attack in {type(option.declaration) for option in red("list_options", match).options}
    assert red("preview_declaration", match, body=shot).legal
    fired = red("declare", match, body=shot)
    red("declare", match, body=end_phase)
    last = blue("declare", match, body=end_phase)

    state = blue("read_state", match)
    assert (state.turn, state.units["wolf"].at) == (2, [0, 0])
    events = blue("read_events", match).events
    assert (events[-1].seq, events[-1].hash_) == (last.receipt.seq, last.receipt.hash_)
    assert "dice_rolled" in [event.type_ for event in fired.events]
    assert events[fired.events[0].seq - 1 : fired.receipt.seq] == fired.events
    for name in ("read_match", "read_summary", "read_luck", "list_entries"):
        assert not isinstance(red(name, match), models.Problem)
    assert not isinstance(red("read_case", match, fired.events[0].seq), models.Problem)


def test_the_manual_s_example_starts_a_match(server, package):
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, flags=re.DOTALL)
    printed = subprocess.check_output(
        [sys.executable, "-c", example.replace("http://127.0.0.1:8000", server.url)],
        cwd=Path(package.__file__).parents[1],
        env=os.environ | {"ORGANISER": ORGANISER_TOKEN, "no_proxy": "*"},
        text=True,
    )
    assert printed == "Turn 1\n"


@pytest.mark.parametrize("scenario", ["carrier-battle", "doll-carrier-battle"])
def test_it_takes_a_file_from_one_server_to_another(server, empty_server, package, models, scenario):
    here, there = (caller(package, each, ORGANISER_TOKEN) for each in (server, empty_server))
    match = UUID(here("create_match", body=here("read_stock_setup", models.ScenarioId(scenario))).id)
    record = here("export_match", match).payload.read()

    there("import_file", body=package.types.File(BytesIO(record)))

    assert there("read_state", match) == here("read_state", match)
    assert len(there("read_state", match).carriers.to_dict()) == 2
