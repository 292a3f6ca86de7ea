"""A page in one HTML file, which needs no server and makes no request: a match's replay, or the checker."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from string import Template

import msgspec
from msgspec import Struct

from domain.audit.summary import summary_of
from domain.model.state import Match
from domain.model.versions import VERSIONS
from domain.record.lines import Recorded
from domain.text.narration import Language, Narrator
from domain.text.narration.summary import ToldSummary, tell_summary
from domain.text.rulebook import Article, rulebook
from server.replay.assets import WEB, Asset, find_asset
from server.replay.frames import Frame, frames
from server.replay.steps import gathered

# Not an import of types, which ends its comment.
_IMPORT = re.compile(r'(?:(?<= from ")|(?<=await import\("))\.[^"]+(?="(?! \*/))')
_STYLE_LINK = re.compile(r'(?<=url\(")[^"]+')


class _Wording(Struct):
    texts: list[str]
    articles: list[Article]
    summary: ToldSummary


class _Saved(Struct):
    frames: list[Frame]
    wordings: dict[Language, _Wording]
    delay_s: int
    portraits: Mapping[str, bytes]


def replay_file(
    match: Match, events: Sequence[Recorded], language: Language, delay_s: int, portraits: Mapping[str, bytes]
) -> Iterator[bytes]:
    """It opens in `language`, and holds the other too. `delay_s` is how far `events` are behind the match."""
    summary, wordings = summary_of(match, events), {}
    for each in Language:
        narrator = Narrator(match, each)
        wordings[each] = _Wording(
            (yield from gathered(narrator.line(recorded).text for recorded in events)),
            list(rulebook(each, match.rules).values()) if match.rules in VERSIONS else [],
            tell_summary(narrator, match, summary),
        )
    shown = yield from gathered(frames(None, events, Narrator(match, language)))
    yield _single_file("/pages/saved/main.js", language, _Saved(shown, wordings, delay_s, portraits))


@cache
def checker_file(language: Language) -> bytes:
    """It opens in `language`, and holds the other too."""
    return _single_file("/pages/verify/saved.js", language, None)


def _single_file(script: str, language: Language, content: _Saved | None) -> bytes:
    # With no "<" in it, nothing that people typed can end the element that holds it.
    saved = msgspec.json.encode(content).replace(b"<", rb"\u003c")
    page = Template((WEB / "templates/saved.html").read_text(encoding="utf-8"))
    return page.substitute(_parts(script), language=language, saved=saved.decode()).encode()


@cache
def _parts(path: str) -> dict[str, str]:
    modules: dict[str, str] = {}
    script = _module(path, modules)
    imports = msgspec.json.encode({"imports": modules})
    return {
        "script": script,
        "imports": imports.decode(),
        "imports_digest": f"sha256-{b64encode(sha256(imports).digest()).decode()}",
        "icon": _embedded("/icon.svg"),
        "site_style": _embedded("/css/site.css"),
        "page_style": _embedded(_beside(path, "style.css")),
    }


def _module(path: str, modules: dict[str, str]) -> str:
    """A module at a data URL has no neighbours, so it finds what it imports by name, among `modules`."""

    def named(link: re.Match[str]) -> str:
        imported = _beside(path, link[0])
        name = f"flattop{imported}"
        if name not in modules:
            modules[name] = ""  # In case it imports its importer.
            modules[name] = _module(imported, modules)
        return name

    asset = _asset(path)
    return _data_url(asset.media_type, _IMPORT.sub(named, asset.content.decode()).encode())


def _embedded(path: str) -> str:
    """A file as a data URL. A style sheet takes in all that it links to."""
    media_type, content = _asset(path)
    if media_type == "text/css":
        content = _STYLE_LINK.sub(lambda link: _embedded(_beside(path, link[0])), content.decode()).encode()
    return _data_url(media_type, content)


def _asset(path: str) -> Asset:
    asset = find_asset(path)
    if asset is None:
        raise FileNotFoundError(f"a saved page needs static{path}")
    return asset


def _beside(path: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), link))


def _data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};charset=utf-8;base64,{b64encode(content).decode()}"
