"""Signs receipts for the histories that this server witnessed."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.record.lines import Recorded
from domain.record.receipt import Receipt
from server.matches.visibility import View


class ReceiptSigner:
    def __init__(self, signing_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(signing_key)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, match_id: str, last: Recorded[object]) -> Receipt:
        return Receipt.sign(self._key, match_id, last.seq, last.hash)

    def receipt_for(self, view: View) -> Receipt | None:
        """For as much as the caller sees. What another server recorded gets none."""
        return self.sign(view.id, view.events(after=view.seq - 1)[0]) if view.witnessed else None
