// The board: a map to scale, or for a match measured by tape, who is where.

import { MapBoard } from "./map/map.js";
import { createTapeBoard } from "./tape.js";

/**
 * `onPick({ at, id })` gives the board point that was clicked (null on tape) and any unit or carrier there.
 * With `follows`, the view keeps to the action.
 * Returns `{ element, select(id), highlight(ids), tag([{ id, text }]), focus(points), draw(shapes) }`.
 */
export function createBoard(timeline, options = {}) {
  return timeline.setup.board === "tape"
    ? createTapeBoard(timeline, options)
    : new MapBoard(timeline, options);
}
