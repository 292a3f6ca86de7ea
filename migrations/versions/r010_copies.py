"""The copies that venues publish here, and a receipt for each point that a copy has reached."""

from alembic import op

revision = "010"
down_revision = "009"

STATEMENTS = (
    # `was_private` is whether the organiser here had hidden the record before its venue withdrew it.
    """
    CREATE TABLE copies (
        record_id   uuid PRIMARY KEY,
        venue       text NOT NULL,
        withdrawn   boolean NOT NULL DEFAULT false,
        was_private boolean NOT NULL DEFAULT false
    )
    """,
    "CREATE INDEX copies_of_venue ON copies (venue)",
    "ALTER TABLE matches ADD COLUMN published integer NOT NULL DEFAULT 0",
    "ALTER TABLE foreign_receipts ADD COLUMN seq integer",
    "UPDATE foreign_receipts SET seq = (convert_from(receipt, 'UTF8')::json ->> 'seq')::integer",
    "ALTER TABLE foreign_receipts DROP CONSTRAINT foreign_receipts_pkey, ADD PRIMARY KEY (record_id, seq)",
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
