"""The nouns: ids, set-ups, units, state, commands, events and refusals."""
