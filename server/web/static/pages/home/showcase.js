// A small window on one match, as it stands.

import { fill, h } from "../../lib/dom.js";
import { createBoard } from "../../match/board.js";
import { createCaption } from "../../match/caption.js";
import { openMatch } from "../../match/feed.js";
import { titleOf } from "../../match/reading.js";
import { createScore } from "../../match/score.js";

/** `onChange` is given the latest state, as play goes on. */
export function showcase(match, onChange) {
  const stage = h(".stage", { inert: true });
  const element = h("a.showcase", { href: `/matches/${match.id}`, "aria-label": titleOf(match) }, stage);
  openMatch(match.id).then(
    ({ timeline }) => {
      timeline.watch(() => onChange(timeline.latest));
      fill(
        stage,
        [createScore, createBoard, createCaption].map(
          (create) => create(timeline, { follows: true }).element,
        ),
      );
    },
    () => element.remove(),
  );
  return element;
}
