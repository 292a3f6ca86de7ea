// @ts-check
// The undo key. The last entry goes at once, and anything more is shown first.

/** @import { EntryList } from "server" */
/** @import { Item, Request } from "../outbox.js" */

import { Problem } from "../../../lib/api.js";
import { previewsOf } from "../../../ruling/previewing.js";
import t from "../strings.js";
import { cancel } from "./controls.js";
import { confirm, fromServer, review } from "./reviewing.js";

/**
 * For the outbox. `seen` is the last event that the referee knows of, or the entry that is on its way.
 * @param {{ feed: any, outbox: { seq: number, items: Item[] } }} composer
 */
export function undoEntry({ feed, outbox }) {
  const onTheirWay = outbox.items.map(({ plan }) => (plan?.[0].after ?? 0) + 1);
  return { text: t.undo, seen: Math.max(feed.timeline.head, outbox.seq, ...onTheirWay) };
}

/**
 * Throws unless it would take back one entry that the referee has seen, with its reactions and no more.
 * @param {{ api: any, path: string }} match
 * @param {number} seen
 * @returns {Promise<Request[]>}
 */
export async function planUndo(match, seen = Infinity) {
  const { seq, ruling } = await lastThingDone(match);
  const isSeen = ruling.rewind_to && ruling.rewind_to < seen;
  const preview = isSeen ? await previewsOf(match)(ruling) : null;
  if (!preview?.legal || preview.removed?.some(({ correction }) => correction))
    throw new Problem(422, { detail: t.undoWouldDoMore });
  return [{ route: "rulings", body: ruling, after: seq }];
}

/** @param {any} composer */
export async function reviewUndo(composer) {
  composer.requireUpToDate();
  await review(composer, (await fromServer(composer, lastThingDone(composer.feed))).ruling);
}

/** @param {any} composer */
export function undoStep(composer) {
  const { ruling, misfits } = composer.draft.review;
  const label = misfits.length ? t.dropAndUndo(misfits.length) : t.undoIt;
  const run = () => confirm(composer, t.undo, () => reviewUndo(composer));
  return {
    name: "review",
    title: ruling.take_back ? t.undoTheRuling : t.undoAllThis,
    controls: [{ key: "Enter", label, isPrimary: true, run }, cancel(composer)],
  };
}

/** @param {{ api: any, path: string }} match */
async function lastThingDone({ api, path }) {
  const { seq, undo } = /** @type {EntryList} */ (await api.get(`${path}/entries`, { limit: 1 }));
  if (!undo) throw new Problem(422, { detail: t.nothingToUndo });
  return { seq, ruling: { reason: undo.take_back ? t.undoRulingReason : t.undoReason, ...undo } };
}
