"""The error that ends a command with one clear line."""

from typing import Final

# Exit statuses: a record does not verify; a file can't be read at all; a command is mistyped.
INCONSISTENT: Final = 1
UNREADABLE: Final = 2
MISTYPED: Final = 2


class CommandError(Exception):
    """Something expected went wrong. The message names the cause and, where there is one, the remedy."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code
