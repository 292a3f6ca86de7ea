// Keeps a page that has no stream up to date.

import { Problem } from "./api.js";
import { standingToast } from "./components.js";

const SOONEST_MS = 3000;
// So that a hall of phones that opened together don't go on asking together.
const JITTER_MS = 2000;

/**
 * Calls `show(await read())` now, and later whenever the answer differs. Only the first failure is thrown.
 * Resolves to a function that reads again at once.
 */
export async function keepShowing(read, show) {
  let shown;
  let warning;
  let [asked, answered] = [0, 0];
  async function refresh() {
    const turn = ++asked;
    const answer = await read();
    if (turn < answered) return;
    answered = turn;
    const text = JSON.stringify(answer);
    if (text !== shown) show(answer);
    shown = text;
    warning?.remove();
    warning = null;
  }
  function warn(error) {
    if (!(error instanceof Problem)) reportError(error);
    // Loaded afresh, the page says why it can no longer be shown.
    else if (error.shutsOut) location.reload();
    else warning ??= standingToast("warn", error.message);
  }
  const now = () => refresh().catch(warn);
  const ifVisible = () => document.hidden || now();
  function later() {
    setTimeout(() => Promise.resolve(ifVisible()).then(later), SOONEST_MS + Math.random() * JITTER_MS);
  }
  await refresh();
  later();
  document.addEventListener("visibilitychange", ifVisible);
  return now;
}
