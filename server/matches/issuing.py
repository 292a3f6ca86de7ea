"""Issuing tokens in place of old ones, so that a request can be sent again after its answer was lost."""

from collections.abc import Awaitable, Callable, Iterable

from server.matches.callers import grant_tokens
from server.matches.minting import Mint
from server.store import appends
from server.store.appends import Attempt
from server.store.database import Database, Queries


async def issue_once(
    db: Database,
    mint: Mint,
    scope: str,
    holders: Iterable[str],
    *,
    occasion: str,
    key: str | None,
    before: Callable[[Queries], Awaitable[None]] | None = None,
) -> dict[str, str]:
    """The same `occasion` and `key` get the same tokens, and restore none that has been replaced since.

    `before` runs in the same transaction, and not for a retry.
    """
    issued = mint.tokens(key, f"{scope} {occasion}", holders)
    # No caller's id has a space, so these keys clash with no commit's.
    attempt = Attempt(f"{mint.kind} {occasion}", key, b"") if key else None
    async with db.transaction() as transaction:
        if attempt is None or await appends.use_key(transaction, scope, attempt, 0, 0):
            if before:
                await before(transaction)
            await grant_tokens(transaction, scope, issued)
    return issued
