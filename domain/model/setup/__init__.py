"""The shapes of a set-up, as an organiser writes it and as a match records it."""
