"""The error that lists all that is wrong with a file, line by line."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from domain.model.setup.faults import SetupFault
from domain.model.vocabulary import Translated
from domain.text.narration import Language, explain_fault
from server.command_error import UNREADABLE, CommandError
from server.files.causes import FileCause, joined

MOST_FAULTS: Final = 100


class FileFault(Struct, frozen=True):
    """`line` counts from 1, and is a spreadsheet's row. With none, the whole file is meant.

    `sheet` keeps those of a workbook's several sheets apart.
    """

    line: int | None
    message: Translated
    sheet: int = 0

    def order(self) -> tuple[int, int]:
        return self.sheet, self.line or 0

    def said_in(self, language: str) -> str:
        return self.message.ja if language == "ja" else self.message.en

    def told(self, name: str, language: str) -> str:
        place = f"{name}:{self.line}" if self.line else name
        return f"{place}: {self.said_in(language)}"


class FileError(CommandError):
    """As text, it is a line for each fault: `name:line: message`."""

    def __init__(self, name: str, faults: Iterable[FileFault]) -> None:
        ordered = sorted(dict.fromkeys(faults), key=FileFault.order)
        self.name = name
        self.faults, rest = ordered[:MOST_FAULTS], ordered[MOST_FAULTS:]
        if rest:
            self.faults.append(FileFault(None, FileCause.MORE_FAULTS.worded(count=len(rest))))
        super().__init__(self.told("en"), UNREADABLE)

    def __reduce__(self) -> tuple[object, ...]:
        """It comes back from a job process with all its faults, and its exit code."""
        return type(self), (self.name, []), {**vars(self), "args": self.args}

    @classmethod
    def of(cls, name: str, line: int | None, cause: FileCause, /, **details: object) -> "FileError":
        return cls(name, [FileFault(line, cause.worded(**details))])

    def told(self, language: str) -> str:
        return "\n".join(fault.told(self.name, language) for fault in self.faults)


class FileFaults(list[FileFault]):
    """Those found so far in the file called `name`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def add(
        self, line: int | None, cause: FileCause, hint: Translated | None = None, /, **details: object
    ) -> None:
        self.note(line, joined(cause.worded(**details), hint))

    def note(self, line: int | None, message: Translated) -> None:
        self.keep(FileFault(line, message))

    def keep(self, fault: FileFault) -> None:
        self.append(fault)
        # Past this it is the wrong file altogether, and looking for near misses in all of it would be slow.
        if len(self) >= 10 * MOST_FAULTS:
            self.raise_any()

    def raise_any(self) -> None:
        if self:
            raise FileError(self.name, self)


def worded_fault(fault: SetupFault) -> Translated:
    cited = f" [{fault.rule}]" if fault.rule else ""
    return Translated(explain_fault(fault, Language.EN) + cited, explain_fault(fault, Language.JA) + cited)
