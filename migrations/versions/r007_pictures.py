"""The pictures that are kept beside a match's record."""

from alembic import op

revision = "007"
down_revision = "006"


def upgrade() -> None:
    # A removed picture keeps its row, with no `content`, so that no upload or import brings it back.
    # An imported one has no `uploader`.
    op.execute(
        """CREATE TABLE pictures (
               match_id uuid NOT NULL,
               digest   text NOT NULL,
               uploader text,
               content  bytea,
               PRIMARY KEY (match_id, digest)
           )"""
    )
