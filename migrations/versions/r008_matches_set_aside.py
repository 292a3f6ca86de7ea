"""Which matches their tournament has set aside: for a slip, or along with a round that it took back."""

from alembic import op

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.execute("ALTER TABLE matches ADD COLUMN set_aside boolean NOT NULL DEFAULT false")
