"""Matches, their events, tokens, idempotency keys and the match list."""

from alembic import op

revision = "001"
down_revision = None

STATEMENTS = (
    # The head of each record, and what is known of a match that its record doesn't say.
    """
    CREATE TABLE matches (
        match_id      uuid PRIMARY KEY,
        seq           integer NOT NULL,
        hash          text NOT NULL,
        seed          bytea,
        private       boolean NOT NULL,
        tournament_id uuid,
        origin        text
    ) WITH (fillfactor = 50)
    """,
    # `line` is the canonical bytes that were hashed: jsonb would rewrite them.
    """
    CREATE TABLE events (
        match_id uuid NOT NULL,
        seq      integer NOT NULL CHECK (seq > 0),
        line     bytea NOT NULL,
        PRIMARY KEY (match_id, seq)
    )
    """,
    """
    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME USING ERRCODE = 'restrict_violation';
    END $$
    """,
    """
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
    """,
    """
    CREATE TABLE idempotency_keys (
        match_id  uuid NOT NULL,
        caller    text NOT NULL,
        key       text NOT NULL,
        request   bytea NOT NULL,
        first_seq integer NOT NULL,
        last_seq  integer NOT NULL,
        PRIMARY KEY (match_id, caller, key)
    )
    """,
    # `scope` is a match or a tournament, which need not have begun.
    """
    CREATE TABLE tokens (
        digest  bytea PRIMARY KEY,
        scope   uuid NOT NULL,
        holder  text NOT NULL,
        UNIQUE (scope, holder)
    )
    """,
    # The receipt that an imported match or tournament came with.
    "CREATE TABLE foreign_receipts (record_id uuid PRIMARY KEY, receipt bytea NOT NULL)",
    """
    CREATE TABLE listings (
        match_id   uuid PRIMARY KEY,
        created_at text COLLATE "C" NOT NULL,
        finished   boolean NOT NULL,
        disputed   boolean NOT NULL,
        members    text[] NOT NULL,
        words      text NOT NULL,
        summary    bytea NOT NULL
    )
    """,
    "CREATE INDEX listings_newest ON listings (created_at, match_id)",
    "CREATE INDEX listings_disputed ON listings (match_id) WHERE disputed",
)


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
