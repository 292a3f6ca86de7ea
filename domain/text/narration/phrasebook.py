"""Every sentence of one language, by its dotted key."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files

from domain.text.narration.language import Language
from domain.text.narration.sentence import Sentence


@cache
def phrasebook(language: Language) -> Mapping[str, Sentence]:
    """A table holds variants of one sentence, and its `usual` entry goes under the table's own key."""
    chapters = [file for file in (files(__package__) / language).iterdir() if file.name.endswith(".toml")]
    return {
        key.removesuffix(".usual"): Sentence.parse(text)
        for chapter in chapters
        for key, text in _flattened(tomllib.loads(chapter.read_text("utf-8")), "")
    }


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for key, entry in table.items():
        if isinstance(entry, dict):
            yield from _flattened(entry, f"{prefix}{key}.")
        else:
            yield prefix + key, str(entry)
