"""A bot that signs its entries, plays any of the server's dice, and stops at the result.

    uv run python examples/bot.py http://127.0.0.1:8000 MATCH_ID TOKEN

It uses only the public API, and needs `httpx`, `cryptography` and `rfc8785`. In the folder that it runs in,
it keeps a file of secrets and one of receipts for `flattop verify`. It attacks when it can,
and otherwise lets play go on.
"""

import hashlib
import json
import secrets
import sys
import time
from pathlib import Path
from typing import Any

import httpx
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

LIKING = ("ready", "roll_first", "attack", "fire_missile", "decline", "done", "end_phase")


class Bot:
    def __init__(self, server: str, match: str, token: str) -> None:
        self.api = httpx.Client(base_url=f"{server}/api/v1", headers={"Authorization": f"Bearer {token}"})
        self.match, self.hashes = match, ["00" * 32]
        self.waiting: int | None = None
        self.me = self.get("")["member"]
        self.server_key = Ed25519PublicKey.from_public_bytes(
            bytes.fromhex(self.api.get("/key").json()["key"])
        )
        self.file = Path(f"bot-{match}-{self.me}.json")
        fresh: dict[str, Any] = {"secret": secrets.token_hex(32), "shares": {}, "receipts": {}}
        self.kept: dict[str, Any] = json.loads(self.file.read_text()) if self.file.exists() else fresh
        self.key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(self.kept["secret"]))
        self.save()

    def get(self, what: str, **params: Any) -> Any:
        answer = self.api.get(f"/matches/{self.match}/{what}".rstrip("/"), params=params)
        return sys.exit(answer.json()["detail"]) if answer.is_error else answer.json()

    def save(self) -> None:
        new = self.file.with_suffix(".new")
        new.touch(mode=0o600)
        new.write_text(json.dumps(self.kept))
        new.replace(self.file)

    def keep(self, receipt: Any) -> None:
        self.kept["latest"] = receipt
        self.save()
        with Path(f"receipts-{self.match}-{self.me}.jsonl").open("a") as receipts:
            print(json.dumps(receipt), file=receipts)

    def is_on_record(self, receipt: Any) -> bool:
        return self.hashes[receipt["seq"] : receipt["seq"] + 1] == [receipt["hash"]]

    def catch_up(self) -> Any:
        """The state, after working out the hash of each new event for itself."""
        while events := self.get("events", after=len(self.hashes) - 1)["events"]:
            for event in events:
                stated = event.pop("hash")
                self.hashes.append(
                    hashlib.sha256(bytes.fromhex(self.hashes[-1]) + rfc8785.dumps(event)).hexdigest()
                )
                if self.hashes[-1] != stated:
                    sys.exit(f"The history has changed at or before event {event['seq']}.")
                if event["type"] in ("roll_awaited", "roll_abandoned", "dice_revealed"):
                    self.waiting = event["seq"] if event["type"] == "roll_awaited" else None
        if "latest" in self.kept and not self.is_on_record(self.kept["latest"]):
            sys.exit(f"The record lacks what the server vouched for: {self.kept['latest']}")
        return self.get("state", at=len(self.hashes) - 1)

    def seal(self) -> str:
        share = secrets.token_bytes(32)
        digest = hashlib.sha256(share).hexdigest()
        self.kept["shares"][digest] = share.hex()
        self.save()
        return digest

    def give_share(self, sealed: str, waiting: int) -> dict[str, Any] | None:
        """A share is given up for one history only, and the server's receipt for that is kept first."""
        receipt = self.kept["receipts"].get(sealed) or self.get("receipt")
        if sealed not in self.kept["receipts"] and receipt["seq"] >= len(self.hashes):
            return None  # More has happened: catch up first.
        vouched = {name: receipt[name] for name in ("match", "seq", "hash")}
        self.server_key.verify(bytes.fromhex(receipt["signature"]), rfc8785.dumps(vouched))
        if receipt["match"] != self.match or receipt["seq"] < waiting or not self.is_on_record(receipt):
            sys.exit(f"The server asks for a share on a second history. Its receipt for the first: {receipt}")
        self.kept["receipts"][sealed] = receipt
        self.keep(receipt)
        return {"type": "share", "share": self.kept["shares"][sealed], "next": self.seal()}

    def choose(self, state: Any) -> dict[str, Any] | None:
        dice, side = state["ledger"]["commitment"], state["players"][self.me]["side"]
        if self.waiting:
            is_mine = side not in dice["nonces"] and dice["sealed"][side] in self.kept["shares"]
            return self.give_share(dice["sealed"][side], self.waiting) if is_mine else None
        options = self.get("options", brief=True, at=state["seq"])["options"]
        offered: list[dict[str, Any]] = [option["declaration"] for option in options]
        best = next((each for kind in LIKING for each in offered if each["type"] == kind), None)
        if best and best["type"] == "ready":
            best |= {"next": self.seal()} if "next" in best else {"nonce": secrets.token_hex(16)}
        return best

    def declare(self, body: dict[str, Any]) -> None:
        seen = len(self.hashes) - 1
        signed = {"flattop": "declarations", "match": self.match, "by": self.me, "seen": self.hashes[seen]}
        headers = {
            "Flattop-Key": self.key.public_key().public_bytes_raw().hex(),
            "Flattop-Signature": self.key.sign(rfc8785.dumps(signed | {"body": body})).hex(),
            "Flattop-Seen": str(seen),
        }
        answer = self.api.post(f"/matches/{self.match}/declarations?after={seen}", json=body, headers=headers)
        if answer.is_success:
            self.keep(answer.json()["receipt"])
        elif answer.status_code != httpx.codes.CONFLICT:  # Somebody else came first, so look again.
            sys.exit(answer.json()["detail"])

    def play(self) -> None:
        print(f"--signer {self.me}={self.key.public_key().public_bytes_raw().hex()}", flush=True)
        while (state := self.catch_up())["result"] is None:
            if declaration := self.choose(state):
                self.declare(declaration)
            else:
                time.sleep(0.05)
        print("The winner:", state["result"]["winner"] or "nobody")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    Bot(*sys.argv[1:]).play()
