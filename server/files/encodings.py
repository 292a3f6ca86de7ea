"""From bytes to text, whichever way an editor or a spreadsheet saved them."""

import codecs
import re
from typing import Final

from server.files.causes import FileCause
from server.files.faults import FileError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SHIFT_JIS_LEAD: Final = re.compile(rb"[\x81-\x9f]")
# A Western accent read as Shift_JIS becomes one stray character inside a Latin word. Japanese doesn't.
_JAPANESE: Final = re.compile(r"[^\x00-\x7f]{2}|(?<![A-Za-z])[\u3000-\u9fff\uff01-\uff5e](?![A-Za-z])")
_NEVER_IN_SHIFT_JIS: Final = re.compile(r"[\x80\ue000-\uf8ff]")
_END_OF_FILE: Final = "\x1a"


def decode(content: bytes, name: str) -> str:
    """The text, with no byte order mark, and with `\\n` for every line end."""
    encoding = _declared_encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        japanese = None if encoding else _as_shift_jis(content)
        if japanese is None:
            raise _undecodable(content, name, error) from error
        text = japanese
    if "\0" in text:
        raise FileError.of(name, None, FileCause.NOT_TEXT)
    return text.lstrip("\ufeff").rstrip(_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")


def _declared_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    start = content[:2048]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(4 * min(even, odd), len(start) // 20):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _as_shift_jis(content: bytes) -> str | None:
    """Most bytes decode as Shift_JIS, so the result must look like Japanese, and not like damaged UTF-8."""
    try:
        text = content.decode("cp932")
    except UnicodeDecodeError:
        return None
    as_utf8 = content.decode("utf-8", "replace")
    damaged = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - damaged
    plausible = _SHIFT_JIS_LEAD.search(content) and _JAPANESE.search(text) and sound < damaged
    return text if plausible and not _NEVER_IN_SHIFT_JIS.search(text) else None


def _undecodable(content: bytes, name: str, error: UnicodeDecodeError) -> FileError:
    if error.encoding == "utf-8" and b"\0" in content:
        return FileError.of(name, None, FileCause.NOT_TEXT)
    line = len((content[: error.start] + b".").splitlines()) if error.encoding == "utf-8" else None
    return FileError.of(name, line, FileCause.UNKNOWN_ENCODING)
