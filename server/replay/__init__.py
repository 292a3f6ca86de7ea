"""A match shown again: as text, or as what the viewer is made from, served or saved as one file."""
