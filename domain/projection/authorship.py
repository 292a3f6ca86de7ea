"""Folds for whose key is whose, and what each has signed."""

from typing import TypeVar

from msgspec.structs import replace

from domain.model.events.authorship import KeyAccepted, KeyClaimed, KeyVouched, Signed
from domain.model.state import Case, Ledger, StatementNote
from domain.projection.folds import changes_ledger
from domain.record.lines import Recorded

Plea = TypeVar("Plea", bound=Case | StatementNote)


@changes_ledger(Signed)
def _signed(ledger: Ledger, event: Signed, recorded: Recorded) -> Ledger:
    entry = recorded.seq - 1
    own = {**ledger.last_signed.get(event.author, {}), event.key: entry}
    return replace(
        ledger,
        last_signed={**ledger.last_signed, event.author: own},
        disputes=_signed_at(ledger.disputes, entry, event.key),
        statements=_signed_at(ledger.statements, entry, event.key),
    )


def _signed_at(pleas: tuple[Plea, ...], seq: int, key: str) -> tuple[Plea, ...]:
    return (*pleas[:-1], replace(pleas[-1], key=key)) if pleas and pleas[-1].seq == seq else pleas


def _key_taken(ledger: Ledger, event: KeyClaimed | KeyAccepted | KeyVouched, _: Recorded) -> Ledger:
    return replace(ledger, keys={**ledger.keys, event.author: event.key})


changes_ledger(KeyClaimed)(_key_taken)
changes_ledger(KeyAccepted)(_key_taken)
changes_ledger(KeyVouched)(_key_taken)
