// @ts-check
// Framing a photograph with a finger. Only the framed square is sent, so it is quick on a hall's wifi.

/** @import { Square } from "./frame.js" */

import { objection } from "../forms/actions.js";
import { field } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { firstSquare, MOST_ZOOM, moved, zoomed } from "./frame.js";
import t from "./strings.js";

const SIDE = 640;
const KEY_STEP = 0.05;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Throws a Problem if the browser can't read the file.
 * @param {File} file
 */
export async function createCropper(file) {
  const photograph = await decoded(file);
  const size = { width: photograph.naturalWidth, height: photograph.naturalHeight };
  const canvas = h("canvas", { width: SIDE, height: SIDE, tabindex: 0, role: "img", "aria-label": t.photo });
  const zoom = h("input", { type: "range", min: 1, max: MOST_ZOOM, step: 0.05, value: 1, oninput: rezoom });
  const pen = canvas.getContext("2d");
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let square = firstSquare(size);

  /** @param {Square} next */
  function show(next) {
    square = next;
    Object.assign(pen, { fillStyle: "#fff", imageSmoothingQuality: "high" }).fillRect(0, 0, SIDE, SIDE);
    pen.drawImage(photograph, next.x, next.y, next.side, next.side, 0, 0, SIDE, SIDE);
  }

  /** @param {Event} event */
  function rezoom(event) {
    event.stopPropagation(); // Nothing has been typed, so closing the dialog needs no warning.
    show(zoomed(size, square, zoom.valueAsNumber));
  }

  /** @param {PointerEvent} now */
  function follow(now) {
    const before = fingers.get(now.pointerId);
    if (!before) return;
    const other = [...fingers.values()].find((finger) => finger !== before);
    fingers.set(now.pointerId, now);
    if (other) {
      const closer = (firstSquare(size).side / square.side) * (apart(now, other) / apart(before, other));
      zoom.value = closer;
      return show(zoomed(size, square, closer));
    }
    const scale = square.side / canvas.clientWidth;
    show(moved(size, square, (before.clientX - now.clientX) * scale, (before.clientY - now.clientY) * scale));
  }

  canvas.onpointerdown = (/** @type {PointerEvent} */ event) => {
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
  };
  canvas.onpointermove = follow;
  canvas.addEventListener("lostpointercapture", (/** @type {PointerEvent} */ { pointerId }) =>
    fingers.delete(pointerId),
  );
  canvas.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key].map((way) => way * KEY_STEP * square.side);
    show(moved(size, square, across, down));
  };

  show(square);
  return {
    element: h(".cropper.stack", h(".frame", canvas), h("p.small.muted", t.drag), field(t.zoom, zoom)),
    /** @returns {Promise<Blob>} */
    cropped: () => new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9)),
  };
}

/** @param {File} file */
async function decoded(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
    if (!image.naturalWidth) throw new RangeError();
    return image;
  } catch {
    throw objection(t.unreadable(file.name));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @type {(one: PointerEvent, other: PointerEvent) => number} */
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
