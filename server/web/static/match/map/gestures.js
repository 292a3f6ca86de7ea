// Pan and zoom, by mouse, touch, keyboard and buttons.

import { iconButton } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import t from "../strings.js";
import { clamp } from "./camera.js";

const DRAG_PX = 8;
const KEY_PAN_PX = 60;
const ZOOM_STEP = 1.5;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 };

/** `onTap(event)` gets the clicks that didn't end a drag. */
export function listenForGestures(camera, onTap) {
  const { canvas } = camera;
  const pointers = new Map();
  let dragged = 0;

  canvas.addEventListener("pointerdown", (event) => {
    if (!pointers.size) dragged = 0;
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    // A finger scrolls the page, until the reader has zoomed in.
    const pans = event.pointerType !== "touch" || camera.isHeld;
    pointers.set(event.pointerId, event);
    dragged += apart(event, last);
    if (other) camera.zoomBy(apart(event, other) / (apart(last, other) || 1), camera.pointAt(other));
    else if (pans && dragged > DRAG_PX)
      camera.panBy([event.clientX - last.clientX, event.clientY - last.clientY]);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("click", (event) => dragged <= DRAG_PX && onTap(event));
  canvas.addEventListener("wheel", (event) => onWheel(camera, event), { passive: false });
  canvas.addEventListener("keydown", (event) => onKey(camera, event));
}

export function zoomButtons(camera, follow) {
  return h(
    ".zoom",
    { "data-repeats": true },
    iconButton("plus", t.zoomIn, () => camera.zoomBy(ZOOM_STEP)),
    iconButton("minus", t.zoomOut, () => camera.zoomBy(1 / ZOOM_STEP)),
    iconButton("fit", t.zoomToFit, () => camera.zoomBy(0)),
    follow,
  );
}

function onWheel(camera, event) {
  // A plain wheel scrolls the page, until the reader has zoomed in. A trackpad's pinch comes with Ctrl.
  if (!event.ctrlKey && !event.metaKey && !camera.isHeld) return;
  event.preventDefault();
  camera.zoomBy(Math.exp(-clamp(event.deltaY, -30, 30) / 120), camera.pointAt(event));
}

function onKey(camera, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ZOOM_KEYS) camera.zoomBy(ZOOM_KEYS[event.key]);
  else if (event.key in ARROWS && camera.isHeld) camera.panBy(ARROWS[event.key].map((n) => n * KEY_PAN_PX));
  else return;
  event.preventDefault();
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
