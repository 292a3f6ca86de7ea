"""Schemathesis over every operation, with real ids and tokens so that it gets past 401 and 404."""

import os
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode

from tests.support.client import ORGANISER_TOKEN, PATIENCE_S
from tests.support.publishing import venue_token
from tests.support.sheets import DUEL, duel_on_server_dice
from tests.support.tournaments import RemoteTournament

pytestmark = pytest.mark.slow

EXAMPLES = int(os.environ.get("FLATTOP_TEST_EXAMPLES", "3"))
SEED = int(os.environ.get("FLATTOP_TEST_SEED", "1"))
# A stream never ends. The other is only there in a demo.
LEFT_OUT = ("/api/v1/matches/{match_id}/stream", "/api/v1/demo/matches")
REAL = {
    "unit": "wolf",
    "target": "horn",
    "weapon": "cannon",
    "player": "aoi",
    "by": "aoi",
    "team": "a",
    "red": "a",
    "blue": "b",
    "round": 1,
    "seq": 3,
    "at": 3,
    "rule_id": "turn.first",
    "scenario": "hex-skirmish",
}


def with_real_names(value):
    if isinstance(value, list):
        return [with_real_names(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: REAL[name] if name in REAL and type(item) is type(REAL[name]) else with_real_names(item)
        for name, item in value.items()
    }


def make_real(case, ids, *, throughout):
    """Its ids always, and `throughout` its other names too, so that the rules get to see it."""
    case.path_parameters = {name: ids.get(name, value) for name, value in case.path_parameters.items()}
    if throughout:
        case.path_parameters = {n: ids.get(n) or REAL.get(n, "ren") for n in case.path_parameters}
        case.query = {name: value for name, value in with_real_names(case.query).items() if name != "after"}
        case.body = with_real_names(case.body)


def fuzz(server, operation, ids, token):
    statuses = set()
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    def send(case, throughout):
        make_real(case, ids, throughout=throughout)
        case.headers["Authorization"] = f"Bearer {token}"
        answer = case.call(base_url=server.url, timeout=PATIENCE_S)
        assert answer.status_code < 500, case.as_curl_command()
        statuses.add(answer.status_code)

    for cases in modes:
        quick = settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        # Nothing that is sent to an operation without parameters can be invalid.
        with suppress(Unsatisfiable, schemathesis.core.control.SkipTest):
            seed(SEED)(quick(given(cases, st.sampled_from([True, False]))(send)))()
    return statuses


def test_no_operation_answers_500(live_server):
    schema = schemathesis.openapi.from_dict(live_server.get("/openapi.json").json())
    unreached = []
    for operation in (found.ok() for found in schema.get_all_operations()):
        if operation.path in LEFT_OUT:
            continue
        saved = live_server.post("/setups", ORGANISER_TOKEN, {"name": "Fuzzed", "setup": DUEL}).json()
        ids, token = {"holder": "a", "setup_id": saved["id"]}, ORGANISER_TOKEN
        if "{tournament_id}" in operation.path:
            cup = RemoteTournament(live_server, "abc")
            cup.pair()
            ids["tournament_id"] = cup.id
            if operation.definition.raw["x-access"] == "member":
                token = cup.tokens["referee"]
        elif "{match_id}" in operation.path:
            match = duel_on_server_dice(live_server)
            ids = {"match_id": match.id, "holder": "ren"}
            if operation.definition.raw["x-access"] != "organiser":
                token = match.tokens["referee"]
        elif "{draft_id}" in operation.path:
            draft = live_server.post("/drafts", ORGANISER_TOKEN, DUEL).json()
            ids = {"draft_id": draft["id"], "holder": "ren"}
        elif operation.definition.raw["x-access"] == "venue":
            token = venue_token(live_server)
        if fuzz(live_server, operation, ids, token) <= {401, 403, 404}:
            unreached.append(operation.label)
    assert unreached == []
