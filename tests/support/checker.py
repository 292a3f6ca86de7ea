"""The browser's checker, run by Node, and a signed match on joint dice for it to check."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from server.replay.assets import find_asset
from tests.support.client import RemoteMatch, body_of
from tests.support.devices import Device, signed_duel
from tests.support.sheets import END_PHASE, SHOOT

SCRIPT = Path(__file__).parents[1] / "js/checking.js"


def check_in_node(folder, cases):
    """A case is a file's bytes, or those and what the reader trusts. Returns what was found in each."""
    node = shutil.which("node")
    if node is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no node on PATH")
    asked = []
    for number, case in enumerate(cases):
        content, trust = case if isinstance(case, tuple) else (case, {})
        (folder / str(number)).write_bytes(content)
        asked.append({"file": str(folder / str(number)), **trust})
    shapes = json.loads(find_asset("/event-shapes.js").content.removeprefix(b"export default ")[:-2])
    given = json.dumps({"shapes": shapes, "cases": asked}).encode()
    return json.loads(subprocess.run([node, SCRIPT], input=given, stdout=subprocess.PIPE, check=True).stdout)


class Played(NamedTuple):
    match: RemoteMatch
    aoi: Device
    ren: Device
    lost: Device
    referee: Device
    record: bytes


def joint_match(server, **fields):
    """Ren loses a device while a roll waits, and goes on with a new one and a later link."""
    match, aoi, lost, referee = signed_duel(server, **fields)
    aoi.declare(SHOOT | {"dice": [], "waive": []})
    aoi.share()
    ren = Device(match, "ren", body_of(match.post("tokens/ren", by="organiser"), 201)["token"])
    disputed = ren.dispute(len(match.events("organiser")), "My phone is dead.")[0]["seq"]
    referee.rule(dispute=disputed, verdict="upheld", accept_key={"author": "ren", "key": ren.key})
    aoi.ready()
    ren.ready()
    aoi.declare(SHOOT)
    ren.share()
    aoi.share()
    aoi.declare(END_PHASE)
    ren.declare({"type": "concede", "side": "blue"})
    return Played(match, aoi, ren, lost, referee, match.get("export", "referee", format="jsonl").content)
