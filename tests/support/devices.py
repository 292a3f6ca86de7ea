"""People's devices, written from docs/record-format.md with none of Flattop's code."""

import hashlib
import hmac
import secrets

import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.support.client import body_of
from tests.support.sheets import ADVANCE, DUEL, END_PHASE, THICK_ARMOUR


def joint_die(seed, red, blue, number):
    mac = hmac.digest(bytes.fromhex(seed), f"{red}:{blue}:{number}".encode(), "sha256")
    return 1 + int.from_bytes(mac, "big") % 6


class Device:
    """Writes to a `RemoteMatch` in the name of `by`, with a key of its own. It keeps its `receipts`."""

    def __init__(self, match, by, token=None):
        self.match, self.by, self.token = match, by, token
        self.secret = Ed25519PrivateKey.generate()
        self.key = self.secret.public_key().public_bytes_raw().hex()
        self.receipts, self.shares = [], []

    def signature(self, route, body, seen_hash):
        signed = {"flattop": route, "match": self.match.id, "by": self.by, "seen": seen_hash, "body": body}
        return self.secret.sign(rfc8785.dumps(signed)).hex()

    def headers(self, route, body, seen=None):
        events = self.match.events("organiser")
        seen = seen or len(events)
        signature = self.signature(route, body, events[seen - 1]["hash"])
        return {"Flattop-Key": self.key, "Flattop-Signature": signature, "Flattop-Seen": str(seen)}

    def send(self, route, body, headers=None):
        token, headers = self.token or self.match.tokens[self.by], headers or self.headers(route, body)
        return self.match.client.request("POST", f"{self.match.path}/{route}", token, headers, json=body)

    def write(self, route, body):
        answer = body_of(self.send(route, body), 201)
        self.receipts.append(answer["receipt"])
        return answer["events"]

    def declare(self, declaration):
        return self.write("declarations", declaration)

    def dispute(self, seq, reason="I never declared that.", **more):
        return self.write("disputes", {"seq": seq, "reason": reason, **more})

    def rule(self, reason="Looked into it.", **ruling):
        return self.write("rulings", {"reason": reason, **ruling})

    def seal(self):
        self.shares.append(secrets.token_bytes(32))
        return hashlib.sha256(self.shares[-1]).hexdigest()

    def ready(self):
        return self.declare({"type": "ready", "next": self.seal()})

    def share(self):
        return self.declare({"type": "share", "share": self.shares[-1].hex(), "next": self.seal()})


def signed_duel(server, **fields):
    """The match, and Aoi's, Ren's and the referee's devices. Aoi is to shoot, and no roll can end it."""
    units = [unit | {"parts": THICK_ARMOUR} for unit in DUEL["units"]]
    match = server.create(DUEL | {"units": units, "dice": "joint"} | fields)
    aoi, ren, referee = (Device(match, by) for by in ("aoi", "ren", "referee"))
    for captain in (aoi, ren):
        if fields.get("dice") == "server":
            captain.declare({"type": "ready", "nonce": secrets.token_hex(16)})
        else:
            captain.ready()
    aoi.declare(ADVANCE)
    aoi.declare(END_PHASE)
    referee.declare(END_PHASE)
    return match, aoi, ren, referee


def types_of(events):
    return [event["type"] for event in events]
