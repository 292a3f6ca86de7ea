"""Prints the schema that the pages' types are made from: the API's, and the feed's frames."""

import json

from msgspec.json import schema_components

from server.app import create_app
from server.replay.frames import Frame

if __name__ == "__main__":
    document = create_app(services=None).state["openapi"]()
    # A patch can hold any value.
    _, shapes = schema_components(
        [Frame],
        schema_hook=lambda _: {"description": "Anything."},
        ref_template="#/components/schemas/{name}",
    )
    document["components"]["schemas"] = shapes | document["components"]["schemas"]
    print(json.dumps(document))
