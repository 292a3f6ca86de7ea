"""Reading `ID=KEY`, by which somebody says whose key is whose."""

import re
from collections.abc import Iterable


def read_signers(claims: Iterable[str]) -> dict[str, set[str]]:
    """Raises ValueError. An id may have several keys."""
    signers: dict[str, set[str]] = {}
    for claim in claims:
        if not re.fullmatch("[A-Za-z0-9_-]{1,40}=[0-9a-fA-F]{64}", claim.strip()):
            raise ValueError("a signer is an id, then =, then a public key of 64 hex digits")
        author, key = claim.strip().split("=")
        signers.setdefault(author, set()).add(key.lower())
    return signers
