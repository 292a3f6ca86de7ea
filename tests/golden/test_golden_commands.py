"""The commands and flags of each release, which every later version must take.

No `commands.json` is ever regenerated. The one in this folder is version 0.1.0's.
"""

import argparse
import json
from pathlib import Path

import pytest

from tests.support.command_breaks import command_breaks
from tests.support.commands import described, flattop_parser

RELEASES = sorted(Path(__file__).parent.rglob("commands.json"))


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.parent.name)
def test_no_released_command_or_flag_is_removed_or_newly_required(path):
    assert command_breaks(json.loads(path.read_bytes()), described(flattop_parser())) == []


def tool(changes=None, command="send", rivals=()):
    """A small program's description. `changes` replaces arguments, or with None removes them."""
    arguments = {
        "file": {},
        "--lang": {"choices": ["en", "ja"]},
        "--to": {"action": "append"},
        "--quiet": {"action": "store_true"},
    }
    parser = argparse.ArgumentParser()
    options = parser.add_subparsers().add_parser(command)
    group = options.add_mutually_exclusive_group()
    for name, settings in (arguments | (changes or {})).items():
        if settings is not None:
            (group if name in rivals else options).add_argument(name, **settings)
    return described(parser, "tool")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"--lang": None}, "--lang is gone"),
        ({"file": None}, "argument 1 is gone"),
        ({"--lang": {"choices": ["en"]}}, "--lang has lost the choice ja"),
        ({"--lang": {"required": True}}, "--lang is newly required"),
        ({"--key": {"required": True}}, "--key is newly required"),
        ({"second": {}}, "argument 2 is newly required"),
        ({"file": {"choices": ["a"]}}, "argument 1 is newly limited to choices"),
        ({"--quiet": {}}, "--quiet takes another number of values"),
        ({"--to": {}}, "--to can't be given again"),
    ],
)
def test_a_break_in_a_command_is_found(changes, expected):
    assert command_breaks(tool(), tool(changes)) == [f"tool send {expected}"]


def test_a_renamed_command_is_found():
    assert command_breaks(tool(), tool(command="post")) == ["tool send is gone"]


def test_flags_that_no_longer_go_together_are_found():
    assert "tool send --to newly excludes --lang" in command_breaks(tool(), tool(rivals=("--lang", "--to")))


def test_additions_to_a_command_are_no_break():
    changes = {"--lang": {"choices": ["en", "fr", "ja"]}, "--loud": {}, "file": {"nargs": "*"}}

    assert command_breaks(tool(), tool(changes, rivals=("--quiet", "--loud"))) == []
