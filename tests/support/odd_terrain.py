"""Terrain drawn at random, for random play."""

from domain.geometry.hex_hull import hex_hull_at
from domain.geometry.hexes import hexes_within
from domain.model.setup.house import House


def odd_islands(random, radius, standing, berths):
    """Mostly water, as is all that lies under the units or the hulls."""
    hulls = [hex_hull_at(berth["at"], berth["facing"], House()).hexes for berth in berths.values()]
    water = {at for at in hexes_within(radius) if random.random() < 0.6}
    return odd_terrain(random, radius, (), water.union(standing, *hulls))


def odd_terrain(random, radius, standing, left_open=()):
    """Stock kinds and two made up. Nothing impassable lies under the units `standing`."""
    kinds = [
        {
            "id": f"kind-{symbol}",
            "symbol": symbol,
            "cost": random.choice([1, 2, 4]),
            "easy_for": random.sample(["swimming", "clumsy", "vehicle"], 1),
            "cover": -random.randrange(4),
            "blocks_fire": random.random() < 0.5,
            "impassable": symbol == "b",
        }
        for symbol in "ab"
    ]
    symbols = {
        at: random.choice("...FRHa" if at in standing else "....FRHaWb") for at in hexes_within(radius)
    }
    symbols |= {at: "." for at in left_open if at in symbols}
    across = range(-radius, radius + 1)
    return {"map": [" ".join(symbols.get((q, -r), "") for q in across) for r in across], "kinds": kinds}
