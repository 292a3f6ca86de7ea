"""The set-ups that the organiser has saved by name."""

from alembic import op

revision = "013"
down_revision = "012"


def upgrade() -> None:
    # The id is made from the name, so that one name is never there twice.
    op.execute("CREATE TABLE saved_setups (id text PRIMARY KEY, name text NOT NULL, sheet bytea NOT NULL)")
