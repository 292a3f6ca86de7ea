"""The `eventsourcing` library on the same Postgres, keeping the same events, with no rules to apply."""

from contextlib import contextmanager

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict

from tests.support.postgres import scratch_database


class Tally(Aggregate):
    def __init__(self):
        self.events = 0

    @event("Noted")
    def note(self, by, kind, data):
        self.events += 1


def notes_of(record):
    """The arguments of `Tally.note` for each event."""
    lines = [msgspec.json.decode(recorded.line) for recorded in record]
    return [(line["by"], line["type"], line["data"]) for line in lines]


@contextmanager
def application(postgres):
    with scratch_database(postgres) as url:
        parts = {"port": "5432", "password": "unused"} | conninfo_to_dict(url)
        settings = {f"POSTGRES_{name.upper()}": value for name, value in parts.items()}
        app = Application(env={"PERSISTENCE_MODULE": "eventsourcing.postgres", **settings})
        try:
            yield app
        finally:
            app.close()


@contextmanager
def replaying(postgres, record):
    """Gives a function that replays the record's events from Postgres."""
    with application(postgres) as app:
        tally = Tally()
        for note in notes_of(record):
            tally.note(*note)
        app.save(tally)

        def replay():
            assert app.repository.get(tally.id).events == len(record)

        yield replay
