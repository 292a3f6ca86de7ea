"""The lines, hash chain and receipts that match and tournament records share."""
