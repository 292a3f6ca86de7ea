"""The carriers: sailing, the flight deck, resupply and the anti-ship missile."""
