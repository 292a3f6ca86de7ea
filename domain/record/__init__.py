"""The record: its lines, the hash chain through them, receipts, and checking it all."""
