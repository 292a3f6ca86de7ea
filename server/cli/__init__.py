"""The `flattop` command."""
