"""The pages' static files, by their paths under /static."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from domain.narration import Language, terms

WEB = Path(__file__).parents[1] / "web"
GLOSSARY = "/glossary.js"
# Not `mimetypes`, which on Windows may call a script plain text.
_MEDIA_TYPES = {
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "txt": "text/plain",
    "woff2": "font/woff2",
}
_PATH = re.compile(rf"(?:/[\w-]{{1,60}}){{1,6}}\.({'|'.join(_MEDIA_TYPES)})", re.ASCII)


class Asset(NamedTuple):
    media_type: str
    content: bytes


def find_asset(path: str) -> Asset | None:
    if path == GLOSSARY:
        return _glossary()
    named = _PATH.fullmatch(path)
    if named is None or not (file := WEB / "static" / path[1:]).is_file():
        return None
    return Asset(_MEDIA_TYPES[named[1]], file.read_bytes())


@cache
def _glossary() -> Asset:
    """The game's terms as a module, so that pages and narration call a thing by the same word."""
    tables = {language: terms(language).table() for language in Language}
    return Asset(_MEDIA_TYPES["js"], b"export default %b;\n" % msgspec.json.encode(tables))
