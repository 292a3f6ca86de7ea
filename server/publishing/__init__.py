"""A venue keeping copies of its public matches and tournaments on another server."""
