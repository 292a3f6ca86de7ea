"""A tournament: its own record, the pairing of its rounds, and its standings."""
