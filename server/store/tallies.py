"""A name's results, added up from the match list."""

from collections.abc import Collection
from typing import Final, NamedTuple

from server.store.database import Queries
from server.store.listings import Reader, visible_to

_FIGURES: Final = """ARRAY[count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT (won OR lost)),
    count(*) FILTER (WHERE lost), sum(made), sum(suffered)]"""


class TallyRow(NamedTuple):
    """`key` is a scenario, or the key of an opponent's `name`, which is spelt as it last was.

    `figures` are the matches won, drawn and lost, and the kills for and against.
    """

    key: str
    name: str
    figures: list[int]


class Tallies(NamedTuple):
    scenarios: list[TallyRow]
    opponents: list[TallyRow]


async def of_name(db: Queries, reader: Reader, key: str, *, most: int, also: Collection[str]) -> Tallies:
    """Against the `most` frequent opponents, and `also` those with these keys."""
    rows = await db.fetch(
        f"""
        WITH own AS MATERIALIZED (
            SELECT scenario, created_at, name_keys, names, sides, teams, side,
                   side = ANY (losers) AS lost, side <> ALL (losers) AND losers <> '{{}}' AS won,
                   kills[CASE side WHEN 'red' THEN 1 ELSE 2 END] AS made,
                   kills[CASE side WHEN 'red' THEN 2 ELSE 1 END] AS suffered
            FROM listings JOIN matches USING (match_id),
                 LATERAL (SELECT sides[array_position(name_keys, $1)] AS side) AS seat
            WHERE name_keys @> ARRAY[$1::text] AND finished AND NOT set_aside AND side IS NOT NULL
              AND {visible_to(4)}
        )
        SELECT false, scenario, '', {_FIGURES} FROM own GROUP BY scenario
        UNION ALL (
            SELECT true, other.key, (max(ARRAY[created_at, other.name]))[2], {_FIGURES}
            FROM own, unnest(name_keys, names, sides) AS other (key, name, side)
            WHERE other.side <> own.side AND (other.key = ANY (teams)) = ($1 = ANY (teams))
            GROUP BY other.key ORDER BY other.key = ANY ($3) DESC, count(*) DESC, other.key COLLATE "C"
            LIMIT $2
        )
        """,
        *(key, most + len(also), also, *reader),
    )
    scenarios, opponents = ([TallyRow(*row[1:]) for row in rows if row[0] is kind] for kind in (False, True))
    return Tallies(scenarios, opponents)
