"""The pages: one shell, and static ES modules that fill it."""
