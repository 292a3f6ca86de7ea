// The board: a map to scale, or for a match measured by tape, who is where.

import { createMap } from "./map/map.js";
import { createTapeBoard } from "./tape.js";

/**
 * `onPick({ at, id })` gives the board point that was clicked (null on tape) and any unit or carrier there.
 * `onHover(at)` follows the pointer. Returns `{ element, select(id), highlight(ids), draw(shapes) }`.
 */
export function createBoard(timeline, handlers = {}) {
  return (timeline.setup.board === "tape" ? createTapeBoard : createMap)(timeline, handlers);
}
