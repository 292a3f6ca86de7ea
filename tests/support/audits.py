"""What `flattop verify` says of a record, for tests to which "consistent" is not enough."""

import json
import re

from tests.support.commands import flattop


def created(content):
    """The `data` of a record's event 1."""
    return json.loads(content.splitlines()[0])["data"]


def assert_fully_audited(path, *options):
    """Every command of a finished match was decided again, and gave the recorded events."""
    report = flattop("verify", path, "--lang", "en", *options)
    verified = set(re.findall(r"^(\w+): verified$", report, re.MULTILINE))
    server_dice = created(path.read_bytes())["setup"]["dice"] == "server"

    assert verified >= {"Chain", "Rules", "Completeness", *(["Dice"] if server_dice else [])}, report
