// @ts-check
// The start of a timeline. Whatever is drawn from it can't give away what comes later, as it doesn't have that.

import { Timeline } from "../match/timeline.js";

export class Part extends Timeline {
  #whole;

  /**
   * @param {Timeline} whole
   * @param {number} through
   */
  constructor(whole, through) {
    super();
    this.#whole = whole;
    this.portraits = whole.portraits;
    this.#takeThrough(through);
  }

  /** @returns {any} */
  get whole() {
    return this.#whole;
  }

  /**
   * Seeking past the head brings that much more into it.
   * @param {number} seq
   */
  seek(seq) {
    if (seq > this.head) this.#takeThrough(Math.min(Math.trunc(seq), this.#whole.head));
    super.seek(seq);
  }

  /** @param {number} seq */
  #takeThrough(seq) {
    const whole = this.#whole;
    const frames = whole.frames(this.head + 1, whole.commitOf(seq).last);
    this.append(frames.map((frame) => ({ ...frame, patch: [[[], whole.stateAt(frame.seq)]] })));
  }
}

/**
 * It opens at the start and grows as it is watched. Once it has caught up with a live match, it follows.
 * @param {Timeline} whole
 */
export function unspoiled(whole) {
  const part = new Part(whole, 1);
  let head = whole.head;
  whole.watch(() => {
    if (part.seq === head) part.seek(whole.head);
    else part.tell({ from: part.seq, grew: true });
    head = whole.head;
  });
  return part;
}
