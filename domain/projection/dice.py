"""Folds for server dice and joint dice."""

from msgspec.structs import replace

from domain.model.events import match as events
from domain.model.state import Commitment, Ledger
from domain.model.vocabulary import Side
from domain.projection.folds import changes_ledger
from domain.record.lines import Recorded


def _commitment_of(ledger: Ledger) -> Commitment:
    if ledger.commitment is None:
        raise LookupError("a dice commitment")
    return ledger.commitment


@changes_ledger(events.DiceCommitted)
def _dice_committed(ledger: Ledger, event: events.DiceCommitted, recorded: Recorded) -> Ledger:
    sealed = _commitment_of(ledger).sealed if event.after_roll else {}
    return replace(ledger, commitment=Commitment(event.commitment, sealed=sealed), least_seen=recorded.seq)


@changes_ledger(events.SideReadied)
def _side_readied(ledger: Ledger, event: events.SideReadied, _: Recorded) -> Ledger:
    commitment = _commitment_of(ledger)
    return replace(
        ledger, commitment=replace(commitment, nonces={**commitment.nonces, event.side: event.nonce})
    )


@changes_ledger(events.DiceRolled)
def _dice_rolled(ledger: Ledger, event: events.DiceRolled, _: Recorded) -> Ledger:
    commitment = ledger.commitment
    if commitment is None:
        return ledger
    return replace(ledger, commitment=replace(commitment, drawn=commitment.drawn + len(event.faces)))


@changes_ledger(events.DiceRevealed)
def _dice_revealed(ledger: Ledger, event: events.DiceRevealed, _: Recorded) -> Ledger:
    return replace(ledger, commitment=replace(_commitment_of(ledger), seed=event.seed))


@changes_ledger(events.ShareSealed)
def _share_sealed(ledger: Ledger, event: events.ShareSealed, _: Recorded) -> Ledger:
    commitment = _commitment_of(ledger)
    return replace(
        ledger, commitment=replace(commitment, sealed={**commitment.sealed, event.side: event.next})
    )


@changes_ledger(events.RollAwaited)
def _roll_awaited(ledger: Ledger, event: events.RollAwaited, _: Recorded) -> Ledger:
    return replace(ledger, waiting=event.declared)


@changes_ledger(events.ShareGiven)
def _share_given(ledger: Ledger, event: events.ShareGiven, _: Recorded) -> Ledger:
    commitment = _commitment_of(ledger)
    shares, sealed = (
        {**commitment.nonces, event.side: event.share},
        {**commitment.sealed, event.side: event.next},
    )
    waiting = None if len(shares) == len(Side) else ledger.waiting
    return replace(ledger, commitment=replace(commitment, nonces=shares, sealed=sealed), waiting=waiting)


@changes_ledger(events.RollAbandoned)
def _roll_abandoned(ledger: Ledger, event: events.RollAbandoned, _: Recorded) -> Ledger:
    return replace(ledger, waiting=None, abandoned=(*ledger.abandoned, event.declared))
