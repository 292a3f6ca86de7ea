"""A dict as a bounded cache."""

from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def keep_recent(recent: dict[K, T], key: K, value: T, most: int) -> T:
    """Files `value` as the last to be used. Past `most`, the one that was used longest ago is dropped."""
    recent.pop(key, None)
    recent[key] = value
    if len(recent) > most:
        del recent[next(iter(recent))]
    return value
