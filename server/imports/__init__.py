"""Bringing histories in: reading a record or an archive, checking it whole, and storing it."""
