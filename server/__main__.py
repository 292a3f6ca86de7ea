"""Lets `python -m server` stand in for `flattop`."""

import sys

from server.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
