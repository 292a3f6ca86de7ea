"""The three boards. The rules ask one questions; hexes and the table measure, and the tape is told."""
