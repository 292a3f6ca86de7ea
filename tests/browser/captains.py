"""Two captains at their own pages, in a duel that no roll can end."""

from tests.browser.playing import Hand
from tests.support.sheets import DUEL, THICK_ARMOUR


def duel(server, **fields):
    """The wolf has the horn in range of its one weapon, and the horn can't shoot back."""
    # Armour alone can be stripped by a critical.
    parts = {name: part | {"protection": 99} for name, part in THICK_ARMOUR.items()}
    wolf, horn = (unit | {"parts": parts} for unit in DUEL["units"])
    gun = wolf["weapons"][0] | {"power": 1, "ammo": 99}
    units = [wolf | {"at": [0, 0], "weapons": [gun]}, horn | {"weapons": []}]
    return server.create(DUEL | {"units": units, "dice": "joint"} | fields)


def ready_captains(visit, match, **options):
    hands = [Hand(visit, match, by, secure=True, **options) for by in ("aoi", "ren")]
    for hand in hands:
        hand.declare("I'm ready")
    return hands
