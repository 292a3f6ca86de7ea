"""Prints the schema that the pages' types are made from: the API's, and that of the pages' own routes."""

import json

from msgspec.json import schema_components

from server.app import create_app
from server.replay.frames import Frame
from server.tournaments.board import Board
from server.tournaments.publishing import TournamentMatch
from server.web.seats import Seat

if __name__ == "__main__":
    document = create_app(services=None).state["openapi"]()
    # A patch can hold any value.
    _, shapes = schema_components(
        [Board, Frame, Seat, TournamentMatch],
        schema_hook=lambda _: {"description": "Anything."},
        ref_template="#/components/schemas/{name}",
    )
    document["components"]["schemas"] = shapes | document["components"]["schemas"]
    print(json.dumps(document))
