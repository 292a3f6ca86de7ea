"""Who made each entry: checking its signature, and saying how far that goes."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Final, TypeAlias

import msgspec
from msgspec import Struct

from domain.audit.commits import commits_of, provenance_of
from domain.model.declarations import Declaration, Share, Spoken
from domain.model.events.authorship import KeyAccepted, KeyVouched, LinkUsed, Signed, SignerDiffers
from domain.model.events.base import Opening
from domain.model.events.match import Declared
from domain.model.state import Case, Match
from domain.model.vocabulary import SYSTEM
from domain.record.chain import canonical
from domain.record.findings import Aspect, Finding, Note, failed, unchecked, verified
from domain.record.keys import fingerprint
from domain.record.lines import Recorded
from domain.record.signed_entries import signature_holds

Signers: TypeAlias = Mapping[str, Collection[str]]
"""The keys that the reader knows to be each author's, by id."""

_ASPECT: Final = Aspect.AUTHORS


class _Entry(Struct, frozen=True, gc=False):
    """A person's entry. If it didn't come from their device, `due` is the key that was theirs then."""

    opening: Recorded
    signed: Signed | None
    link: LinkUsed | None
    due: str | None

    @property
    def key(self) -> str | None:
        return self.signed.key if self.signed else None


def check_authors(match: Match, record: Sequence[Recorded], signers: Signers) -> list[Finding]:
    """For a whole record that has passed its audit."""
    if not (
        signers
        or match.ledger.keys
        or match.ledger.last_signed
        or any(type(r.event) is LinkUsed for r in record)
    ):
        return [unchecked(_ASPECT, Note.NOTHING_SIGNED)]
    entries = _entries(record)
    faults = (_fault_in(entry, match, record, signers) for entry in entries)
    if fault := _unknown_signer(match, signers) or next(filter(None, faults), None):
        return [fault]
    findings: list[Finding] = []
    for author in dict.fromkeys([*(entry.opening.by for entry in entries), *signers]):
        own = [entry for entry in entries if entry.opening.by == author]
        findings += _how_signed(author, own, signers)
        if author not in signers:
            findings += _later_links(own)
    return [*findings, *_new_keys(record, signers), *_shared_keys(match)]


def check_author_of(
    match: Match, record: Sequence[Recorded], seqs: Collection[int], case: Case | None, signers: Signers
) -> list[Finding]:
    """For a case file on the entries that open at `seqs`."""
    if fault := _unknown_signer(match, signers):
        return [fault]
    entries, findings = _entries(record), list[Finding]()
    for entry in (entry for entry in entries if entry.opening.seq in seqs):
        own = [each for each in entries if each.opening.by == entry.opening.by]
        # That it is like their others says nothing unless those are genuine too.
        others = (_fault_in(each, match, record, {}) for each in own if each.key == entry.key)
        fault = _fault_in(entry, match, record, signers) or next(filter(None, others), None)
        told = [fault] if fault else _how_made(entry, own, record, case, signers)
        findings += [finding for finding in (*told, *_later_links([entry])) if finding not in findings]
    return [*findings, *_shared_keys(match)]


def _how_made(
    entry: _Entry, own: list[_Entry], record: Sequence[Recorded], case: Case | None, signers: Signers
) -> Iterator[Finding]:
    """Of a share, all that matters is whose key gave it."""
    author, event = entry.opening.by, entry.opening.event
    if not (isinstance(event, Declared) and isinstance(event.declaration, Share)):
        yield _device_of(entry, own)
    if entry.key is not None:
        yield _key_standing(author, entry.key, own, signers)
        yield from (finding for finding in _new_keys(record, signers) if finding.details["key"] == entry.key)
    if case and case.by == author and case.key and case.key != entry.key:
        shown = fingerprint(case.key)
        yield unchecked(_ASPECT, Note.DISPUTED_FROM_ELSEWHERE, case.seq, author=author, fingerprint=shown)


def _shared_keys(match: Match) -> Iterator[Finding]:
    first_users: dict[str, str] = {}
    for author, keys in match.ledger.last_signed.items():
        for key in keys:
            if (former := first_users.setdefault(key, author)) != author:
                yield unchecked(
                    _ASPECT, Note.KEY_SHARED, author=author, former=former, fingerprint=fingerprint(key)
                )


def _entries(record: Sequence[Recorded]) -> list[_Entry]:
    entries = []
    for commit in commits_of(record):
        if commit[0].by != SYSTEM:
            due = next((r.event.key for r in commit if isinstance(r.event, SignerDiffers)), None)
            provenance = provenance_of(commit)
            entries.append(_Entry(commit[0], provenance.signed, provenance.link, due))
    return entries


def _unknown_signer(match: Match, signers: Signers) -> Finding | None:
    strangers = [each for each in signers if each not in match.ledger.people]
    return failed(_ASPECT, Note.UNKNOWN_SIGNER, None, id=strangers[0]) if strangers else None


def _fault_in(entry: _Entry, match: Match, record: Sequence[Recorded], signers: Signers) -> Finding | None:
    seq, author = entry.opening.seq, entry.opening.by
    if entry.signed is not None and not is_what_was_signed(entry.opening, entry.signed, match.id, record):
        return failed(_ASPECT, Note.ENTRY_FORGED, seq, author=author)
    if author in signers and entry.key not in signers[author]:
        return failed(_ASPECT, Note.NOT_THEIR_KEY, seq, author=author)
    return None


def is_what_was_signed(opening: Recorded, signed: Signed, match: str, record: Sequence[Recorded]) -> bool:
    command = opening.event.command() if isinstance(opening.event, Opening) else None
    if command is None or signed.author != opening.by or not 1 <= signed.seen < opening.seq:
        return False
    try:
        shape = Declaration if isinstance(command, Spoken) else type(command)
        decoded: object = msgspec.json.decode(canonical(signed.body), type=shape)
    except msgspec.ValidationError:
        return False
    return decoded == command and signature_holds(signed, match, command, record[signed.seen - 1].hash)


def _how_signed(author: str, own: list[_Entry], signers: Signers) -> Iterator[Finding]:
    if author in signers:
        yield verified(_ASPECT, Note.SIGNER_CONFIRMED, author=author, count=len(own))
        return
    for key, count in Counter(entry.key for entry in own).items():
        if key is None:
            yield unchecked(_ASPECT, Note.ENTRIES_UNSIGNED, author=author, count=count)
        else:
            yield _unconfirmed(author, key, count)
    if marked := [entry.opening.seq for entry in own if entry.due]:
        yield unchecked(_ASPECT, Note.OTHER_DEVICES, marked[0], author=author, count=len(marked))


def _unconfirmed(author: str, key: str, count: int) -> Finding:
    """The host issues every link, and so could have been the first to sign in anybody's name."""
    return unchecked(
        _ASPECT, Note.KEY_UNCONFIRMED, author=author, count=count, fingerprint=fingerprint(key), key=key
    )


def _key_standing(author: str, key: str, own: list[_Entry], signers: Signers) -> Finding:
    if author in signers:
        return verified(_ASPECT, Note.KEY_CONFIRMED, author=author, fingerprint=fingerprint(key))
    return _unconfirmed(author, key, sum(entry.key == key for entry in own))


def _device_of(entry: _Entry, own: list[_Entry]) -> Finding:
    seq, author, key = entry.opening.seq, entry.opening.by, entry.key
    shown = key and fingerprint(key)
    if entry.due:
        due = fingerprint(entry.due)
        return unchecked(
            _ASPECT, Note.OTHER_DEVICE, seq, author=author, due=due, fingerprint=shown, unsigned=not key
        )
    if key is None:
        return unchecked(_ASPECT, Note.ENTRY_UNSIGNED, seq, author=author)
    if alike := sum(each.key == key for each in own) - 1:
        return verified(
            _ASPECT, Note.SAME_DEVICE, seq, author=author, count=alike, total=len(own) - 1, fingerprint=shown
        )
    return unchecked(_ASPECT, Note.LONE_SIGNATURE, seq, author=author, fingerprint=shown)


def _later_links(entries: list[_Entry]) -> Iterator[Finding]:
    for link in dict.fromkeys(entry.link for entry in entries if entry.link):
        seqs = [entry.opening.seq for entry in entries if entry.link == link]
        yield unchecked(_ASPECT, Note.LATER_LINK, seqs[0], count=len(seqs), **msgspec.structs.asdict(link))


def _new_keys(record: Sequence[Recorded], confirmed: Signers) -> Iterator[Finding]:
    by = SYSTEM
    for recorded in record:
        if isinstance(event := recorded.event, Opening):
            by = recorded.by
        if isinstance(event, KeyAccepted | KeyVouched) and event.key not in confirmed.get(event.author, ()):
            details = {"author": event.author, "key": event.key, "fingerprint": fingerprint(event.key)}
            yield unchecked(_ASPECT, Note.KEY_REPLACED, recorded.seq, issued_by=by, **details)
