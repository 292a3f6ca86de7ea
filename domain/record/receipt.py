"""Receipts: a server's signature on the head of a record."""

from typing import Annotated, Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgspec import Meta, Struct

from domain.model.declarations import Digest
from domain.model.vocabulary import Label, Seq
from domain.record.chain import canonical
from domain.record.keys import is_genuine


def _signed_bytes(match: str, seq: int, digest: str) -> bytes:
    return canonical({"match": match, "seq": seq, "hash": digest})


class Receipt(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The holder of a key vouches for a record, as far as one event."""

    match: Label
    """The id of the match or the tournament."""
    seq: Seq
    """The `seq` of that event."""
    hash: Digest
    """That event's hash, in lower-case hex."""
    key: Digest
    """The signer's Ed25519 public key, in lower-case hex."""
    signature: Annotated[str, Meta(pattern=r"^[0-9a-f]{128}$(?!\n)")]
    """The signature on the canonical JSON of `{match, seq, hash}`, in lower-case hex."""

    @classmethod
    def sign(cls, key: Ed25519PrivateKey, match: str, seq: int, digest: str) -> Self:
        signature = key.sign(_signed_bytes(match, seq, digest))
        return cls(match, seq, digest, key.public_key().public_bytes_raw().hex(), signature.hex())

    @property
    def is_genuine(self) -> bool:
        """Whether `key` made the signature. Whose key that is, the receipt can't say."""
        return is_genuine(self.key, self.signature, _signed_bytes(self.match, self.seq, self.hash))

    @property
    def line(self) -> bytes:
        """The last line of an export, with no line break."""
        return canonical({"receipt": self})
