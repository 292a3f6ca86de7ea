"""What a match is played with: the sheet that an organiser writes, and the set-up that it resolves to."""
