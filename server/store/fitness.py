"""Refuses a database that can't hold a server's data, unless it already holds some."""

from server.command_error import CommandError
from server.store.connector import Session

_FACTS = """SELECT current_setting('server_encoding'), pg_is_in_recovery(),
                   current_setting('transaction_read_only')::boolean"""


async def check_fitness(connection: Session) -> list[str]:
    """Returns a warning for each fault of one that is in use."""
    [(encoding, is_standby, is_read_only)] = await connection.fetch(_FACTS)
    faults = []
    if encoding != "UTF8":
        faults.append(
            f"the database's encoding is {encoding}, and Flattop is made for UTF8: make one by "
            "CREATE DATABASE flattop ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0, "
            "and move any data with flattop backup and restore"
        )
    if is_standby:
        faults.append("the database is a standby, so it stores nothing: use the primary's URL")
    elif is_read_only:
        faults.append(
            "the database is read-only, so it stores nothing: "
            "see whether it is full, or has default_transaction_read_only on"
        )
    if faults and not await _is_in_use(connection):
        raise CommandError(faults[0])
    return faults


async def _is_in_use(connection: Session) -> bool:
    """It is not migrated yet, so any table may be missing."""
    for table in ("matches", "tournaments", "drafts", "saved_setups"):
        is_there = await connection.fetchval("SELECT to_regclass($1)", table)
        if is_there and await connection.fetch(f"SELECT FROM {table} LIMIT 1"):
            return True
    return False
