"""The pages' static files, by their paths under /static.

They are read once, all together, so that an upgrade under a running server can't mix old files with new.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from domain.model.declarations import Declaration
from domain.model.rulings import Dispute, Ruling, Statement
from domain.model.setup.house import PLAYER_UNITS_AT_SEA, House, Missile
from domain.model.setup.scenario import SCENARIOS
from domain.model.setup.tables import Tables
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
_STYLE_IMPORT = re.compile(rb'@import "([^"]+)";')


class Asset(NamedTuple):
    media_type: str
    content: bytes


def find_asset(path: str) -> Asset | None:
    return _assets().get(path)


@cache
def static_version() -> str:
    """One digest of all the files, as modules import each other by relative paths."""
    return sha256(msgspec.msgpack.encode(_assets(), order="sorted")).hexdigest()[:12]


@cache
def _assets() -> dict[str, Asset]:
    folder = WEB / "static"
    return _written() | {
        f"/{file.relative_to(folder).as_posix()}": Asset(_MEDIA_TYPES[file.suffix[1:]], _read(file))
        for file in folder.rglob("[!.]*")
        if file.suffix[1:] in _MEDIA_TYPES
    }


def _read(file: Path) -> bytes:
    """A style sheet takes in those that it imports, so any `url()` in them must hold from its own folder."""
    content = file.read_bytes()
    if file.suffix != ".css":
        return content
    return _STYLE_IMPORT.sub(lambda imported: _read(file.parent / imported[1].decode()), content)


def _written() -> dict[str, Asset]:
    """Modules made from the domain, so that pages keep no copy of its words, tables or shapes."""
    words = {language.value: terms(language).table() for language in Language}
    scenarios = {
        name: {"board": each.board, "combat": each.combat, "carriers": each.carriers, "levels": each.levels}
        for name, each in SCENARIOS.items()
    }
    exports = {
        "/glossary.js": {**words, "scenarios": scenarios},
        "/stock-gear.js": {gear.id: {"formerName": former_name(gear.name)} for gear in stock_gear()},
        "/house.js": {"numbers": _usual_numbers(), "tables": Tables()},
        "/event-shapes.js": _event_shapes(),
    }
    return {
        path: Asset(_MEDIA_TYPES["js"], b"export default %b;\n" % msgspec.json.encode(exported))
        for path, exported in exports.items()
    }


def _usual_numbers() -> House:
    """With those that a record leaves out."""
    missile = Missile()
    return House(
        missile_range=missile.range,
        missile_rating=missile.rating,
        missile_bonus=missile.bonus,
        unit_missiles=missile.issued,
        player_units=PLAYER_UNITS_AT_SEA,
    )


def _event_shapes() -> dict[str, object]:
    """The JSON Schema of each event's `data`, from which the browser's checker learns the defaults."""
    quoted = {"declared": Declaration, "disputed": Dispute, "statement_made": Statement, "ruled": Ruling}
    shapes: dict[str, object] = {**{name: kind for kind, name in EVENT_NAMES.items()}, **quoted}
    schemas, components = msgspec.json.schema_components(shapes.values(), ref_template="{name}")
    return {"events": dict(zip(shapes, schemas, strict=True)), "components": components}
