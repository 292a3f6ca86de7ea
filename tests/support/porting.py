"""Exports and imports as tests handle them."""

import csv
import io
import uuid
import zipfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from domain.record.receipt import Receipt
from tests.support.client import ORGANISER_TOKEN, RemoteMatch, body_of
from tests.support.forgery import opened, rehashed
from tests.support.sheets import END_PHASE
from tests.support.tournaments import KILL, MISS, SCOUT, SETUP, RemoteTournament, team

GOLDEN = sorted((Path(__file__).parents[1] / "golden").glob("*.jsonl"))
FOREIGN_KEY = Ed25519PrivateKey.from_private_bytes(b"another server's key, 32 bytes..")


def skirmish(server, red="Aoi", blue="Ren", **setup):
    """Red's `a` misses; that is disputed and rewound; and then it destroys Blue's `b`."""
    players = [{"id": "aoi", "name": red, "side": "red"}, {"id": "ren", "name": blue, "side": "blue"}]
    units = [
        SCOUT | {"id": "a", "name": red, "player": "aoi"},
        SCOUT | {"id": "b", "name": blue, "player": "ren"},
    ]
    match = server.create(SETUP, players=players, units=units, **setup)
    match.declare(END_PHASE)
    before = match.declare(END_PHASE)["receipt"]["seq"]
    shot = {"type": "attack", "unit": "a", "weapon": "beam", "target": "b"}
    match.declare(shot | {"dice": MISS}, by="aoi")
    dispute = match.dispute(before + 1, by="aoi", reason="The die was cocked.\n  99  Blue wins.")
    match.rule(dispute=dispute["events"][0]["seq"], rewind_to=before, reason="Roll again.")
    match.declare(shot | {"dice": KILL}, by="aoi")
    return match


def harbour_cup(server, **setup):
    """Swiss, with round 1 won by its red teams, and round 2 paired. Team `a` has a formula for a name."""
    cup = RemoteTournament(server, rounds=2, **setup)
    for team_id, name in zip("abcd", ("=1+1", "かもめ隊", "Orcas", "Terns"), strict=True):
        cup.commit("teams", team(team_id, name=name))
    cup.first_round = cup.pair()
    for fixture in cup.first_round:
        fixture.win(fixture.red)
    cup.second_round = cup.pair()
    return cup


def as_another_match(content, **created):
    """The lines of the same game under a new id, with no receipt."""
    events = [event for event in opened(content.splitlines()) if "receipt" not in event]
    events[0]["data"] |= {"match": str(uuid.uuid4()), **created}
    return rehashed(events)


def as_file(lines, key=None):
    first, last = opened([lines[0], lines[-1]])
    receipt = [Receipt.sign(key, first["data"]["match"], last["seq"], last["hash"]).line] if key else []
    return b"".join(line + b"\n" for line in [*lines, *receipt])


def upload(server, content, **params):
    return server.request("POST", "/imports", ORGANISER_TOKEN, content=content, params=params)


def imported(server, content, **params):
    taken = body_of(upload(server, content, **params), 200)["matches"][0]
    match = RemoteMatch(server, taken["id"], {})
    match.change = taken["change"]
    return match


def adopt(server, match):
    return server.opened(server.post(f"{match.path}/adoption", ORGANISER_TOKEN))


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
