"""Editing a record as a forger would. It hashes with the `rfc8785` package, and none of Flattop's code."""

import hashlib
import json

import rfc8785


def opened(lines):
    return [json.loads(line) for line in lines]


def as_lines(events):
    """With the hashes left as they were."""
    return [rfc8785.dumps(event) for event in events]


def rehashed(events):
    """With every `seq` and hash made good again."""
    previous, lines = bytes(32), []
    for seq, event in enumerate(events, start=1):
        unhashed = {key: value for key, value in event.items() if key != "hash"} | {"seq": seq}
        previous = hashlib.sha256(previous + rfc8785.dumps(unhashed)).digest()
        lines.append(rfc8785.dumps(unhashed | {"hash": previous.hex()}))
    return lines


def first(events, kind, **data):
    return next(event for event in events if event["type"] == kind and data.items() <= event["data"].items())
