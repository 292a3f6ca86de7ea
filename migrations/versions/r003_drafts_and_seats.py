"""Matches that have yet to start, and the sides that the demo's bot plays."""

from alembic import op

revision = "003"
down_revision = "002"

STATEMENTS = (
    # A draft is not history: it is edited in place, and its id becomes the match's.
    """
    CREATE TABLE drafts (
        match_id  uuid PRIMARY KEY,
        revision  integer NOT NULL,
        sheet     bytea NOT NULL,
        started   boolean NOT NULL DEFAULT false,
        edited_at timestamptz NOT NULL DEFAULT now()
    )
    """,
    """
    CREATE TABLE bot_seats (
        match_id uuid NOT NULL,
        player   text NOT NULL,
        pace_ms  integer NOT NULL,
        taken_at timestamptz NOT NULL DEFAULT now(),
        PRIMARY KEY (match_id, player)
    )
    """,
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
