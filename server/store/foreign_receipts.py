"""The receipts that imported matches and tournaments came with."""

import msgspec

from domain.record.receipt import Receipt
from server.store.database import Queries


async def keep(db: Queries, receipt: Receipt) -> None:
    await db.fetch(
        """INSERT INTO foreign_receipts VALUES ($1, $2)
           ON CONFLICT (record_id) DO UPDATE SET receipt = excluded.receipt""",
        receipt.match,
        msgspec.json.encode(receipt),
    )


async def find(db: Queries, record_id: str, seq: int) -> Receipt | None:
    """Only a receipt that ends at `seq` can go with a record that does."""
    rows = await db.fetch("SELECT receipt FROM foreign_receipts WHERE record_id = $1", record_id)
    kept = (msgspec.json.decode(row[0], type=Receipt) for row in rows)
    return next((receipt for receipt in kept if receipt.seq == seq), None)
