"""Tokens, kept only as digests. Each holder has one at a time."""

from collections.abc import Collection, Mapping
from datetime import datetime

from msgspec import Struct

from server.store.database import Queries

# The row stays, so that the holder's next token isn't taken for their first. No token has such a digest.
_REVOKE = "UPDATE tokens SET is_revoked = true, digest = uuid_send(gen_random_uuid())"


class Grant(Struct, frozen=True, gc=False):
    """What a token stands for: a player or referee `holder`, in the match or tournament `scope`."""

    digest: bytes
    scope: str
    holder: str
    issued_by: str
    issued_at: datetime | None
    is_first: bool


async def find(db: Queries, digest: bytes) -> Grant | None:
    rows = await db.fetch(
        "SELECT scope::text, holder, issued_by, issued_at, is_first FROM tokens WHERE digest = $1", digest
    )
    return Grant(digest, *rows[0]) if rows else None


async def unrevoked(db: Queries, digests: Collection[bytes]) -> set[bytes]:
    return {row[0] for row in await db.fetch("SELECT digest FROM tokens WHERE digest = ANY ($1)", digests)}


async def holders(db: Queries, *scopes: str | None, ever: bool = False) -> set[str]:
    """Those who have a token now, or have `ever` had one."""
    query = "SELECT holder FROM tokens WHERE scope = ANY ($1) AND ($2 OR NOT is_revoked)"
    return {row[0] for row in await db.fetch(query, scopes, ever)}


async def began_with(db: Queries, scope: str, holder: str) -> bool:
    """Whether the holder's first token was for this scope, whatever has become of it."""
    query = "SELECT FROM tokens WHERE scope = $1 AND holder = $2 AND began_here"
    return bool(await db.fetch(query, scope, holder))


async def grant(db: Queries, scope: str, digests: Mapping[str, bytes], by: str, *, is_first: bool) -> None:
    """Give each holder a token, in place of any that they had. Such a one is never a first."""
    await db.fetch(
        """INSERT INTO tokens (scope, issued_by, issued_at, is_first, began_here, holder, digest)
           SELECT $1, $2, now(), $3, $3, * FROM unnest($4::text[], $5::bytea[])
           ON CONFLICT (scope, holder) DO UPDATE
           SET digest = excluded.digest, issued_by = $2, issued_at = now(),
               is_first = false, is_revoked = false""",
        *(scope, by, is_first, list(digests), list(digests.values())),
    )


async def revoke(db: Queries, scope: str, holder: str) -> None:
    await db.fetch(f"{_REVOKE} WHERE scope = $1 AND holder = $2", scope, holder)


async def forget(db: Queries, scope: str, holders: Collection[str]) -> None:
    """As if they had never had a token."""
    await db.fetch("DELETE FROM tokens WHERE scope = $1 AND holder = ANY ($2)", scope, holders)


async def revoke_in_matches(db: Queries, tournament_id: str, holders: Collection[str]) -> None:
    """Their tokens for single matches of a tournament."""
    await db.fetch(
        f"""{_REVOKE}
            WHERE holder = ANY ($2) AND scope IN (SELECT match_id FROM matches WHERE tournament_id = $1)""",
        *(tournament_id, holders),
    )
