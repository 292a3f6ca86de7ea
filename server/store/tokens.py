"""Tokens, kept only as digests. Each holder has one at a time, and a revoked one is gone."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from server.store.database import Queries


class Grant(Struct, frozen=True, gc=False):
    """What a token stands for: a player or referee `holder`, in the match or tournament `scope`."""

    digest: bytes
    scope: str
    holder: str


async def find(db: Queries, digest: bytes) -> Grant | None:
    rows = await db.fetch("SELECT scope::text, holder FROM tokens WHERE digest = $1", digest)
    return Grant(digest, *rows[0]) if rows else None


async def unrevoked(db: Queries, digests: Collection[bytes]) -> set[bytes]:
    return {row[0] for row in await db.fetch("SELECT digest FROM tokens WHERE digest = ANY ($1)", digests)}


async def holders(db: Queries, *scopes: str | None) -> set[str]:
    return {row[0] for row in await db.fetch("SELECT holder FROM tokens WHERE scope = ANY ($1)", scopes)}


async def grant(db: Queries, scope: str, digests: Mapping[str, bytes]) -> None:
    """Give each holder a token, in place of any that they had."""
    await db.fetch(
        """INSERT INTO tokens (scope, holder, digest) SELECT $1, * FROM unnest($2::text[], $3::bytea[])
           ON CONFLICT (scope, holder) DO UPDATE SET digest = excluded.digest""",
        scope,
        list(digests),
        list(digests.values()),
    )


async def revoke(db: Queries, scope: str, holder: str) -> None:
    await db.fetch("DELETE FROM tokens WHERE scope = $1 AND holder = $2", scope, holder)


async def revoke_in_matches(db: Queries, tournament_id: str, holders: Collection[str]) -> None:
    """Their tokens for single matches of a tournament."""
    await db.fetch(
        """DELETE FROM tokens
           WHERE holder = ANY ($2) AND scope IN (SELECT match_id FROM matches WHERE tournament_id = $1)""",
        *(tournament_id, holders),
    )
