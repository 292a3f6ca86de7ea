"""Who issued each token and when, and whether it is its holder's first."""

from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    # Nothing is known of the tokens that there are already, so they count as first ones.
    # `began_here` is whether the holder's first token had this scope, and outlasts that token.
    op.execute(
        """ALTER TABLE tokens
           ADD COLUMN issued_by text NOT NULL DEFAULT 'system',
           ADD COLUMN issued_at timestamptz,
           ADD COLUMN is_first boolean NOT NULL DEFAULT true,
           ADD COLUMN began_here boolean NOT NULL DEFAULT false,
           ADD COLUMN is_revoked boolean NOT NULL DEFAULT false"""
    )
