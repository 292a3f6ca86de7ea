"""What the viewer is made from, whether it is served or saved as one file."""
