"""The referees' queue, kept in the match list, and an index for searching that list."""

from alembic import op

revision = "009"
down_revision = "008"

STATEMENTS = (
    # The next start lists every match again, which fills these in.
    """
    ALTER TABLE listings
        ADD COLUMN referees      text[] NOT NULL DEFAULT '{}',
        ADD COLUMN dispute_keys  text[] NOT NULL DEFAULT '{}',
        ADD COLUMN disputes      bytea[] NOT NULL DEFAULT '{}'
    """,
    # These change in the course of play, so they go in the row that every commit updates anyway.
    "ALTER TABLE matches ADD COLUMN waiting_since text, ADD COLUMN awaited bytea",
    # Every run of one to three letters, or only the longest of them. It needs no extension.
    """
    CREATE FUNCTION letter_runs(words text, longest_only boolean) RETURNS text[]
    LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 100000 AS $$
        SELECT ARRAY(
            SELECT DISTINCT substr(word, start, size) COLLATE "C"
            FROM unnest(string_to_array(words, ' ')) AS word,
                 generate_series(CASE WHEN longest_only THEN least(3, length(word)) ELSE 1 END, 3) AS size,
                 generate_series(1, length(word) - size + 1) AS start
        )
    $$ SET jit = off
    """,
    """
    CREATE INDEX listings_words ON listings USING gin ((letter_runs(words, false) COLLATE "C"))
    WITH (gin_pending_list_limit = 128)
    """,
    "CREATE INDEX listings_live ON listings (created_at, match_id) WHERE NOT finished",
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
