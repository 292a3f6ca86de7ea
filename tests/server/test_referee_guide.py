"""The dispute that docs/referee-guide.md follows, with the requests that it prints."""

import json
import re
from pathlib import Path

from domain.audit.verify import verify
from tests.support.sheets import sheet

GUIDE = (Path(__file__).parents[2] / "docs" / "referee-guide.md").read_text("utf-8")


def test_the_guides_dispute_goes_as_it_says(server):
    dispute, ruling = (json.loads(body) for body in re.findall(r"POST /\w+ +(\{.*\})", GUIDE))
    duel = sheet("hex-duel")
    match = server.create(duel["setup"])
    for declaration in duel["declarations"]:
        match.declare(declaration)
    check = match.events()[dispute["seq"] - 1]["data"]
    assert (check.get("rule"), check.get("faces"), check.get("target")) == ("wreck.check", [4, 5], 7)

    raised = match.post("disputes", dispute, "ren").json()["events"][0]["seq"]
    assert (raised, match.get(f"cases/{raised}").json()["rewind_to"]) == (
        ruling["dispute"],
        ruling["rewind_to"],
    )
    match.rule(**ruling)
    shot = duel["declarations"][-1]
    match.declare(shot | {"dice": [*shot["dice"][:-2], 3, 4, 1]})

    assert (match.state()["result"], match.state()["units"]["horn"]["out"]) == (None, False)
    assert match.state(at=raised - 1)["result"]["winner"] == "red"
    assert verify(match.get("export").content.splitlines()).is_consistent
