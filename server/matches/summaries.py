"""Matches' summaries, each made once for all who read it.

One is filed under the hash of its last event. Only a `View` that ends at that event can name it, so what is
kept here shows nobody more than they may see.
"""

from collections.abc import Awaitable, Callable
from typing import Final

from domain.audit.summary import summary_of
from domain.text.narration import Language, Narrator
from domain.text.narration.summary import ToldSummary, tell_summary
from server.matches.recent import keep_recent
from server.matches.visibility import View

MOST_KEPT: Final = 500


class Summaries:
    """Those that were last asked for."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, Language], ToldSummary] = {}

    async def of(
        self,
        view: View,
        language: Language,
        rationed: Callable[[Callable[[], ToldSummary]], Awaitable[ToldSummary]],
    ) -> ToldSummary:
        """Making one goes through the caller's ration."""
        key = view.events(view.seq - 1)[0].hash, language

        def make() -> ToldSummary:
            # A crowd asks at once as a match ends, so it may have been made while this caller waited.
            return self._made.get(key) or _summary(view, language)

        return keep_recent(self._made, key, self._made.get(key) or await rationed(make), MOST_KEPT)


def _summary(view: View, language: Language) -> ToldSummary:
    match = view.match()
    return tell_summary(Narrator(match, language), match, summary_of(match, view.events()))
