"""What can be wrong with a file. Each cause has its sentence in the phrasebooks, under `file_cause`."""

from enum import StrEnum, auto
from typing import Final

from domain.model.vocabulary import Translated
from domain.text.narration import translated

_LONGEST_QUOTED: Final = 200


class FileCause(StrEnum):
    # Any file
    TOO_LARGE = auto()
    CANNOT_OPEN = auto()
    EMPTY = auto()
    NOT_TEXT = auto()
    UNKNOWN_ENCODING = auto()
    MORE_FAULTS = auto()
    LIKELY = auto()
    CHOICES = auto()

    # Records
    NO_EVENTS = auto()
    NOT_AN_EVENT = auto()
    TOURNAMENT_ALONE = auto()

    # YAML and JSON
    SYNTAX = auto()
    BEGUN_ON = auto()
    TAB = auto()
    FENCE = auto()
    WIDE_PUNCTUATION = auto()
    QUOTE_IT = auto()
    INDENTED_BLOCK = auto()
    TAG = auto()
    UNUSED_ANCHOR = auto()
    CUT_BY_A_COMMENT = auto()
    UNKNOWN_ALIAS = auto()
    SECOND_DOCUMENT = auto()
    KEY_NOT_TEXT = auto()
    TOO_DEEP = auto()
    TOO_MANY_VALUES = auto()

    # Values
    UNKNOWN_KEY = auto()
    STRAY_TEXT = auto()
    DUPLICATE_KEY = auto()
    MISSING_KEY = auto()
    NO_VALUE = auto()
    WANTS_KEYS = auto()
    WANTS_LIST = auto()
    WANTS_ONE = auto()
    WANTS_NUMBER = auto()
    WANTS_TRUTH = auto()
    WANTS_ID = auto()
    NOT_A_CHOICE = auto()
    CONTROL_CHARACTER = auto()
    BLANK = auto()
    OUT_OF_RANGE = auto()
    NOT_A_FACE = auto()
    NOT_A_MULTIPLE = auto()
    TOO_LONG = auto()
    WRONG_COUNT = auto()

    # Score sheets
    NOT_AN_ENTRY = auto()
    UNKNOWN_MARK = auto()
    DUPLICATE_MARK = auto()
    NUMBER_AS_MARK = auto()
    UNKNOWN_NAME = auto()
    SHARED_NAME = auto()
    NEEDS_TABLE_DICE = auto()
    CANNOT_SIGN = auto()
    LIKELY_AFTER_SENTENCE = auto()
    NOT_A_SHEET = auto()
    ITS_KEY = auto()

    # Rosters
    NOT_A_WORKBOOK = auto()
    UNPACKS_TOO_LARGE = auto()
    TOO_MANY_CELLS = auto()
    TOO_MANY_ROWS = auto()
    TOO_MANY_SHEETS = auto()
    OPEN_QUOTE = auto()
    NO_HEADER = auto()
    SEVERAL_ROSTERS = auto()
    UNKNOWN_COLUMN = auto()
    MISSING_COLUMN = auto()
    DUPLICATE_COLUMN = auto()
    IGNORED_COLUMN = auto()
    IGNORED_NEAR_MISS = auto()
    TOO_MANY_FOR_A_MATCH = auto()
    SIDES_ASSUMED = auto()
    ALMOST_THE_SAME = auto()
    OTHER_HEADER = auto()
    DITTO = auto()
    NO_UNITS = auto()
    CELL_WITHOUT_COLUMN = auto()
    SPILT_GEAR = auto()
    TOTAL_SKIPPED = auto()
    CELL_NOT_TEXT = auto()
    UNKNOWN_MODEL = auto()
    UNKNOWN_GEAR = auto()
    MARK_IT_MANUAL = auto()
    TOO_MUCH_GEAR = auto()
    TWO_SIDES = auto()
    SAME_UNIT_TWICE = auto()

    # Sign-up sheets
    UNCLEAR_UNIT = auto()
    UNIT_WITHOUT_NAME_COLUMN = auto()
    PERHAPS_A_UNIT = auto()
    NAMELESS_UNIT = auto()
    FORM_COLUMNS = auto()
    NAME_IS_THE_PLAYERS = auto()
    HIDDEN_ROW = auto()
    HIDDEN_ROWS = auto()
    ALL_HIDDEN = auto()
    NOBODY_NAMED = auto()
    SENT_AGAIN = auto()
    LISTED_AGAIN = auto()
    TWO_OF_ONE_NAME = auto()
    PERHAPS_TWO_OF_ONE_NAME = auto()
    ONE_ADDRESS = auto()
    TWICE_OR_TWO = auto()
    NO_ROSTER = auto()
    ADDED_OR_SENT_AGAIN = auto()
    ADDED_OR_TWO = auto()
    TEAM_RESPELT = auto()
    TEAM_CROWDED = auto()
    TWICE_IN_A_ROW = auto()
    NO_TEAM = auto()
    OR_NO_TEAM = auto()
    PLAYERS_WITHOUT_TEAM = auto()
    OWNER_ASSUMED = auto()

    # Catalogues
    IN_SHEET = auto()
    IN_COLUMN = auto()
    NO_ENTRIES = auto()
    NO_CATALOGUE_HEADER = auto()
    IGNORED_SHEET = auto()
    UNCLEAR_KIND = auto()
    WANTS_KIND = auto()
    NOT_OF_THIS_KIND = auto()
    TOO_MANY_COLUMNS = auto()
    TOO_MANY_ENTRIES = auto()
    TWO_MEANINGS = auto()
    MILLIMETRES_ASSUMED = auto()
    WANTS_MILLIMETRES = auto()
    WANTS_STEPS = auto()
    WANTS_LENGTH = auto()
    TAKES_NO_AMOUNT = auto()
    WANTS_WEAPON_AND_PART = auto()
    CONTRADICTS = auto()
    NEEDED_BESIDE = auto()
    LIST_TOO_LONG = auto()
    SAME_ENTRY_TWICE = auto()
    REPLACES = auto()
    OVERRIDDEN = auto()
    DOES_NOTHING = auto()

    def worded(self, **details: object) -> Translated:
        quoted = {
            key: detail if isinstance(detail, Translated) else _printable(str(detail))
            for key, detail in details.items()
        }
        return translated(f"file_cause.{self}", quoted)


def joined(*parts: Translated | None) -> Translated:
    given = [part for part in parts if part is not None]
    return Translated("".join(part.en for part in given), "".join(part.ja for part in given))


def _printable(text: str) -> str:
    """What a file says is quoted on one line, and can't steer a terminal."""
    shown = "".join(char if char.isprintable() else " " for char in text[:_LONGEST_QUOTED])
    return shown + "…" * (len(text) > _LONGEST_QUOTED)
