// @ts-check
// A form's preview of its ruling, which keeps up with the form and the match, and the way to record it.

/** @import { Ruling } from "server" */
/** @import { Parts } from "./proposal.js" */

import { write } from "../declare/writing.js";
import { objection } from "../forms/actions.js";
import { Problem } from "../lib/api.js";
import { notice, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { effectsOf } from "./effects.js";
import { Proposal } from "./proposal.js";
import t from "./strings/effects.js";

const HESITATION_MS = 250;

/**
 * @param {any} feed
 * @returns {import("./proposal.js").Ask}
 */
export const previewsOf = (feed) => (ruling) => feed.api.post(`${feed.path}/rulings/previews`, ruling);

/** @param {any} feed */
export function proposeTo(feed) {
  // The latest ruling, made again after its answer was lost, is a retry: an extension must not count twice.
  const shown = (feed.timeline.latest.ledger.rulings.at(-1)?.seq ?? 1) - 1;
  return new Proposal({
    ask: previewsOf(feed),
    send: (ruling, after) => write(feed, "rulings", ruling, { after, shown }),
    head: () => feed.timeline.head,
    inWords: (forecast) => effectsOf(feed.timeline, forecast).textContent ?? "",
  });
}

/**
 * Throws a problem, for the form to show, unless the ruling is recorded.
 * @param {Proposal} proposal
 * @param {Ruling} ruling
 */
export async function record(proposal, { reason, ...parts }) {
  const outcome = await proposal.make(parts, reason);
  if (outcome === "refused") throw new Problem(422, proposal.forecast?.preview.refusal ?? {});
  if (outcome === "unseen") throw objection(t.checkFirst);
  if (outcome === "overtaken") throw objection(t.overtaken);
  toast("official", t.recorded);
}

/**
 * Call `refresh` when the form changes. It follows the match by itself, until `signal` aborts.
 * @param {any} feed
 * @param {Proposal} proposal
 * @param {{ title?: string, parts: () => Parts | Promise<Parts | null>, signal: AbortSignal }} options
 */
export function livePreview(feed, proposal, { title = t.title, parts, signal }) {
  const element = h("section.preview.stack", { "aria-label": title });
  let isDue = false;
  let looks = 0;
  let { head } = feed.timeline;

  async function look() {
    const own = ++looks;
    const asked = await parts();
    if (own === looks && !signal.aborted) proposal.look(asked);
  }

  function refresh() {
    // Not put off again, or a busy match would never let it run.
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      if (!signal.aborted) look();
    }, HESITATION_MS);
  }

  const stops = [
    proposal.watch(() => {
      const { forecast, failure, hasChanged } = proposal;
      element.hidden = !(forecast || failure);
      fill(
        element,
        h("h3.eyebrow", title),
        hasChanged && notice("warn", t.movedOn),
        forecast && effectsOf(feed.timeline, forecast),
        failure && h("p.muted", t.noPreview, failure.message),
      );
    }),
    feed.timeline.watch(() => {
      if (head !== feed.timeline.head) refresh();
      head = feed.timeline.head;
    }),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
  return { element, look, refresh };
}
