"""The language that a caller reads: `?lang=`, else their Accept-Language, else English."""

import re
from typing import Any

from litestar import Request

from domain.text.narration import Language

SPOKEN = {language.value: language for language in Language}
PREFERENCE = re.compile(r"\s*([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


def language_of(request: Request[Any, Any, Any]) -> Language:
    return stated_language(request) or Language.EN


def stated_language(request: Request[Any, Any, Any]) -> Language | None:
    if asked := SPOKEN.get(request.query_params.get("lang", "")):
        return asked
    entries = request.headers.get("accept-language", "").lower().split(",")
    weighted = [
        (float(found[2] or 1), SPOKEN[found[1]])
        for found in map(PREFERENCE.fullmatch, entries)
        if found and found[1] in SPOKEN
    ]
    weight, language = max(weighted, key=lambda pair: pair[0], default=(0, Language.EN))
    return language if weight else None
