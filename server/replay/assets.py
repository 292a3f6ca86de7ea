"""The pages' static files, by their paths under /static."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from domain.model.declarations import Declaration
from domain.model.rulings import Dispute, Ruling, Statement
from domain.model.setup.house import House, Tables
from domain.record.lines import EVENT_NAMES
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
    """Modules made from the domain, so that pages keep no copy of its words, tables or shapes."""
    exports = {
        "/glossary.js": {language: terms(language).table() for language in Language},
        "/stock-gear.js": {gear.id: {"formerName": former_name(gear.name)} for gear in stock_gear()},
        "/house.js": {"numbers": House(), "tables": Tables()},
        "/event-shapes.js": _event_shapes(),
    }
    return {
        path: Asset(_MEDIA_TYPES["js"], b"export default %b;\n" % msgspec.json.encode(exported))
        for path, exported in exports.items()
    }


def _event_shapes() -> dict[str, object]:
    """The JSON Schema of each event's `data`, from which the browser's checker learns the defaults."""
    quoted = {"declared": Declaration, "disputed": Dispute, "statement_made": Statement, "ruled": Ruling}
    shapes: dict[str, object] = {**{name: kind for kind, name in EVENT_NAMES.items()}, **quoted}
    schemas, components = msgspec.json.schema_components(shapes.values(), ref_template="{name}")
    return {"events": dict(zip(shapes, schemas, strict=True)), "components": components}
