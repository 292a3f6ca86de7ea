// Every frame of a match and the state after each, with a cursor. States share what didn't change.

import { Watched } from "../lib/watched.js";

/** The address of each unit's picture. They are no part of the record, and so the same at every event. */
class Portraits extends Watched {
  #urls = new Map();

  get size() {
    return this.#urls.size;
  }

  get(unit) {
    return this.#urls.get(unit);
  }

  show(urls) {
    this.#urls = urls;
    this.tell();
  }
}

export class Timeline extends Watched {
  portraits = new Portraits();
  /** @type {any[]} */
  #frames = [null];
  /** @type {any[]} */
  #states = [null];
  #commits = [];
  /** The runs that were void after each event. */
  #voided = [[]];

  /** The event that is being shown. At the head, it moves on as the match does. */
  seq = 0;

  get head() {
    return this.#frames.length - 1;
  }

  /** A replay that hides its result shows only a part of this. */
  get whole() {
    return this;
  }

  get setup() {
    return this.#frames[1].data.setup;
  }

  get state() {
    return this.#states[this.seq];
  }

  get latest() {
    return this.#states[this.head];
  }

  /** Each is `{ index, first, last }`: an opening event and its consequences. */
  get commits() {
    return this.#commits;
  }

  /** Runs of `seq` that a rewind has skipped: the first, and one past the last. */
  get voidedSpans() {
    return this.#voided.at(-1);
  }

  frame(seq) {
    return this.#frames[seq];
  }

  frames(first, last) {
    return this.#frames.slice(first, last + 1);
  }

  stateAt(seq) {
    return this.#states[seq];
  }

  commitOf(seq) {
    return this.#commits[this.#frames[seq].commit];
  }

  voidedSpansAt(seq) {
    return this.#voided[seq];
  }

  isVoided(seq) {
    return !this.#frames[seq].lasting && this.voidedSpans.some(([first, end]) => first <= seq && seq < end);
  }

  /** Calls `watcher({ from, grew })` now and after each change. Returns a function that stops it. */
  watch(watcher) {
    return super.watch(watcher, { from: this.seq, grew: true });
  }

  seek(seq) {
    const from = this.seq;
    this.seq = Math.min(Math.max(Math.trunc(seq) || 1, 1), this.head);
    if (this.seq !== from) this.tell({ from, grew: false });
  }

  /** Takes the frames that follow the head. */
  append(frames) {
    if (!frames.length) return;
    const from = this.seq;
    const follows = from === this.head;
    for (const frame of frames) this.#add(frame);
    if (follows) this.seq = this.head;
    this.tell({ from, grew: true });
  }

  /** Resolves once event `seq` has come. */
  reached(seq) {
    return this.until(() => this.head >= seq);
  }

  #add({ patch, ...frame }) {
    const { seq, at } = frame;
    if (seq !== this.head + 1) throw new Error(`Event ${seq} came after event ${this.head}`);
    const state = patch.reduce((old, [path, value]) => changed(old, path, value), this.latest);
    if (frame.opens) this.#commits.push({ index: this.#commits.length, first: seq });
    this.#commits.at(-1).last = seq;
    const { voids } = frame;
    this.#voided.push(voids ? [...this.#voided[voids[0] - 1], voids] : this.voidedSpans);
    this.#states.push({ ...state, seq, at });
    this.#frames.push({ ...frame, commit: this.#commits.length - 1 });
  }
}

function changed(old, [key, ...rest], value) {
  if (key === undefined) return value;
  const inner = changed(old[key], rest, value);
  return Array.isArray(old) ? old.toSpliced(key, 1, inner) : { ...old, [key]: inner };
}
