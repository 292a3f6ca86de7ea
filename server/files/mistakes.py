"""The error that lists all that is wrong with a file, line by line."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from domain.vocabulary import Translated
from server.failure import Failure
from server.files.slips import Slip

UNREADABLE: Final = 2


class Mistake(Struct, frozen=True):
    """`line` counts from 1, and is a spreadsheet's row. With none, the whole file is meant."""

    line: int | None
    message: Translated


class FileError(Failure):
    """As text, it is a line for each mistake: `name:line: message`."""

    def __init__(self, name: str, mistakes: Iterable[Mistake], exit_code: int = UNREADABLE) -> None:
        self.name = name
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.line or 0)
        super().__init__(self.told("en"), exit_code)

    @classmethod
    def of(cls, name: str, line: int | None, slip: Slip, /, **details: object) -> "FileError":
        return cls(name, [Mistake(line, slip.worded(**details))])

    def told(self, language: str) -> str:
        return "\n".join(
            f"{self.name}{f':{mistake.line}' if mistake.line else ''}: {getattr(mistake.message, language)}"
            for mistake in self.mistakes
        )
