"""The pictures that were last asked for, each drawn once.

A picture is filed under the hash of its event, so it is never out of date. Only a `View` that reaches that
event can name it, so what is kept here shows nobody more than they may see.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from server.jobs.turns import Jobs
from server.matches.rations import SHARE, Ration
from server.matches.recent import keep_recent
from server.matches.visibility import View
from server.previews.picture import draw
from server.previews.scene import Scene, scene_at

MOST_PICTURES: Final = 200


class PreviewPictures:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._drawn: dict[str, bytes] = {}
        # One at a time, whoever asks, and with longer rests the busier the server is.
        self._drawing = Ration(SHARE)

    async def at(
        self, view: View, seq: int, rationed: Callable[[Callable[[], Scene]], Awaitable[Scene]]
    ) -> bytes:
        """A PNG of the match after event `seq`. Looking back at it goes through the caller's ration."""
        key = next((recorded.hash for recorded in view.events(seq - 1, 1)), "")
        picture = self._drawn.get(key)
        if picture is None:
            scene = await rationed(partial(scene_at, view, seq))
            async with self._drawing.turn():
                # Drawing is a caller of its own, so that it can't take the spectators' places.
                picture = self._drawn.get(key) or await self._jobs.run(__name__, draw, scene)
        return keep_recent(self._drawn, key, picture, MOST_PICTURES)
