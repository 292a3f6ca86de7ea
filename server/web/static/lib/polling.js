// Keeps a page that has no stream up to date.

const EVERY_MS = 5000;

/** Calls `show(await read())` now, and later whenever the answer differs. Only the first failure is thrown. */
export async function keepShowing(read, show) {
  let shown;
  async function refresh() {
    const answer = await read();
    const text = JSON.stringify(answer);
    if (text !== shown) show(answer);
    shown = text;
  }
  async function again() {
    if (!document.hidden) await refresh().catch((error) => error.status === undefined && reportError(error));
    setTimeout(again, EVERY_MS);
  }
  await refresh();
  setTimeout(again, EVERY_MS);
}
