"""Choosing a round that leaves the later ones possible. It knows only who may still meet whom."""

import hashlib
import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Final, NamedTuple, TypeAlias

Pair: TypeAlias = tuple[str, str]
Matching: TypeAlias = frozenset[Pair]

_MOST_CANDIDATES: Final = 40
_STEPS_A_SEAT: Final = 300
_MOST_STEPS: Final = 100_000


class Outlook(NamedTuple):
    """So many `rounds` are to follow this one, among `teams`, and only `pairs` may meet from now on."""

    teams: Sequence[str]
    pairs: Matching
    rounds: int

    def survives(self, matching: Matching) -> bool:
        return _can_be_paired(self.teams, self.pairs - matching, self.rounds)


def best_round(teams: Sequence[str], costs: Mapping[Pair, int], outlook: Outlook | None) -> Matching | None:
    """The cheapest way to pair all `teams` that leaves the later rounds possible, or as many as can be.

    If no such way is found, it is simply the cheapest. None if they can't all be paired.
    """
    candidates = _cheapest_first(len(teams), costs)
    cheapest = next(candidates, None)
    if cheapest is None or outlook is None:
        return cheapest
    fewest = min(map(len, _opponents(outlook.teams, outlook.pairs).values()))
    outlook = outlook._replace(rounds=max(min(outlook.rounds, fewest - 1), 0))
    if outlook.survives(cheapest):
        return cheapest
    # While somebody sits out, this round is not one of the schedule's.
    is_whole = set(teams) == set(outlook.teams) and outlook.pairs <= costs.keys()
    schedule = _schedule(outlook.teams, outlook.pairs, outlook.rounds + is_whole)
    if schedule is None:
        return cheapest
    found = next(filter(outlook.survives, islice(candidates, _MOST_CANDIDATES)), None)
    if found or not is_whole:
        return found or cheapest
    # The search is the same each time, so a schedule that it has found once is found again next round.
    return min(schedule, key=lambda each: (not outlook.survives(each), sum(costs[pair] for pair in each)))


def _cheapest_first(size: int, costs: Mapping[Pair, int]) -> Iterator[Matching]:
    """Murty's method: each matching splits the rest by the first of its pairs that they lack."""
    queue: list[tuple[int, int, Matching, Matching, Matching]] = []
    order = count()

    def consider(kept: Matching, barred: Matching) -> None:
        taken = {team for pair in kept for team in pair}
        free = {pair: cost for pair, cost in costs.items() if pair not in barred and taken.isdisjoint(pair)}
        if 2 * len(matching := kept | _cheapest_matching(free)) == size:
            heapq.heappush(
                queue, (sum(costs[pair] for pair in matching), next(order), matching, kept, barred)
            )

    consider(frozenset(), frozenset())
    while queue:
        _, _, matching, kept, barred = heapq.heappop(queue)
        yield matching
        for pair in sorted(matching - kept):
            consider(kept, barred | {pair})
            kept |= {pair}


def _cheapest_matching(costs: Mapping[Pair, int]) -> Matching:
    import networkx  # Slow to import, and only a pairing needs it.

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_weighted_edges_from((one, other, cost) for (one, other), cost in costs.items())
    return frozenset(pair_of(*pair) for pair in networkx.min_weight_matching(graph))


def pair_of(one: str, other: str) -> Pair:
    return min(one, other), max(one, other)


def _can_be_paired(teams: Sequence[str], pairs: Collection[Pair], rounds: int) -> bool:
    fewest = min(map(len, _opponents(teams, pairs).values()))
    # While each team has yet to meet half of the field, all can be paired (Dirac's theorem).
    return (
        rounds == 0 or 2 * (fewest - rounds + 1) >= len(teams) or _schedule(teams, pairs, rounds) is not None
    )


def _opponents(teams: Sequence[str], pairs: Collection[Pair]) -> dict[str, list[str]]:
    opponents: dict[str, list[str]] = {team: [] for team in sorted(teams)}
    for one, other in sorted(pairs):
        opponents[one].append(other)
        opponents[other].append(one)
    return opponents


def _schedule(teams: Sequence[str], pairs: Collection[Pair], rounds: int) -> list[Matching] | None:
    """So many rounds with no pair twice, or None if a bounded search finds none.

    It seats a team that lacks an opponent in some round, and unseats whoever is in the way.
    """
    opponents = _opponents(teams, pairs)
    if min(map(len, opponents.values())) < rounds:
        return None
    seated: list[dict[str, str]] = [{} for _ in range(rounds)]
    round_of: dict[Pair, int] = {}
    empty = [(number, team) for number in range(rounds) for team in opponents]

    def unseat(pair: Pair) -> None:
        number = round_of.pop(pair)
        for team in pair:
            del seated[number][team]
            empty.append((number, team))

    for chance in islice(_chances(), min(_STEPS_A_SEAT * len(empty), _MOST_STEPS)):
        if not empty:
            return [frozenset(pair_of(*pair) for pair in each.items()) for each in seated]
        number, team = empty[chance % len(empty)]
        clashes = {o: (o in seated[number]) + (pair_of(team, o) in round_of) for o in opponents[team]}
        # Now and then it takes a step back, to get out of a corner.
        most = 2 if chance % 53 == 0 else min(clashes.values())
        choices = [other for other, clash in clashes.items() if clash <= most]
        other = choices[(chance >> 32) % len(choices)]
        if other in seated[number]:
            unseat(pair_of(other, seated[number][other]))
        if pair_of(team, other) in round_of:
            unseat(pair_of(team, other))
        round_of[pair_of(team, other)] = number
        for one, opponent in ((team, other), (other, team)):
            seated[number][one] = opponent
            empty.remove((number, one))
    return None


def _chances() -> Iterator[int]:
    """Numbers that look random, and are the same every time."""
    return (int.from_bytes(hashlib.blake2b(b"%d" % n, digest_size=8).digest()) for n in count())
