"""What a player's device does for a bot: signing its entries, and keeping its shares of joint dice."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.model.declarations import Ready, Share
from domain.model.dice import commitment_to
from domain.model.events.authorship import Signed
from domain.model.events.match import DiceCommitted
from domain.model.rulings import Command
from domain.model.setup.sheet import DiceKind
from domain.model.state import Match
from domain.model.vocabulary import Side
from domain.record.lines import Recorded
from domain.record.signed_entries import sign_entry


@dataclass(frozen=True)
class Device:
    """Its key and shares all follow from `secret`, so it has nothing to lose in a restart."""

    secret: bytes = field(repr=False)

    def sign(self, match: Match, author: str, command: Command) -> Signed:
        key = Ed25519PrivateKey.from_private_bytes(self._derived(f"key {author}"))
        return sign_entry(key, match.id, author, command, match.seq, match.hash)

    def answer(self, match: Match, record: Sequence[Recorded], side: Side) -> Ready | Share | None:
        """What joint dice want of a side's captain now, if anything."""
        ledger, commitment = match.ledger, match.ledger.commitment
        if match.setup.dice is not DiceKind.JOINT or commitment is None or match.game.result is not None:
            return None
        if side in ledger.awaited_sides and not ledger.paused:
            return Ready(next=commitment_to(self._derived(f"first {side} {commitment.digest}")))
        if side not in ledger.awaited_shares:
            return None
        renewals = (r.event for r in reversed(record) if isinstance(r.event, DiceCommitted))
        is_first = not next(renewals).after_roll
        name = (
            f"first {side} {commitment.digest}" if is_first else f"after {side} {next(renewals).commitment}"
        )
        following = self._derived(f"after {side} {commitment.digest}")
        return Share(self._derived(name).hex(), commitment_to(following))

    def _derived(self, name: str) -> bytes:
        return hmac.digest(self.secret, name.encode(), "sha256")
