"""The game: its vocabulary, its rules and its record. No I/O, clock or randomness."""
