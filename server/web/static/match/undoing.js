// @ts-check
// Notices each ruling that undoes something, as it arrives.

/** @import { Frame } from "server" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Undoing
 * @property {Frame[]} voided The entries that a rewind has voided and not kept.
 * @property {Frame[]} told The ruling's own events that say what it did.
 */

const ENTRIES = ["declared", "redeclared", "corrected"];

/** A share is part of the declaration that it rolls for. @param {{ type: string, data: any }} frame */
const isEntry = ({ type, data }) => ENTRIES.includes(type) && data.type !== "share";

/**
 * @param {Timeline} timeline
 * @param {(undoing: Undoing) => void} onUndoing
 */
export function followUndoing(timeline, onUndoing) {
  /** @type {(first: number) => Frame[]} */
  const entriesFrom = (first) =>
    timeline.frames(first, timeline.head).filter((frame) => isEntry(frame) && !timeline.isVoided(frame.seq));
  let [seen, standing] = [timeline.head, entriesFrom(1)];

  timeline.watch(() => {
    const commits = timeline.commits.filter(({ first }) => first > seen);
    /** @type {Frame[][]} */
    const news = commits.map(({ first, last }) => timeline.frames(first, last));
    for (const frames of news) {
      /** @type {[number, number][]} */
      const spans = frames.flatMap(({ seq, voids }) => (voids ? timeline.voidedSpansAt(seq) : []));
      const undoing = undoingIn(frames, standing.filter(isWithin(spans)));
      if (undoing) onUndoing(undoing);
      standing.push(...frames.filter(isEntry));
      standing = standing.filter((entry) => !isWithin(spans)(entry));
    }
    // Undoing a rewind brings entries back.
    if (news.flat().some(({ voids }) => voids)) standing = entriesFrom(1);
    seen = timeline.head;
  });
}

/**
 * @param {[number, number][]} spans
 * @returns {(entry: Frame) => boolean}
 */
function isWithin(spans) {
  return ({ seq }) => spans.some(([first, end]) => first <= seq && seq < end);
}

/**
 * @param {Frame[]} commit
 * @param {Frame[]} skipped The entries that stood before it, in the runs that it voids.
 * @returns {Undoing | null}
 */
function undoingIn(commit, skipped) {
  /** @type {(frame: Frame) => Record<string, unknown>} */
  const dataOf = ({ data }) => /** @type {any} */ (data);
  const [opening] = commit;
  const { amend, take_back, rewind_to, drop } = opening.type === "ruled" ? dataOf(opening) : {};
  // These enter again most of what they void. The ruling's own sentence names what it strikes out.
  if (amend) return { voided: [], told: [opening] };
  if (take_back) {
    const takenBack = commit.filter(({ type }) => type === "ruling_taken_back" || type === "ruling_restored");
    return { voided: [], told: drop ? [...takenBack, opening] : takenBack };
  }
  if (!rewind_to && !commit.some(({ type }) => type === "roll_abandoned")) return null;
  const kept = commit.map((frame) => dataOf(frame).replaces);
  const voided = skipped.filter((entry) => !kept.includes(entry.seq));
  // A table screen declines by itself, so that counting it would read as if a second entry had been lost.
  const counted = voided.filter((entry, index) => index === 0 || dataOf(entry).type !== "decline");
  return { voided: counted, told: commit.filter(({ voids }) => voids) };
}
