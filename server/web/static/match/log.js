// The narrated log, by turn and declaration. Only the commits near what is in view are in the page.

import { sideMark } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { flagOf, voidedBadge } from "./flags.js";
import { casesAbout, logLine } from "./line.js";
import { phaseName, sideOfCommit } from "./reading.js";
import { atRest } from "./resting.js";
import t from "./strings.js";

const BATCH = 4;
const MOST_COMMITS = 120;
const NEAR_PX = 150;

/**
 * `actions(frame)` gives buttons for an opened event. With `seeks`, opening one moves the cursor to it.
 * Returns `{ element, reveal(seq) }`.
 */
export function createLog(timeline, { actions = () => null, seeks = true } = {}) {
  const log = new Log(timeline, actions, seeks);
  const everything = h("input", { type: "checkbox", onchange: () => log.showEverything(everything.checked) });
  const heading = h("header", h("h2.eyebrow", t.log), h("label.check.small.muted", everything, t.everyEvent));
  return { element: h("section.log.panel.flush", heading, log.list), reveal: (seq) => log.reveal(seq) };
}

class Log {
  list = h("ol.commits.plain", { tabindex: 0, "aria-label": t.log });
  #first = 0;
  #everything = false;
  #revealed = null;
  #isReaderSeeking = false;
  #drawnFor = {};
  #catchUp = atRest(() => this.#showCursor());

  constructor(timeline, actions, seeks) {
    Object.assign(this, { timeline, actions });
    this.list.addEventListener("scroll", () => this.#extend());
    if (seeks) this.list.addEventListener("click", (event) => this.#seekTo(event));
    timeline.watch((change) => this.#follow(change));
    new ResizeObserver(() => this.#scrollToCursor()).observe(this.list);
  }

  showEverything(wanted) {
    this.#everything = wanted;
    this.#redraw();
  }

  /** Shows an event opened, even one that the log would leave out. */
  reveal(seq) {
    this.#revealed = seq;
    this.#redraw(seq);
    this.#open(seq);
  }

  #open(seq) {
    this.list.querySelector(`details[data-seq="${seq}"]`)?.setAttribute("open", "");
  }

  get #end() {
    return this.#first + this.list.children.length;
  }

  #follow({ from, grew }) {
    const { timeline } = this;
    const [spans, { disputes }] = [timeline.voidedSpans, timeline.latest.ledger];
    const isStale = spans !== this.#drawnFor.spans || disputes !== this.#drawnFor.disputes;
    this.#drawnFor = { spans, disputes };
    // News mustn't pull the log away from somebody who has scrolled back, or is reading a roll.
    const staysPut = grew && (from === timeline.seq || !this.#isAtBottom());
    if (isStale) return staysPut && this.list.children.length ? this.#redrawInPlace() : this.#redraw();
    if (staysPut || this.#isReaderSeeking) return this.#extend();
    this.#catchUp(!grew && this.#isFarFromCursor());
  }

  #isFarFromCursor() {
    const { index } = this.timeline.commitOf(this.timeline.seq);
    return index < this.#first || index >= this.#end + BATCH;
  }

  #showCursor() {
    if (this.#isFarFromCursor()) return this.#redraw();
    if (this.timeline.commitOf(this.timeline.seq).index >= this.#end) this.#addLater();
    this.#scrollToCursor();
  }

  #isAtBottom() {
    const { scrollHeight, scrollTop, clientHeight } = this.list;
    return scrollHeight - scrollTop - clientHeight < 40;
  }

  #seekTo({ target }) {
    const seq = target.closest("summary, button.phase")?.closest("[data-seq]").dataset.seq;
    if (!seq) return;
    this.#isReaderSeeking = true;
    this.timeline.seek(Number(seq));
    this.#isReaderSeeking = false;
  }

  #redraw(seq = this.timeline.seq) {
    const { index } = this.timeline.commitOf(seq);
    this.#first = Math.max(0, index - 1);
    this.list.replaceChildren(...this.#entries(this.#first, index + 2));
    this.#scrollToCursor(seq);
  }

  /** A dispute or a rewind changes how earlier entries look. */
  #redrawInPlace() {
    const { list } = this;
    const [top, opened] = [list.scrollTop, list.querySelector("details[open]")?.dataset.seq];
    list.replaceChildren(...this.#entries(this.#first, this.#end));
    this.#open(opened);
    list.scrollTop = top;
    this.#extend();
  }

  #scrollToCursor(seq = this.timeline.seq) {
    const { list } = this;
    this.#centre(seq);
    // An entry can only be centred once there is enough on either side of it.
    for (let drawn = 0; drawn < list.children.length; this.#centre(seq)) {
      drawn = list.children.length;
      this.#extend();
    }
  }

  #centre(seq) {
    const { list } = this;
    const entry = list.children[this.timeline.commitOf(seq).index - this.#first];
    if (!entry || !list.clientHeight) return;
    const spare = Math.max(0, list.clientHeight - entry.offsetHeight);
    // In an entry too long to show whole, a link or a single step is to one line of it.
    const line =
      spare === 0 && seq !== this.timeline.commitOf(seq).last && entry.querySelector(`[data-seq="${seq}"]`);
    const top = entry.offsetTop + (line ? line.offsetTop - list.clientHeight * 0.3 : -spare * 0.6);
    list.scrollTop = seq === this.timeline.head ? list.scrollHeight : top;
  }

  /** Adds commits at whichever end the reader is near, and lets go of as many at the other. */
  #extend() {
    const { list } = this;
    const hasRoom = () => list.clientHeight > 0 && list.children.length < MOST_COMMITS;
    const wantsEarlier = () => this.#first > 0 && list.scrollTop < NEAR_PX;
    const wantsLater = () =>
      this.#end < this.timeline.commits.length &&
      list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_PX;
    if (list.clientHeight) {
      do if (wantsEarlier()) this.#addEarlier();
      while (wantsEarlier() && hasRoom());
      do if (wantsLater()) this.#addLater();
      while (wantsLater() && hasRoom());
    }
    this.#markCursor();
  }

  #addEarlier() {
    const first = Math.max(0, this.#first - BATCH);
    this.#holdingStill(() => this.list.prepend(...this.#entries(first, this.#first)));
    this.#first = first;
    while (this.list.children.length > MOST_COMMITS) this.list.lastChild.remove();
  }

  #addLater() {
    this.list.append(...this.#entries(this.#end, this.#end + BATCH));
    this.#holdingStill(() => {
      for (; this.list.children.length > MOST_COMMITS; this.#first++) this.list.firstChild.remove();
    });
  }

  /** Keeps what is in view where it is, while entries come or go above it. */
  #holdingStill(change) {
    const { list } = this;
    const fromBottom = list.scrollHeight - list.scrollTop;
    change();
    list.scrollTop = list.scrollHeight - fromBottom;
  }

  #markCursor() {
    const { timeline } = this;
    const current = timeline.commitOf(timeline.seq).index - this.#first;
    for (const [index, entry] of [...this.list.children].entries()) {
      entry.ariaCurrent = index === current ? "step" : null;
    }
    for (const line of this.list.querySelectorAll("[data-seq]")) {
      line.classList.toggle("ahead", Number(line.dataset.seq) > timeline.seq);
    }
  }

  #entries(first, end) {
    return this.timeline.commits.slice(first, end).map((commit) => this.#entry(commit));
  }

  #entry(commit) {
    const { timeline } = this;
    const all = timeline.frames(commit.first, commit.last);
    const voided = timeline.isVoided(commit.first);
    // No consequence speaks for a declaration whose roll was given up, or says what came from another device.
    const needsOpening =
      all.some(({ type, prominent }) => type === "signer_differs" && prominent) ||
      timeline.latest.ledger.abandoned.includes(commit.first);
    const frames = all.filter((frame, index) => (index === 0 && needsOpening) || this.#shows(frame));
    const tone = flagOf(frames)?.tone;
    const side = sideOfCommit(timeline, commit);
    const lines = frames.map((frame) =>
      frame.type === "phase_started" ? phaseHeading(timeline, frame) : logLine(timeline, frame, this.actions),
    );
    return h(
      "li.commit",
      { class: [side, tone, tone && "flagged", voided && "voided"] },
      voided && lines.length > 0 && voidedBadge(),
      lines,
    );
  }

  #shows(frame) {
    const { seq, type, prominent } = frame;
    const standsOut = prominent || type === "phase_started" || flagOf([frame]);
    return (
      standsOut || this.#everything || seq === this.#revealed || casesAbout(this.timeline, seq).length > 0
    );
  }
}

function phaseHeading(timeline, { seq, data }) {
  const opensTurn = timeline.stateAt(seq - 1).turn !== data.turn;
  return h(
    "button.phase",
    { type: "button", class: [opensTurn && "turn", timeline.isVoided(seq) && "voided"], "data-seq": seq },
    h("b", t.turn(data.turn)),
    h("span", sideMark(data.side), phaseName(data)),
  );
}
