"""The matches of a restored database that are still owed a new dice commitment."""

from alembic import op

revision = "004"
down_revision = "003"


def upgrade() -> None:
    # `key` is the idempotency key of the `match_resumed` to come.
    op.execute(
        "CREATE TABLE resumptions (match_id uuid PRIMARY KEY, key uuid NOT NULL DEFAULT gen_random_uuid())"
    )
