// @ts-check
// The round timer: its display for everybody, and its controls for a referee or the organiser.

import { actionButton, askInDialog } from "../forms/actions.js";
import { field } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { writeSince } from "../lib/repeats.js";
import { thisBrowser } from "../lib/storage.js";
import { serverNow } from "./following.js";
import { redrawer } from "./redrawing.js";
import words from "./strings.js";
import { currentRound, outstanding } from "./view.js";

/** @import { SetTimer, Timer } from "server" */
/** @import { Api } from "../lib/api.js" */
/** @import { View } from "./view.js" */

const t = words.timer;
const TICK_MS = 250;
const NEARLY_UP_S = 300;
const USUAL_MINUTES = 50;
const MOST_MINUTES = 1440;

/** Make it once, and give `update` each view. It is hidden while there is no timer. */
export function createTimer() {
  const [label, figure] = [h("span"), h("b")];
  const element = h(".round-timer", { role: "timer", hidden: true }, label, figure);
  /** @type {Timer | null} */
  let timer = null;

  function tick() {
    element.hidden = !timer;
    if (!timer) return;
    const left = secondsLeft(timer);
    const state = left <= 0 ? "up" : timer.since ? "left" : "paused";
    const time = (left < 0 ? "+" : "") + asClock(Math.abs(left));
    if (element.dataset.shown === `${timer.round} ${state} ${time}`) return;
    element.dataset.shown = `${timer.round} ${state} ${time}`;
    element.className = `round-timer ${state === "up" ? "bad" : left <= NEARLY_UP_S ? "warn" : ""}`;
    label.textContent = t[state](timer.round);
    figure.textContent = time;
  }

  /** @param {View} view */
  function update(view) {
    timer = view.timer;
    tick();
  }

  setInterval(tick, TICK_MS);
  return { element, update };
}

/**
 * Make it once, and give `update` each view. It is hidden while there is no round to time.
 * @param {Api} api
 * @param {string} path
 * @param {() => unknown} refresh Reads the tournament again.
 */
export function createTimerControls(api, path, refresh) {
  const element = h(".row.no-print", { hidden: true });
  const draw = redrawer(element);

  /**
   * @param {View} view
   * @param {SetTimer} body
   */
  async function send({ seq }, body) {
    await writeSince(seq, () => api.write(`${path}/timer`, body));
    await refresh();
  }

  /**
   * @param {View} view
   * @param {number} round
   * @param {number} usual
   */
  function set(view, round, usual) {
    const minutes = h("input", { type: "number", min: 1, max: MOST_MINUTES, required: true, value: usual });
    askInDialog(t.set, field(t.minutes, minutes), t.start, () =>
      send(view, { round, seconds: minutes.valueAsNumber * 60 }),
    );
    minutes.select();
    return minutes;
  }

  /** @param {View} view */
  function update(view) {
    const { timer, setup, tournament } = view;
    const playing = currentRound(view);
    const round = timer?.round ?? (playing && outstanding(playing).length > 0 && playing.number);
    draw([timer, round, tournament.origin], () => {
      if (!round || tournament.origin) return null;
      const kept = `round-minutes:${tournament.id}`;
      const ask = () => {
        if (timer) return set(view, round, Math.max(Math.ceil(secondsLeft(timer) / 60), 1));
        const usual = thisBrowser.get(kept) ?? (Math.ceil((setup.time_limit_s ?? 0) / 60) || USUAL_MINUTES);
        const minutes = set(view, round, Math.min(usual, MOST_MINUTES));
        minutes.form.addEventListener("submit", () => thisBrowser.set(kept, minutes.valueAsNumber));
      };
      const clear = () =>
        askInDialog(t.clear, h("p", t.clearWarning), t.clearNow, () =>
          send(view, { round, seconds: 0, running: false }),
        );
      return [
        timer &&
          actionButton(
            timer.since ? t.pause : t.resume,
            () => send(view, { round, running: !timer.since }),
            "small",
          ),
        h("button.small", { type: "button", onclick: ask }, icon("clock"), t.set),
        timer && h("button.small.quiet", { type: "button", onclick: clear }, t.clear),
      ];
    });
  }

  return { element, update };
}

/**
 * Below zero once the round has run over.
 * @param {Timer} timer
 */
function secondsLeft({ seconds, since }) {
  return seconds - (since ? Math.floor(Math.max(serverNow() - Date.parse(since), 0) / 1000) : 0);
}

/** @param {number} seconds */
function asClock(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  return [...(hours ? [hours] : []), ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
