"""Why a tournament refuses a command."""

from enum import StrEnum, auto


class TournamentCause(StrEnum):
    SETUP_HAS_TEAMS = auto()
    TOO_MANY_TEAMS = auto()
    TOO_MANY_REFEREES = auto()
    ENTRIES_CLOSED = auto()
    ID_IN_USE = auto()
    ID_TOO_LONG = auto()
    UNKNOWN_TEAM = auto()
    TEAM_HAS_WITHDRAWN = auto()
    TOO_FEW_TEAMS = auto()
    ALL_ROUNDS_PAIRED = auto()
    NO_ROUND_PAIRED = auto()
    MATCHES_UNFINISHED = auto()
    RESULTS_DISPUTED = auto()
    ONLY_REMATCHES_LEFT = auto()
    NO_SUCH_PAIRING = auto()
    MATCH_COUNTED_ALREADY = auto()
    OTHER_SCENARIO = auto()
    PERSON_IN_OTHER_ROLE = auto()
    # Only an audit finds these.
    BROKEN_CHAIN = auto()
    RECORD_MISSING = auto()
    ILLEGAL_PAIRING = auto()
    OTHER_RESULTS = auto()
    OTHER_SETUP = auto()
