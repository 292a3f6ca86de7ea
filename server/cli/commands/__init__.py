"""One module a command: its docstring is its help, and it has `add_arguments(parser)` and `run(args)`."""
