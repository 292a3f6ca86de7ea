"""A server with things to hide, and who may know of each."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.support.client import ORGANISER_TOKEN
from tests.support.postgres import query
from tests.support.servers import SIGNING_KEY
from tests.support.sheets import DUEL
from tests.support.tournaments import SCOUT, RemoteTournament, team

DELAY_S = 600
ARMOURED = SCOUT | {"parts": {"torso": {"armor": 900, "protection": 9, "core": 12}}}
OUTSIDERS = ("anonymous", "stranger", "idle entrant")


class StoppedClock:
    def __init__(self):
        self.now = datetime(2025, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now


class Target(NamedTuple):
    """What an id in a path names. `members` are roles, and `known` has values for its routes' parameters."""

    name: str
    private: bool
    members: set[str]
    known: dict


class Guarded:
    """A public tournament with a delayed match, a private match and a bye; a private one; and a draft.

    There is a saved set-up too.
    """

    def __init__(self, server):
        self.server = server
        cup = RemoteTournament(server, dice="server", spectator_delay_s=DELAY_S)
        for name in "abcde":
            cup.commit("teams", team(name, players=[{"id": "pilot"}, {"id": "mate"}], units=[ARMOURED]))
        self.delayed, self.private = delayed, private = cup.pair()
        private.set_private(True)
        closed = RemoteTournament(server, "ab", title="Closed Doors Cup", private=True)
        [closed_match] = closed.pair()
        draft = server.post("/drafts", ORGANISER_TOKEN, DUEL | {"title": "Unannounced"}).json()["id"]
        setup = server.post("/setups", ORGANISER_TOKEN, {"name": "Next year", "setup": DUEL}).json()["id"]
        for match in (delayed, private):
            match.declare({"type": "ready", "nonce": "a" * 16}, by=match.red)
            match.declare({"type": "ready", "nonce": "b" * 16}, by=match.blue)
        server.clock.now += timedelta(seconds=DELAY_S + 1)
        self._shown_through = delayed.state()["seq"]

        self.tokens = {
            "anonymous": None,
            "stranger": server.create(DUEL).tokens["referee"],
            "idle entrant": cup.tokens["e"],
            "red player": delayed.post(f"tokens/{delayed.red}-pilot").json()["token"],
            "blue player": delayed.post(f"tokens/{delayed.blue}-pilot").json()["token"],
            "entrant": cup.tokens[delayed.red],
            "rival entrant": cup.tokens[private.red],
            "referee": cup.tokens["referee"],
            "organiser": ORGANISER_TOKEN,
        }
        self._every_token = {*self.tokens.values(), *cup.tokens.values(), *closed.tokens.values()} - {None}
        anywhere = {int: [1, self._shown_through + 1], "q": ["cup"], "before": [private.id]}
        anywhere["name"] = [delayed.red, private.red, f"{private.red}-mate"]
        entrants = {"idle entrant", "entrant", "rival entrant", "referee"}

        def match_target(name, match, is_private, members):
            own = {"holder": [f"{match.red}-mate"], "by": ["referee"], "unit": [f"{match.red}-scout"]}
            return Target(name, is_private, {*members, "referee"}, anywhere | own | {"match_id": [match.id]})

        self.targets = {
            "match_id": [
                match_target("the delayed match", delayed, False, {"red player", "blue player", "entrant"}),
                match_target("the private match", private, True, {"rival entrant"}),
            ],
            "tournament_id": [
                Target("the tournament", False, entrants, anywhere | {"tournament_id": [cup.id]}),
                Target("the private tournament", True, set(), anywhere | {"tournament_id": [closed.id]}),
            ],
            "draft_id": [Target("the draft", True, set(), anywhere | {"draft_id": [draft]})],
            "setup_id": [Target("the saved set-up", True, set(), anywhere | {"setup_id": [setup]})],
            None: [Target("the server", False, set(), anywhere)],
        }
        self.telltales = {
            "the private tournament": {closed.id, closed_match.id, "Closed Doors"},
            "the draft": {draft, "Unannounced"},
            "the saved set-up": {setup, "Next year"},
        }

    def play_unseen(self):
        """All that happens here is either too new or too private for outsiders."""
        for match, reason in ((self.delayed, "Too-new-to-show"), (self.private, "Too-private-to-show")):
            match.close_in()
            match.shoot(match.red, [])
            match.dispute(self._shown_through + 1, by=match.blue, reason=reason)
        self.private.concede(self.private.blue)
        assert self.delayed.state("referee")["result"] is None
        unseen = self.delayed.events("referee", after=self._shown_through)
        private = self.private.events("referee")
        self.telltales["the delayed match"] = {"Too-new-to-show", *(event["hash"] for event in unseen)}
        self.telltales["the private match"] = {
            *("Too-private-to-show", self.private.id, private[0]["data"]["setup"]["title"]),
            *(event["hash"] for event in private),
        }

    def secrets(self):
        """What no answer may hold, for anybody."""
        unrevealed = (
            "SELECT seed FROM matches JOIN listings USING (match_id) WHERE NOT finished AND seed > ''"
        )
        seeds = [seed for (seed,) in query(self.server.database_url, unrevealed)]
        return {*self._every_token, SIGNING_KEY.hex(), *(seed.hex() for seed in seeds)}

    def stored(self):
        """Enough of the database to show any write."""
        tables = ("matches", "tournaments", "tokens", "saved_setups")
        return [set(query(self.server.database_url, f"SELECT {t}::text FROM {t}")) for t in tables]
