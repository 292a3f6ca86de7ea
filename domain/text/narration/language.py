"""The languages that Flattop speaks. Each has a folder of sentences beside this file."""

from enum import StrEnum, auto


class Language(StrEnum):
    EN = auto()
    JA = auto()
