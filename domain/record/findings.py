"""What checking a record can find. Each aspect is verified, failed, or plainly left unchecked."""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct

from domain.model.refusal import Detail


class Aspect(StrEnum):
    CHAIN = auto()
    DICE = auto()
    RULES = auto()
    AUTHORS = auto()
    SIGNATURE = auto()
    COMPLETENESS = auto()


class Status(StrEnum):
    VERIFIED = auto()
    UNCHECKED = auto()
    FAILED = auto()


class Note(StrEnum):
    CHAIN_HOLDS = auto()
    WRONG_HASH = auto()
    WRONG_SEQ = auto()
    BAD_TIME = auto()
    AFTER_A_BREAK = auto()

    DICE_MATCH = auto()
    REAL_DICE = auto()
    SEED_UNREVEALED = auto()
    WRONG_SEED = auto()
    WRONG_DIE = auto()
    SEED_REUSED = auto()
    JOINT_DICE_MATCH = auto()
    NOTHING_ROLLED = auto()
    SECOND_CHANCE = auto()
    SECOND_CHANCES = auto()
    ROLLS_MAY_BE_LOST = auto()
    ROLL_REWOUND = auto()
    CAPTAIN_CHANGED = auto()

    RULES_HOLD = auto()
    COMMIT_HOLDS = auto()
    UNKNOWN_RULES = auto()
    GEOMETRY_STATED = auto()
    REFEREES_WORD = auto()
    MALFORMED_EVENT = auto()
    IMPOSSIBLE_SETUP = auto()
    SHOULD_BE_REFUSED = auto()
    OTHER_OUTCOME = auto()
    EVENT_MISSING = auto()
    EVENT_EXTRA = auto()

    SIGNER_CONFIRMED = auto()
    KEY_CONFIRMED = auto()
    KEY_UNCONFIRMED = auto()
    ENTRIES_UNSIGNED = auto()
    NOTHING_SIGNED = auto()
    OTHER_DEVICES = auto()
    KEY_REPLACED = auto()
    KEY_SHARED = auto()
    LATER_LINK = auto()
    ENTRY_FORGED = auto()
    NOT_THEIR_KEY = auto()
    UNKNOWN_SIGNER = auto()
    SAME_DEVICE = auto()
    OTHER_DEVICE = auto()
    LONE_SIGNATURE = auto()
    ENTRY_UNSIGNED = auto()
    DISPUTED_FROM_ELSEWHERE = auto()

    SIGNED_BY_KEY = auto()
    RECEIPTS_HOLD = auto()
    NOT_WITNESSED = auto()
    UNSIGNED = auto()
    SIGNER_UNKNOWN = auto()
    SIGNATURE_MISSING = auto()
    SIGNATURE_FORGED = auto()
    OTHER_KEY = auto()
    OTHER_MATCH = auto()
    CUT_SHORT = auto()
    REWRITTEN = auto()
    BEYOND_THE_SIGNATURE = auto()

    FINISHED = auto()
    UNFINISHED = auto()
    DISPUTES_OPEN = auto()
    RESULT_UNAUDITED = auto()


class Finding(Struct, frozen=True, omit_defaults=True):
    """`seq` is the event that it is about, if there is one: for a failure, the event at fault."""

    aspect: Aspect
    status: Status
    note: Note
    seq: int | None = None
    details: dict[str, Detail] = {}


def verified(aspect: Aspect, note: Note, seq: int | None = None, /, **details: Detail) -> Finding:
    return Finding(aspect, Status.VERIFIED, note, seq, details)


def unchecked(aspect: Aspect, note: Note, seq: int | None = None, /, **details: Detail) -> Finding:
    return Finding(aspect, Status.UNCHECKED, note, seq, details)


def failed(aspect: Aspect, note: Note, seq: int | None, /, **details: Detail) -> Finding:
    return Finding(aspect, Status.FAILED, note, seq, details)


def unaudited(findings: Iterable[Finding]) -> Finding | None:
    """With unknown rules, anybody could have written any result, so the record gets no verdict."""
    return next((finding for finding in findings if finding.note is Note.UNKNOWN_RULES), None)
