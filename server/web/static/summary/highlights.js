// @ts-check
// Plays the key moments: each from its declaration, with its odds, to its outcome.

import { setQueryValue } from "../lib/address.js";
import { iconButton, sideMark, toast } from "../lib/components.js";
import { fill, h, isTyping, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dice } from "../match/dice.js";
import { carrierName, pieceOf, unitName } from "../match/reading.js";
import words from "../match/strings.js";
import t from "./strings.js";

/**
 * @import { ToldMoment, ToldSummary } from "server"
 * @import { Viewer } from "./tools.js"
 */

// Eight moments, which is the most, take a minute.
const [BEFORE_MS, AFTER_MS] = [2250, 5250];
const MOST_ROLLS = 2;

/** @type {Reel | undefined} */
let playing;

/**
 * Resolves to whether they were watched to the end.
 * @param {Viewer} viewer
 * @param {ToldSummary} summary
 * @returns {Promise<boolean>}
 */
export async function playHighlights(viewer, { moments, seq }) {
  if (!moments.length) {
    toast(null, t.noMoments);
    return false;
  }
  await viewer.timeline.whole.reached(seq);
  playing?.stop();
  return new Promise((resolve) => {
    playing = new Reel(viewer, moments, resolve);
  });
}

/** The animation of a moment's bar is its timer too, so that pausing one pauses the other. */
class Reel {
  #index = 0;
  #isPaused = false;
  #isSeeking = false;
  /** @type {Animation | undefined} */
  #timer;
  #listening = new AbortController();
  #story = h(".story", { "aria-live": "polite" });
  #rolls = h(".rolls");
  #toggle = iconButton("pause", words.pause, () => this.#pause(!this.#isPaused));

  /**
   * @param {Viewer} viewer
   * @param {ToldMoment[]} moments
   * @param {(finished: boolean) => void} onEnd
   */
  constructor(viewer, moments, onEnd) {
    this.viewer = viewer;
    this.moments = moments;
    this.onEnd = onEnd;
    this.bars = moments.map(() => h("span"));
    const buttons = h(
      ".buttons",
      { "data-repeats": true },
      iconButton("back", t.previous, () => this.#show(this.#index - 1)),
      this.#toggle,
      iconButton("forward", t.next, () => this.#show(this.#index + 1)),
      iconButton("close", t.stop, () => this.stop()),
    );
    const bars = h(".bars", [this.bars.map((bar) => h("div", bar))]);
    const attributes = { "aria-label": words.highlights };
    this.element = h("section.reel", attributes, bars, this.#story, this.#rolls, buttons);
    viewer.stage.append(this.element);
    viewer.stage.scrollIntoView({ block: "nearest" });
    this.#toggle.focus({ preventScroll: true });
    this.unwatch = viewer.timeline.watch((/** @type {any} */ change) => this.#yieldTo(change));
    const { signal } = this.#listening;
    addEventListener("keydown", (event) => this.#press(event), { capture: true, signal });
    addEventListener("click", (event) => this.#waitForDialog(event), { capture: true, signal });
    this.#show(0);
  }

  stop(finished = false) {
    const { board } = this.viewer;
    playing = undefined;
    this.#timer?.cancel();
    this.#listening.abort();
    this.unwatch();
    this.element.remove();
    board.highlight([]);
    board.focus([]);
    if (location.search.includes("show=highlights")) setQueryValue("show", null);
    this.onEnd(finished);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const { timeline, board } = this.viewer;
    if (wanted >= this.moments.length) {
      this.#goTo(timeline.whole.head);
      return this.stop(true);
    }
    this.#index = Math.max(wanted, 0);
    const moment = this.moments[this.#index];
    this.bars.forEach((bar, index) => {
      bar.classList.toggle("done", index < this.#index);
    });
    this.#goTo(moment.start);
    const pieces = [moment.unit, moment.target].map((id) => pieceOf(timeline.state, id)).filter(Boolean);
    board.highlight(pieces.map(({ id }) => id));
    board.focus(pieces.map(({ at }) => at));
    if (pieces.length < 2 || this.#isPaused) return this.#showOutcome(moment, 0);
    const odds = moment.chance !== null && h("span.odds", t.toHit(Math.round(100 * moment.chance)));
    const [attacker, target] = pieces.map((piece) => [sideMark(piece.side), pieceName(piece)]);
    fill(this.#story, this.#place(moment), h("h3", attacker, " → ", target), h("p", odds));
    fill(this.#rolls);
    const share = BEFORE_MS / (BEFORE_MS + AFTER_MS);
    this.#wait(BEFORE_MS, [0, share], () => this.#showOutcome(moment, share));
  }

  /**
   * @param {ToldMoment} moment
   * @param {number} share How much of its bar is filled already.
   */
  #showOutcome(moment, share) {
    const { start, seq, side, title, text } = moment;
    this.#goTo(seq);
    const rolls = this.viewer.timeline.frames(start, seq).filter(({ type }) => type === "dice_rolled");
    fill(this.#story, this.#place(moment), h("h3.outcome", side && sideMark(side), title), h("p", text));
    fill(this.#rolls, [rolls.slice(0, MOST_ROLLS).map(({ data }) => dice(data.faces))]);
    this.#wait(AFTER_MS, [share, 1], () => this.#show(this.#index + 1));
  }

  /** @param {ToldMoment} moment */
  #place({ turn }) {
    return h(
      "span.eyebrow",
      `${this.#index + 1} / ${this.moments.length}`,
      turn > 0 && ` · ${words.turn(turn)}`,
    );
  }

  /**
   * @param {number} duration
   * @param {number[]} shares
   * @param {() => void} then
   */
  #wait(duration, shares, then) {
    this.#timer?.cancel();
    const timer = this.bars[this.#index].animate({ scale: shares.map((share) => `${share} 1`) }, duration);
    this.#timer = Object.assign(timer, { onfinish: then });
    if (this.#isPaused) timer.pause();
  }

  /** @param {number} seq */
  #goTo(seq) {
    this.#isSeeking = true;
    this.viewer.playback.goTo(seq);
    this.#isSeeking = false;
  }

  /**
   * Whoever moves the cursor by other means has taken over.
   * @param {{ from: number, grew: boolean }} change
   */
  #yieldTo({ from, grew }) {
    const { seq, whole } = this.viewer.timeline;
    const isNews = grew && seq === whole.head;
    if (from !== seq && !isNews && !this.#isSeeking) this.stop();
  }

  /** @param {boolean} wanted */
  #pause(wanted) {
    this.#isPaused = wanted;
    const label = wanted ? words.play : words.pause;
    set(this.#toggle, { title: label, "aria-label": label });
    this.#toggle.firstChild.replaceWith(icon(wanted ? "play" : "pause"));
    this.#timer?.[wanted ? "pause" : "play"]();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.#show(this.#index - 1),
      ArrowRight: () => this.#show(this.#index + 1),
      Escape: () => this.stop(),
      " ": () => this.#pause(!this.#isPaused),
    };
    const pressesButton =
      event.key === " " && /** @type {any} */ (event.target).closest?.("button, summary, a");
    if (!(event.key in keys) || isTyping(event) || pressesButton) return;
    event.preventDefault();
    keys[event.key]();
  }

  /**
   * It waits behind a dialog, such as the one that saves this moment.
   * @param {Event} event
   */
  #waitForDialog({ target }) {
    const control = /** @type {Element} */ (target).closest?.(".aside > .row button, .match-heading button");
    if (control) this.#pause(true);
  }
}

/** @param {any} piece */
const pieceName = (piece) => (piece.profile ? unitName(piece) : carrierName(piece.side));
