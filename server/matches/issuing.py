"""Issuing tokens in place of old ones, so that a request can be sent again after its answer was lost."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace

from domain.model.vocabulary import SYSTEM
from server.matches.callers import grant_tokens
from server.matches.minting import Mint
from server.store import appends
from server.store.appends import Attempt
from server.store.database import Database, Queries
from server.store.tokens import Grant


async def issue_once(
    db: Database,
    mint: Mint,
    scope: str,
    holders: Iterable[str],
    *,
    occasion: str,
    key: str | None,
    by: str | None = None,
    is_first: bool = False,
    before: Callable[[Queries], Awaitable[None]] | None = None,
) -> dict[str, str]:
    """The same `occasion` and `key` get the same tokens, and restore none that has been replaced since.

    They are issued `by` a referee, or else by the organiser.
    `before` runs in the same transaction, and not for a retry.
    """
    issued = _minted(mint, scope, holders, occasion, key)
    # No caller's id has a space, so these keys clash with no commit's.
    attempt = Attempt(f"issue {occasion}", key, b"") if key else None
    async with db.transaction() as transaction:
        if attempt is None or await appends.use_key(transaction, scope, attempt, 0, 0):
            if before:
                await before(transaction)
            await grant_tokens(transaction, scope, issued, by or SYSTEM, is_first=is_first)
    return issued


def reissuing(holder: str, by: str | None) -> str:
    """The occasion of a reissue `by` a referee, or by the organiser. One learns nothing by another's key."""
    return f"{holder} {by or SYSTEM}"


def next_token(mint: Mint, grant: Grant, key: str) -> str:
    """What reissuing their own token under `key` would give. A retry can't ask, as the old one has ended."""
    holder = grant.holder
    return _minted(mint, grant.scope, [holder], reissuing(holder, by=holder), key)[holder]


def _minted(mint: Mint, scope: str, holders: Iterable[str], occasion: str, key: str | None) -> dict[str, str]:
    # A draft becomes a match under the same id, so the kind of thing must make no difference.
    return replace(mint, kind="issue").tokens(key, f"{scope} {occasion}", holders)
