"""Alembic's entry point. The server hands it a connection that already holds the migration lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
