// @ts-check
// A member's downloads, and the reminders of them. A browser may delete a site's data: Safari does after seven idle days.

import { saveOwnLink } from "../joining/link-file.js";
import joining from "../joining/strings.js";
import { saveFile } from "../lib/api.js";
import { notice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { thisBrowser } from "../lib/storage.js";
import { Watched } from "../lib/watched.js";
import { personName, titleOf } from "../match/reading.js";
import { receiptsOf } from "../proof/held.js";
import { deviceKey } from "./device.js";
import t from "./strings.js";

/** @typedef {"link" | "receipts"} Keepsake */

/** Tells when a receipt has been kept, or a reminder answered. */
export const keeping = new Watched();

/** @param {any} feed */
export const receiptsFileName = ({ id }) => `receipts-${id.slice(0, 8)}.jsonl`;

/** @param {any} feed */
export function saveReceipts(feed) {
  const lines = receiptsOf(feed.id).map((receipt) => `${JSON.stringify(receipt)}\n`);
  saveFile(receiptsFileName(feed), lines.join(""));
  if (feed.timeline.latest.result) stopReminding(feed, "receipts");
}

/**
 * The file names this browser's public key too, which a check of the record can use when the key itself is gone.
 * @param {any} feed
 */
export async function saveLink(feed) {
  const { id, api, overview, timeline } = feed;
  const key = await deviceKey();
  const who = { title: titleOf(overview.match), name: personName(timeline.latest, overview.member) };
  const note = key ? t.keyInFile(`--signer ${overview.member}=${key}`) : undefined;
  saveOwnLink({ ...who, scope: id, page: location.pathname, token: api.token }, note);
  stopReminding(feed, "link");
}

/**
 * Asks once for each: the link of a match that is played over days, and the receipts of one that is over.
 * @param {any} feed
 */
export function keepingReminder(feed) {
  const element = h(".reminder.no-print", { hidden: true });
  /** @type {Keepsake | null} */
  let shown = null;
  function update() {
    const due = dueIn(feed);
    if (due !== shown) fill(element, due && reminder(feed, due));
    element.hidden = !due;
    shown = due;
  }
  keeping.watch(update);
  feed.timeline.watch(update);
  return element;
}

/**
 * @param {any} feed
 * @returns {Keepsake | null}
 */
function dueIn(feed) {
  const { setup, latest } = feed.timeline;
  const due = latest.result ? "receipts" : "link";
  const isAtStake = latest.result ? receiptsOf(feed.id).length > 0 : Boolean(setup.deadline);
  return feed.overview.member && isAtStake && !thisBrowser.get(answered(feed, due)) ? due : null;
}

/**
 * @param {any} feed
 * @param {Keepsake} what
 */
function reminder(feed, what) {
  const [save, label] = what === "link" ? [saveLink, joining.saveOwnLink] : [saveReceipts, t.saveThem];
  const buttons = h(
    ".row",
    h("button.small", { type: "button", onclick: () => save(feed) }, label),
    h("button.small.quiet", { type: "button", onclick: () => stopReminding(feed, what) }, t.noThanks),
  );
  return notice(null, h(".stack", h("p.small", t.mayBeDeleted[what]), buttons));
}

/** @type {(feed: any, what: Keepsake) => string} */
const answered = ({ id, overview }, what) => `reminded:${id}:${overview.member}:${what}`;

/**
 * @param {any} feed
 * @param {Keepsake} what
 */
function stopReminding(feed, what) {
  thisBrowser.set(answered(feed, what), true);
  keeping.tell();
}
