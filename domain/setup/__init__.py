"""From the sheet that an organiser writes to a set-up with nothing left to look up."""
