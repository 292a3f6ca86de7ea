// Keeps a page that has no stream up to date.

import { Problem } from "./api.js";
import { standingToast } from "./components.js";

const EVERY_MS = 5000;

/** Calls `show(await read())` now, and later whenever the answer differs. Only the first failure is thrown. */
export async function keepShowing(read, show) {
  let shown;
  let warning;
  async function refresh() {
    const answer = await read();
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
  async function again() {
    if (!document.hidden) await refresh().catch(warn);
    setTimeout(again, EVERY_MS);
  }
  await refresh();
  setTimeout(again, EVERY_MS);
}
