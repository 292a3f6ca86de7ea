"""Which picture is each unit's portrait."""

from alembic import op

revision = "011"
down_revision = "010"

STATEMENTS = (
    # A picture that `is_portrait` is kept only for as long as some unit has it.
    "ALTER TABLE pictures ADD COLUMN is_portrait boolean NOT NULL DEFAULT false",
    # A unit whose portrait was taken away keeps its row, with no `digest`, so that none is put back unasked.
    """
    CREATE TABLE portraits (
        match_id uuid NOT NULL,
        unit     text NOT NULL,
        digest   text,
        at       text NOT NULL,
        PRIMARY KEY (match_id, unit)
    )
    """,
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
