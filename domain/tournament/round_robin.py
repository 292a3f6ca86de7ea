"""Round-robin pairing, by the circle method."""

from domain.tournament.state import Tournament


def pair_round_robin(tournament: Tournament) -> list[tuple[str, str]]:
    """Red and blue for the next round. Whoever would meet a withdrawn team is left out, for a bye."""
    active = tournament.active
    circle = list(tournament.starters or active)
    hub = None if len(circle) % 2 else circle.pop()
    turn, size = len(tournament.rounds), len(circle)
    pairs = [] if hub is None else [(hub, circle[turn]) if turn % 2 else (circle[turn], hub)]
    for step in range(1, size // 2 + 1):
        ahead, behind = circle[(turn + step) % size], circle[(turn - step) % size]
        # A team is `ahead` once and `behind` once at each step, so its colours even out.
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return [(red, blue) for red, blue in pairs if red in active and blue in active]
