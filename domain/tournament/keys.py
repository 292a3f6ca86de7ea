"""Where somebody's key changed in a tournament: from one match to the next, or within one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import Final

from msgspec import Struct

from domain.audit.commits import commits_of
from domain.model.events.authorship import KeyAccepted, KeyClaimed, KeyVouched, Signed
from domain.model.state import Match
from domain.model.vocabulary import SYSTEM
from domain.record.lines import Recorded
from domain.tournament.state import Tournament

MOST_OTHER_KEYS: Final = 10


class KeyChangeKind(StrEnum):
    """Each is named after the event that a match's record has for it."""

    KEY_CLAIMED = auto()
    SIGNER_DIFFERS = auto()
    KEY_ACCEPTED = auto()
    KEY_VOUCHED = auto()


class KeyUse(Struct, frozen=True, gc=False):
    """The commit that opens at `seq` made `key` its author's, or was made with it. They had `own` there."""

    seq: int
    at: str
    author: str
    kind: KeyChangeKind
    key: str | None
    own: str | None


class KeyTrail(Struct, frozen=True):
    """What a match's record says of keys, `through` an event. Another key is noted on its first use only."""

    through: int = 0
    uses: tuple[KeyUse, ...] = ()

    def extended(self, events: Sequence[Recorded]) -> "KeyTrail":
        """`events` are the whole commits that come next."""
        uses = list(self.uses)
        own = {use.author: use.key for use in uses if use.kind is not KeyChangeKind.SIGNER_DIFFERS}
        others = {(u.author, u.own, u.key) for u in uses if u.kind is KeyChangeKind.SIGNER_DIFFERS}
        counts = Counter(author for author, _, _ in others)
        for commit in commits_of(events):
            for author, kind, key in _keys_in(commit):
                use = KeyUse(commit[0].seq, commit[0].at, author, kind, key, own.get(author))
                is_new = (key is None or key != use.own) and (author, use.own, key) not in others
                if kind is not KeyChangeKind.SIGNER_DIFFERS:
                    own[author] = key
                    uses.append(use)
                elif is_new and counts[author] < MOST_OTHER_KEYS:
                    others.add((author, use.own, key))
                    counts[author] += 1
                    uses.append(use)
        return KeyTrail(self.through + len(events), tuple(uses))


class KeyChange(Struct, frozen=True):
    """At `seq` of a match, `author` had the key `before`, and used or was given `after`.

    `before` is null if they had no key yet, and `after` if the entry was unsigned.
    """

    match: str
    seq: int
    author: str
    name: str | None
    kind: KeyChangeKind
    before: str | None
    after: str | None


def key_changes(
    tournament: Tournament, matches: Mapping[str, Match], trails: Mapping[str, KeyTrail]
) -> Iterator[KeyChange]:
    """In order of time. It tells only of `matches`, and of each only up to its `seq`."""
    counted = (matches[p.match] for p in tournament.pairings if p.match and p.match in matches)
    uses = [(use, match) for match in counted for use in trails[match.id].uses if use.seq <= match.seq]
    latest: dict[str, str | None] = {}
    for use, match in sorted(uses, key=lambda pair: pair[0].at):
        before = use.own or latest.get(use.author)
        # Any other id, such as a latecomer's, may be somebody else's in the next match.
        is_entrant = use.author in tournament.referees or tournament.claims.get(use.author)
        if is_entrant and use.kind is not KeyChangeKind.SIGNER_DIFFERS:
            latest[use.author] = use.key
        is_granted = use.kind in (KeyChangeKind.KEY_ACCEPTED, KeyChangeKind.KEY_VOUCHED)
        if before != use.key and (before or is_granted):
            name = _name(match, use.author)
            yield KeyChange(match.id, use.seq, use.author, name, use.kind, before, use.key)


def _keys_in(commit: Sequence[Recorded]) -> Iterator[tuple[str, KeyChangeKind, str | None]]:
    """An entry that claims no key counts as differing, until it is compared with its author's."""
    by, events = commit[0].by, [recorded.event for recorded in commit]
    if by != SYSTEM:
        key = next((event.key for event in events if isinstance(event, Signed)), None)
        claims = any(isinstance(event, KeyClaimed) for event in events)
        yield by, KeyChangeKind.KEY_CLAIMED if claims else KeyChangeKind.SIGNER_DIFFERS, key
    for event in events:
        if isinstance(event, KeyAccepted):
            yield event.author, KeyChangeKind.KEY_ACCEPTED, event.key
        elif isinstance(event, KeyVouched):
            yield event.author, KeyChangeKind.KEY_VOUCHED, event.key


def _name(match: Match, author: str) -> str | None:
    person = match.ledger.referees.get(author) or match.game.players.get(author)
    return person.name if person else None
