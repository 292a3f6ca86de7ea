// A new place for a unit or a carrier: pointed at on the board, or typed.

import { h } from "../lib/dom.js";
import { createBoard } from "../match/board.js";
import t from "./strings/forms.js";

// A board follows its timeline for good, so each match has just one for all of its forms.
const boards = new WeakMap();

export function placeFields({ draft, fields, setup, timeline }, piece) {
  if (setup.board === "tape") return null;
  const point = fields.point("at", t.field.at, piece.at);
  const shared = boardOf(timeline);
  const mark = () =>
    shared.board.draw(draft.at ? [{ line: [piece.at, draft.at] }, { ring: draft.at, mm: 60 }] : []);
  shared.onPoint = (at) => {
    for (const [axis, input] of point.querySelectorAll("input").entries()) input.value = at[axis];
    point.dispatchEvent(new Event("input"));
  };
  point.addEventListener("input", mark);
  shared.board.select(piece.id);
  mark();
  return [
    fields.facing("facing", { hint: t.now(piece.facing) }),
    point,
    h(".stage.whole", shared.board.element),
  ];
}

function boardOf(timeline) {
  if (!boards.has(timeline)) {
    const onPick = ({ at }) => at && boards.get(timeline).onPoint(at);
    boards.set(timeline, { board: createBoard(timeline, { onPick }) });
  }
  return boards.get(timeline);
}
