"""Integer geometry, which knows no rules."""
