"""The pages' static files, by their paths under /static."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from domain.model.setup.house import House, Tables
from domain.setup.catalogue import stock_gear
from domain.text.narration import Language, terms
from server.files.spelling import former_name

WEB = Path(__file__).parents[1] / "web"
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
    if path in _written():
        return _written()[path]
    named = _PATH.fullmatch(path)
    if named is None or not (file := WEB / "static" / path[1:]).is_file():
        return None
    return Asset(_MEDIA_TYPES[named[1]], file.read_bytes())


@cache
def _written() -> dict[str, Asset]:
    """Modules made from the domain, so that pages keep no copy of its words or its house tables."""
    exports = {
        "/glossary.js": {language: terms(language).table() for language in Language},
        "/stock-gear.js": {gear.id: {"formerName": former_name(gear.name)} for gear in stock_gear()},
        "/house.js": {"numbers": House(), "tables": Tables()},
    }
    return {
        path: Asset(_MEDIA_TYPES["js"], b"export default %b;\n" % msgspec.json.encode(exported))
        for path, exported in exports.items()
    }
