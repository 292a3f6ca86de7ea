"""Matches' summaries, each made once for all who read it.

One is filed under the hash of its last event. Only a `View` that ends at that event can name it, so what is
kept here shows nobody more than they may see.
"""

from collections import OrderedDict
from threading import Lock
from typing import Final, TypeAlias

from domain.text.narration import Language, Narrator
from domain.text.narration.summary import ToldSummary, tell_summary
from server.matches.visibility import View

MOST_KEPT: Final = 500

_Key: TypeAlias = tuple[str, Language]


class Summaries:
    """Those that were last made."""

    def __init__(self) -> None:
        self._made: OrderedDict[_Key, ToldSummary] = OrderedDict()
        self._keeping = Lock()

    def kept(self, view: View, language: Language) -> ToldSummary | None:
        return self._made.get(_key(view, language))

    def make(self, view: View, language: Language) -> ToldSummary:
        """A crowd asks at once as a match ends, so it may have been made while this caller waited."""
        if (summary := self.kept(view, language)) is None:
            match = view.match()
            summary = tell_summary(Narrator(match, language), match, view.events())
            with self._keeping:
                self._made[_key(view, language)] = summary
                if len(self._made) > MOST_KEPT:
                    self._made.popitem(last=False)
        return summary


def _key(view: View, language: Language) -> _Key:
    return view.events(view.seq - 1)[0].hash, language
