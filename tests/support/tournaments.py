"""Tournaments as tests run them: over HTTP, between teams of one frail unit each."""

from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.sheets import END_PHASE

SETUP = {
    "scenario": "hex-skirmish",
    "board": {"radius": 2},
    "dice": "table",
    "players_enter_dice": True,
    "first": "red",
}
"""The two units start two hexes apart, facing each other."""

SCOUT = {
    "id": "scout",
    "stats": {"shooting": 8, "melee": 8, "evasion": 7},
    "pilot": {"gunnery": 9, "piloting": 9, "evasion": 9},
    "parts": {"torso": {"armor": 1, "protection": 0, "core": 4}},
    "weapons": [{"id": "beam", "part": "torso", "power": 7, "range": [3, 6, 9], "weight": 1, "ammo": 4}],
}
KILL = [2, 2, 6, 5, 3, 4, 6, 5]
"""A hit, a failed evasion, the torso, and a failed core check."""
MISS = [6, 5]


def team(team_id, **fields):
    """Every team has the same ids inside it, as real ones may."""
    return {"id": team_id, "players": [{"id": "pilot"}], "units": [SCOUT], **fields}


class RemoteTournament:
    """`by` is a team's or referee's id, "organiser", or None for a spectator."""

    def __init__(
        self, client, teams="", *, system="swiss", title="Harbour Cup", rounds=None, sheet=None, **setup
    ):
        sheet = {"title": title, "system": system, "rounds": rounds, "setup": SETUP | setup} | (sheet or {})
        created = body_of(client.post("/tournaments", ORGANISER_TOKEN, sheet), 201)
        self.client = client
        self.id = created["id"]
        self.path = f"/tournaments/{self.id}"
        self.tokens = {**created["tokens"], "organiser": ORGANISER_TOKEN, None: None}
        for team_id in teams:
            self.commit("teams", team(team_id))

    def get(self, what, by=None):
        return self.client.get(f"{self.path}/{what}".rstrip("/"), self.tokens[by])

    def read(self, what, by=None):
        return body_of(self.get(what, by), 200)

    def post(self, what, body=None, **options):
        return self.client.post(f"{self.path}/{what}", ORGANISER_TOKEN, body, **options)

    def commit(self, what, body=None, **options):
        answer = body_of(self.post(what, body, **options), 201)
        self.tokens |= answer["tokens"]
        return answer

    def set_private(self, private):
        body_of(
            self.client.request("PUT", f"{self.path}/privacy", ORGANISER_TOKEN, json={"private": private}),
            200,
        )

    def pair(self, **body):
        paired = self.commit("rounds", body)["events"][0]["data"]
        return [Fixture(self, **pairing) for pairing in paired["pairings"]]

    def report(self, fixture, winner, by="referee", number=1, **slip):
        """`winner` is a side, or None for a draw."""
        body = {"round": number, "red": fixture.red, "blue": fixture.blue, "slip": {"winner": winner, **slip}}
        return self.client.post(f"{self.path}/results", self.tokens[by], body)

    def points(self, by=None):
        return {row["team"]: row["points"] for row in self.read("standings", by)["rows"]}


class StoredTournament(RemoteTournament):
    """One that is already on the server. `stored` has its `id` and `tokens`."""

    def __init__(self, client, stored):
        self.client = client
        self.id = stored["id"]
        self.path = f"/tournaments/{self.id}"
        self.tokens = {**stored["tokens"], "organiser": ORGANISER_TOKEN, None: None}


class Fixture(RemoteMatch):
    """A pairing's match, played with the tournament's tokens."""

    def __init__(self, tournament, red, blue, match=None):
        super().__init__(tournament.client, match, tournament.tokens)
        self.red, self.blue = red, blue

    def other(self, team_id):
        return self.blue if team_id == self.red else self.red

    def close_in(self):
        """Pass both movement phases."""
        self.declare(END_PHASE, by=self.red)
        return self.declare(END_PHASE, by=self.blue)

    def shoot(self, by, dice):
        shot = {
            "type": "attack",
            "unit": f"{by}-scout",
            "weapon": "beam",
            "target": f"{self.other(by)}-scout",
        }
        return self.declare(shot | {"dice": dice}, by=by)

    def win(self, winner):
        self.close_in()
        if winner == self.blue:
            self.declare(END_PHASE, by=self.red)
        self.shoot(winner, KILL)

    def concede(self, by):
        self.declare({"type": "concede"}, by=by)
