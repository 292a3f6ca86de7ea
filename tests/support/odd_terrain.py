"""Terrain drawn at random, for random play."""

from domain.geometry.hexes import hexes_within


def odd_terrain(random, radius, standing):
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
    across = range(-radius, radius + 1)
    return {"map": [" ".join(symbols.get((q, -r), "") for q in across) for r in across], "kinds": kinds}
