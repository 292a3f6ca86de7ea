"""Scores in the match list, its other order, and the names that players' pages go by."""

from alembic import op

revision = "012"
down_revision = "011"

STATEMENTS = (
    # The next start lists every match again, which fills these in.
    """
    ALTER TABLE listings
        ADD COLUMN scenario   text NOT NULL DEFAULT '',
        ADD COLUMN closeness  smallint NOT NULL DEFAULT -1,
        ADD COLUMN losers     text[] NOT NULL DEFAULT '{}',
        ADD COLUMN kills      integer[] NOT NULL DEFAULT '{}',
        ADD COLUMN name_keys  text[] NOT NULL DEFAULT '{}',
        ADD COLUMN names      text[] NOT NULL DEFAULT '{}',
        ADD COLUMN sides      text[] NOT NULL DEFAULT '{}',
        ADD COLUMN teams      text[] NOT NULL DEFAULT '{}'
    """,
    "CREATE INDEX listings_newest_of_scenario ON listings (scenario, created_at, match_id)",
    "CREATE INDEX listings_closest ON listings (closeness, created_at, match_id)",
    "CREATE INDEX listings_closest_of_scenario ON listings (scenario, closeness, created_at, match_id)",
    "CREATE INDEX listings_names ON listings USING gin (name_keys) WITH (gin_pending_list_limit = 128)",
    # It changes in the course of play, so it goes in the row that every commit updates anyway.
    "ALTER TABLE matches ADD COLUMN score bytea",
    # The next start fills in those that are null.
    "ALTER TABLE tournaments ADD COLUMN name_keys text[]",
    "CREATE INDEX tournaments_names ON tournaments USING gin (name_keys) WITH (fastupdate = off)",
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
