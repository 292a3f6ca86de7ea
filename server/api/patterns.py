"""Saying in words what a pattern asks for, where the decoder would quote the regular expression."""

from typing import Final, get_args

from domain.model.declarations import Digest, Nonce
from domain.model.spot import SpotName
from domain.model.vocabulary import Id, Label, Prose
from domain.tournament.commands import Uuid

_MEANINGS: Final[list[tuple[object, str]]] = [
    (Id, "an id: up to 40 ASCII letters, digits, - and _, starting with a letter or digit"),
    (Label, "one line of text, with no control characters"),
    (SpotName, "a name on one line, with no control characters"),
    (Prose, "some text, with no control characters"),
    (Nonce, "16 to 128 lower-case hex digits"),
    (Digest, "64 lower-case hex digits"),
    (Uuid, "a UUID, in lower case"),
]


def in_words(complaint: str) -> str:
    for kind, meaning in _MEANINGS:
        complaint = complaint.replace(f"`str` matching regex {get_args(kind)[1].pattern!r}", meaning)
    return complaint
