"""Tournaments and their events."""

from alembic import op

revision = "002"
down_revision = "001"

STATEMENTS = (
    # The head of each tournament's record, and what is known of it that the record doesn't say.
    """
    CREATE TABLE tournaments (
        tournament_id uuid PRIMARY KEY,
        seq           integer NOT NULL,
        hash          text NOT NULL,
        private       boolean NOT NULL,
        origin        text,
        created_at    text COLLATE "C" NOT NULL
    )
    """,
    "CREATE INDEX tournaments_newest ON tournaments (created_at, tournament_id)",
    # Only the organiser writes, one event a request, so an idempotency key sits beside its event.
    """
    CREATE TABLE tournament_events (
        tournament_id uuid NOT NULL,
        seq           integer NOT NULL CHECK (seq > 0),
        line          bytea NOT NULL,
        key           text,
        request       bytea,
        PRIMARY KEY (tournament_id, seq),
        UNIQUE (tournament_id, key)
    )
    """,
    """
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON tournament_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
    """,
    "CREATE INDEX matches_of_tournament ON matches (tournament_id) WHERE tournament_id IS NOT NULL",
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
