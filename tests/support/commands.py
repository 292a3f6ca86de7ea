"""The `flattop` command as tests run it, and a description of all that it takes."""

import argparse
import io
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from server.cli.main import main


def flattop(*words):
    """What the command prints. It must succeed."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    assert status == 0, out.getvalue() + err.getvalue()
    return out.getvalue()


class _Built(Exception):
    """Carries a parser out of `main`, in place of parsing."""


def flattop_parser():
    def hand_over(parser, *_):
        raise _Built(parser)

    with mock.patch.object(argparse.ArgumentParser, "parse_args", hand_over):
        try:
            main(["--help"])
        except _Built as built:
            return built.args[0]
    raise AssertionError("no arguments were parsed")


def described(parser, name="flattop"):
    """Each command's flags and positionals, as JSON. argparse has no public way to list them."""
    own = {"flags": {}, "positionals": []}
    commands = {name: own}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, command in action.choices.items():
                commands |= described(command, f"{name} {word}")
        elif action.option_strings:
            own["flags"] |= dict.fromkeys(action.option_strings, _argument(parser, action))
        else:
            own["positionals"].append(_argument(parser, action))
    return commands


def _argument(parser, action):
    groups = [group for group in parser._mutually_exclusive_groups if action in group._group_actions]
    rivals = [other for group in groups for other in group._group_actions if other is not action]
    return {
        "required": action.required or any(group.required for group in groups),
        "values": 1 if action.nargs is None else action.nargs,
        "choices": None if action.choices is None else [str(choice) for choice in action.choices],
        "repeats": isinstance(action, argparse._AppendAction),
        "excludes": sorted(flag for other in rivals for flag in other.option_strings),
    }
