"""Running tournaments, and showing them to each caller as far as their matches may be seen."""
