// Playing by keyboard: arrows choose ground, N the next unit, Enter confirms and Escape lets go.

import { isTyping } from "../../lib/dom.js";
import { isSecondKey } from "../../lib/taps.js";
import { isOnHexes } from "../../lib/terms.js";
import { pointAt, pointOf, takesPoint } from "./pointing.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const STRIDE_MM = { usual: 150, fine: 10 };

export function listenForKeys(plan) {
  // Capturing, so that the arrows don't also pan the board.
  document.addEventListener("keydown", (event) => !isTyping(event) && press(plan, event), { capture: true });
}

function press(plan, event) {
  // The first Enter may have left the next unit's order ready to confirm.
  if (isSecondKey(event)) return;
  const { key, target } = event;
  const isChoosingGround = takesPoint(plan) && !target.closest(".log, input");
  if (key in ARROWS && isChoosingGround) nudge(plan, ARROWS[key], event.shiftKey);
  else if (key === "Enter" && !target.closest("button, a, summary")) plan.confirm();
  else if (key === "n" || key === "N") plan.pickNext();
  else if (key === "Escape") plan.pick(null);
  else return;
  if (key in ARROWS) document.querySelector(".orders").focus({ preventScroll: true });
  event.preventDefault();
  event.stopPropagation();
}

function nudge(plan, [right, up], isFine) {
  const [x, y] = pointOf(plan);
  if (isOnHexes(plan.seat.timeline.setup)) {
    // Rows of hexes are staggered, so going straight up or down is a zigzag.
    const drift = Math.floor((y + up) / 2) - Math.floor(y / 2);
    pointAt(plan, [x + right - drift, y + up]);
  } else {
    const stride = isFine ? STRIDE_MM.fine : STRIDE_MM.usual;
    pointAt(plan, [x + right * stride, y + up * stride], { snaps: !isFine });
  }
}
