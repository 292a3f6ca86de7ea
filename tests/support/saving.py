"""The ways in which editors and spreadsheets save the same text."""

import codecs

import pytest

from server.files.faults import FileError

SAVINGS = {
    "utf-8": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "shift_jis": lambda text: text.replace("\n", "\r\n").encode("cp932"),
    "empty lines": lambda text: f"\n\n{text}\n \n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}

however_saved = pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)


def faults_in(read, content, *more):
    """The lines of the error that reading a file called `f` must raise."""
    with pytest.raises(FileError) as caught:
        read(content.encode() if isinstance(content, str) else content, "f", *more)
    return str(caught.value).splitlines()
