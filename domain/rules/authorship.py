"""Opening a person's entry: its signature (entry.signed), and that it is no old one (entry.fresh)."""

import re
from typing import Final

from msgspec.structs import replace

from domain.model.causes import Cause
from domain.model.declarations import Share
from domain.model.events.authorship import KeyAccepted, KeyClaimed, KeyVouched, Signed, SignerDiffers
from domain.model.events.base import Opening
from domain.model.events.match import Declared, Ruled
from domain.model.refusal import Refusal, Stale
from domain.model.rule_ids import Rule
from domain.model.rulings import NewKey
from domain.model.vocabulary import SYSTEM
from domain.record.keys import fingerprint, has_small_order
from domain.rules.play import Play

MOST_OTHER_KEYS: Final = 5


def enter(play: Play, opening: Opening) -> None:
    """Disputes and statements are taken from any key or none, so that nobody is locked out in silence."""
    play.emit(opening)
    if play.provenance is None:
        return
    signed, link, own = play.provenance.signed, play.provenance.link, play.ledger.keys.get(play.by)
    binds = isinstance(opening, Declared | Ruled)
    if binds and play.setup.requires_signatures:
        _require_own_key(play, signed, own)
    if signed is not None:
        _require_fresh(play, opening, signed)
        play.emit(replace(signed, author=play.by))
    if link is not None:
        play.emit(replace(link, author=play.by))
    if own is not None and own != signing_key(play):
        play.emit(SignerDiffers(play.by, own))
    elif own is None and signed is not None and binds:
        play.emit(KeyClaimed(play.by, signed.key))


def signing_key(play: Play) -> str | None:
    return play.provenance.signed.key if play.provenance and play.provenance.signed else None


def has_used_up(used: list[str | None], key: str | None, own: str | None, most: int) -> bool:
    """A limit counts for each key. Keys that aren't the author's `own` also share an overall one."""
    others = len(used) - used.count(own)
    return used.count(key) >= most or (key != own and others >= MOST_OTHER_KEYS * most)


def _require_own_key(play: Play, signed: Signed | None, own: str | None) -> None:
    if signed is None:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.SIGNATURE_NEEDED)
    if own is not None and own != signed.key:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.OTHER_SIGNER, author=play.by, fingerprint=fingerprint(own))


def _require_fresh(play: Play, opening: Opening, signed: Signed) -> None:
    ledger = play.ledger
    least = ledger.last_signed.get(play.by, {}).get(signed.key, 1)
    if isinstance(opening, Declared | Ruled):
        least = max(least, ledger.least_seen)
    if isinstance(opening.command(), Share) and ledger.waiting is not None:
        least = max(least, ledger.waiting)
    if signed.seen < least:
        raise Stale(signed.seen, least)


def accept_key(play: Play, new: NewKey) -> None:
    if new.author not in play.ledger.people:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.NOT_IN_THE_MATCH, author=new.author)
    _require_new(play, new)
    play.emit(KeyAccepted(new.author, new.key))


def vouch_for_key(play: Play, new: NewKey) -> None:
    """A referee who has lost their device may have no colleague to accept the new one."""
    if play.by != SYSTEM:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.NOT_THE_SERVER, author=play.by)
    if new.author not in play.ledger.referees:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.NOT_A_REFEREE, author=new.author)
    _require_new(play, new)
    play.emit(KeyVouched(new.author, new.key))


def _require_new(play: Play, new: NewKey) -> None:
    if not re.fullmatch("[0-9a-f]{64}", new.key) or has_small_order(new.key):
        raise Refusal(Rule.ENTRY_SIGNED, Cause.UNUSABLE_KEY)
    if play.ledger.keys.get(new.author) == new.key:
        raise Refusal(Rule.ENTRY_SIGNED, Cause.SAME_KEY, author=new.author)
