"""Which private matches were withdrawn by themselves, rather than along with their tournament."""

from alembic import op

revision = "005"
down_revision = "004"


def upgrade() -> None:
    # It is read only while the match's tournament is private. Of those that are already, nothing is known.
    op.execute("ALTER TABLE matches ADD COLUMN withdrawn boolean NOT NULL DEFAULT false")
