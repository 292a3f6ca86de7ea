"""What one description of the commands takes away from an older one."""

WIDER_COUNTS = {0: ("?", "*"), 1: ("?", "*", "+"), "?": ("*",), "+": ("*",)}
"""For an argument's number of values, the others that allow as much."""


def command_breaks(old, new):
    """A sentence for each thing that a script could type under `old` and can't under `new`."""
    breaks = []
    for command, was in old.items():
        if command in new:
            breaks += [f"{command} {each}" for each in _breaks(_arguments(was), _arguments(new[command]))]
        else:
            breaks.append(f"{command} is gone")
    return breaks


def _arguments(command):
    numbered = enumerate(command["positionals"], start=1)
    return command["flags"] | {f"argument {number}": each for number, each in numbered}


def _breaks(was, now):
    for name, argument in was.items():
        if name in now:
            yield from (f"{name} {each}" for each in _argument_breaks(argument, now[name], set(was)))
        else:
            yield f"{name} is gone"
    for name, argument in now.items():
        if argument["required"] and not (name in was and was[name]["required"]):
            yield f"{name} is newly required"


def _argument_breaks(was, now, old_names):
    if now["values"] not in (was["values"], *WIDER_COUNTS.get(was["values"], ())):
        yield "takes another number of values"
    if was["repeats"] and not now["repeats"]:
        yield "can't be given again"
    if now["choices"] is not None and was["choices"] is None:
        yield "is newly limited to choices"
    elif now["choices"] is not None:
        yield from (f"has lost the choice {each}" for each in was["choices"] if each not in now["choices"])
    for rival in sorted(old_names.intersection(now["excludes"]).difference(was["excludes"])):
        yield f"newly excludes {rival}"
