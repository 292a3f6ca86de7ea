"""What the server has seen its machine's clock do, and how much of that each record has reckoned with."""

from alembic import op

revision = "014"
down_revision = "013"


def upgrade() -> None:
    op.execute(
        """CREATE TABLE clock (
               is_the_row boolean PRIMARY KEY DEFAULT true CHECK (is_the_row), wall_ms bigint NOT NULL,
               jumped_ms bigint NOT NULL, away_ms bigint NOT NULL, absences bigint[] NOT NULL
           )"""
    )
    op.execute("ALTER TABLE matches ADD COLUMN reckoning bigint[] NOT NULL DEFAULT '{}'")
    op.execute("ALTER TABLE tournaments ADD COLUMN timer_set_ms bigint")
