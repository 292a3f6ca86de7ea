"""Ed25519 keys: checking a signature, and the digits by which people compare a key."""

from typing import Final

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

_PRIME: Final = 2**255 - 19
_ORDER_EIGHT: Final = 2707385501144840649318225287225658788936804267575313519463743609750303402022
# The y of every point of small order. Anybody can sign with such a key, and OpenSSL accepts it.
_SMALL_ORDER: Final = frozenset({0, 1, _PRIME - 1, _ORDER_EIGHT, _PRIME - _ORDER_EIGHT})


def is_genuine(key: str, signature: str, message: bytes) -> bool:
    """Both are in lower-case hex, so that no key has two spellings."""
    try:
        raw_key, raw_signature = bytes.fromhex(key), bytes.fromhex(signature)
        Ed25519PublicKey.from_public_bytes(raw_key).verify(raw_signature, message)
    except (InvalidSignature, ValueError):
        return False
    return (raw_key.hex(), raw_signature.hex()) == (key, signature) and not has_small_order(key)


def has_small_order(key: str) -> bool:
    return int.from_bytes(bytes.fromhex(key), "little") % 2**255 % _PRIME in _SMALL_ORDER


def fingerprint(key: str) -> str:
    """The last 20 decimal digits of the key. Digits can be read aloud in any language."""
    try:
        digits = f"{int(key, 16) % 10**20:020}"
    except ValueError:  # A record that fails its audit is still shown.
        return "?"
    return " ".join(digits[start : start + 4] for start in range(0, 20, 4))
