"""Everything around the game: the store, the API, the pages and the command."""
