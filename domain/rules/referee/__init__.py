"""What only a referee does: adjudicating, settling disputes, and ruling."""
