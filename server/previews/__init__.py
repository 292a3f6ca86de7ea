"""What a link shows where it is posted: a title, a description and, for a match, a picture."""
