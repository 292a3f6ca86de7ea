"""The receipts that imported matches and tournaments came with. A published copy has one for each update."""

import msgspec

from domain.record.receipt import Receipt
from server.store.database import Queries


async def keep(db: Queries, receipt: Receipt) -> None:
    await db.fetch(
        """INSERT INTO foreign_receipts (record_id, seq, receipt) VALUES ($1, $2, $3)
           ON CONFLICT (record_id, seq) DO UPDATE SET receipt = excluded.receipt""",
        *(receipt.match, receipt.seq, msgspec.json.encode(receipt)),
    )


async def find(db: Queries, record_id: str, seq: int) -> Receipt | None:
    """Only a receipt that ends at `seq` can go with a record that does."""
    query = "SELECT receipt FROM foreign_receipts WHERE record_id = $1 AND seq = $2"
    rows = await db.fetch(query, record_id, seq)
    return msgspec.json.decode(rows[0][0], type=Receipt) if rows else None


async def by_seq(db: Queries, record_id: str) -> dict[int, Receipt]:
    rows = await db.fetch("SELECT seq, receipt FROM foreign_receipts WHERE record_id = $1", record_id)
    return {row[0]: msgspec.json.decode(row[1], type=Receipt) for row in rows}
