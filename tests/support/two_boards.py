"""Comparing what happened on a board with coordinates with what happened on the tape."""

from msgspec.structs import asdict

GEOMETRY = {"at", "to", "path", "facing", "passengers", "profile", "facts", "reaction", "blocker"}


def without_geometry(thing):
    return type(thing).__name__, {key: value for key, value in asdict(thing).items() if key not in GEOMETRY}
