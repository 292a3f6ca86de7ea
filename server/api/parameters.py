"""The query parameters and headers that several routes share, with their bounds."""

from typing import Annotated
from uuid import UUID

from litestar.params import HeaderParameter, QueryParameter

from domain.text.narration import Language

LAST_SEQ = 2**31 - 1

# By name, as a route that has its match from the request doesn't declare that parameter.
PATH_MEANINGS = {
    "match_id": "The id of the match.",
    "tournament_id": "The id of the tournament.",
    "draft_id": "The id of the draft.",
    "setup_id": "The id of the saved set-up.",
    "rule_id": "The id of the rule, such as `attack.roll`.",
    "scenario": "The id of the scenario.",
    "holder": "The id of the player, referee or team whose token it is.",
    "unit": "The id of the unit.",
    "seq": "The `seq` of the event.",
}

# Litestar would leave `ge=0` out of the schema, hence `gt=-1`.
After = Annotated[int, QueryParameter(gt=-1, le=LAST_SEQ, description="Start after this event.")]
At = Annotated[int | None, QueryParameter(ge=1, le=LAST_SEQ, description="As it was after this event.")]
Before = Annotated[UUID | None, QueryParameter(description="The `next` of the page before.")]
Lang = Annotated[Language | None, QueryParameter(description="Otherwise Accept-Language decides.")]
ExpectedHead = Annotated[
    int | None,
    QueryParameter(gt=-1, le=LAST_SEQ, description="Answer 409 unless this is still the last event."),
]
LastEventId = Annotated[
    int | None,
    HeaderParameter(name="Last-Event-ID", gt=-1, le=LAST_SEQ, description="Takes the place of `after`."),
]
IdempotencyKey = Annotated[
    str | None,
    HeaderParameter(
        name="Idempotency-Key",
        min_length=1,
        max_length=200,
        pattern="^[ -~]+$",
        description="A retry with the same key and body gets the first answer.",
    ),
]
