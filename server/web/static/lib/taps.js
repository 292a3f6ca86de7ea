// @ts-check
// Drops the second half of a double click or a double tap, as the first may have changed what lies under it.
// So too an Enter or a Space that is held, or pressed twice on one button or into the dialog that it opened.
//
// Buttons that are meant to be tapped in a quick run, such as dice and steppers, are in or have `data-repeats`.

import { thisTab } from "./storage.js";

const SOON_MS = 450;
const NEAR_PX = { mouse: 6, finger: 32 };
const BUTTONS = "button, a, summary";
const PRESSING_KEYS = ["Enter", " "];
const FIELDS = "input, select, textarea";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} [liftedAt]
 * @property {Element | null} [control] What it met, unless that was on the page before this one.
 * @property {string} [name] What the control was called at the time.
 */

export function dropSecondTaps() {
  /** @type {Tap | null} */
  let first = thisTab.get("tap");
  let isSecond = false;
  let isDown = false;

  /** @param {PointerEvent} event */
  function press(event) {
    isDown = true;
    isSecond = first !== null && follows(first, event);
    if (!isSecond || !isStray(event)) first = tapOf(event);
  }

  /** @param {PointerEvent} event */
  function lift(event) {
    if (first && isDown) first.liftedAt = timeOf(event);
    isDown = false;
  }

  /** @param {MouseEvent} event */
  function isStray(event) {
    // A click that a key or a script has made has no count.
    const isTap = event.type === "pointerdown" || event.detail > 0;
    return isTap && isSecond && first !== null && !mayFollow(first, controlOf(event));
  }

  /** @param {MouseEvent} event */
  function drop(event) {
    if (!isStray(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("pointerup", lift, { capture: true });
  // It is the press that moves the focus, and opens a menu.
  addEventListener("mousedown", drop, { capture: true });
  addEventListener("click", drop, { capture: true });
  addEventListener("pagehide", () => thisTab.set("tap", first && { ...first, control: undefined }));
}

/** @type {WeakSet<KeyboardEvent>} */
const secondKeys = new WeakSet();

/**
 * For a page on which Enter does something without pressing a button.
 * @param {KeyboardEvent} event
 */
export const isSecondKey = (event) => secondKeys.has(event);

export function dropSecondKeys() {
  let pressedAt = -Infinity;
  /** @type {Element | null} */
  let pressed = null;
  let isSecond = false;

  /** @param {KeyboardEvent} event */
  function press(event) {
    const presses = PRESSING_KEYS.includes(event.key);
    const control = controlOf(event);
    const isInTheWay =
      !control || control === pressed || control.closest("dialog")?.contains(pressed) === false;
    isSecond = presses && (event.repeat || (isInTheWay && event.timeStamp - pressedAt <= SOON_MS));
    if (isSecond) secondKeys.add(event);
    // A space that is typed into a field presses nothing.
    const counts = presses && (event.key === "Enter" || control?.matches(BUTTONS));
    pressedAt = counts ? event.timeStamp : -Infinity;
    pressed = control;
  }

  /** Space clicks as it comes up. A later click, such as a screen reader's, is not this key's. */
  function lift() {
    const lifted = pressedAt;
    setTimeout(() => {
      if (pressedAt === lifted) isSecond = false;
    });
  }

  /** @param {MouseEvent} event */
  function drop(event) {
    const control = controlOf(event);
    const isByKey = event.isTrusted && event.detail === 0;
    if (!isSecond || !isByKey || !control?.matches("button, a") || repeats(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("keydown", press, { capture: true });
  addEventListener("keyup", lift, { capture: true });
  addEventListener("click", drop, { capture: true });
}

/** @param {PointerEvent} event */
function tapOf(event) {
  const control = controlOf(event);
  return { x: event.clientX, y: event.clientY, control, name: control ? nameOf(control) : undefined };
}

/**
 * @param {Tap} tap
 * @param {PointerEvent} event
 */
function follows({ x, y, liftedAt = -Infinity }, event) {
  const near = event.pointerType === "mouse" ? NEAR_PX.mouse : NEAR_PX.finger;
  const gap = Math.abs(timeOf(event) - liftedAt);
  return gap <= SOON_MS && Math.hypot(event.clientX - x, event.clientY - y) <= near;
}

/**
 * @param {Tap} first
 * @param {Element | null} next
 */
function mayFollow({ control, name }, next) {
  // A double click still selects a word, in a field or out of one.
  if (!next?.matches(BUTTONS)) return next === control;
  if (!control || !repeats(next)) return false;
  // A redraw may have put a twin in its place, and a finger may have gone on to its neighbour.
  return nameOf(next) === name || (control.isConnected && repeats(control) && nameOf(control) === name);
}

/** @param {Event} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  return target.closest(`${BUTTONS}, ${FIELDS}`) ?? target.closest("label")?.control ?? null;
}

/** @param {Element} control */
const nameOf = (control) =>
  control.ariaLabel ?? `${control.textContent} ${control.firstElementChild?.ariaLabel}`;
/** @param {Element} control */
const repeats = (control) => control.closest("[data-repeats]") !== null;
/** @param {Event} event */
const timeOf = (event) => performance.timeOrigin + event.timeStamp;
