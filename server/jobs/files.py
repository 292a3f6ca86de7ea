"""Reading people's own files, as jobs. Each raises FileError."""

import msgspec

from domain.model.setup.units import Catalogue
from server.files.catalogue.entries import CatalogueFile, parse_catalogue
from server.files.rosters import Roster, parse_roster
from server.files.sheets import own_catalogue, play_sheet, stated_setup


def sheet_as_json(content: bytes, name: str) -> bytes:
    return msgspec.json.encode(play_sheet(content, name).sheet)


def setup_as_json(content: bytes, name: str) -> bytes:
    return msgspec.json.encode(stated_setup(content, name))


def roster_in(content: bytes, name: str, setup: bytes | None) -> Roster:
    """It may name entries of the `setup`'s own catalogue."""
    return parse_roster(content, name, _own(setup))


def catalogue_in(content: bytes, name: str, setup: bytes | None) -> CatalogueFile:
    """Its models may name the `setup`'s own gear and bodies."""
    return parse_catalogue(content, name, _own(setup))


def _own(setup: bytes | None) -> Catalogue:
    return Catalogue() if setup is None else own_catalogue(setup, "setup")
