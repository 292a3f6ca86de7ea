// @ts-check
// An amendment or an undo, with all that it would change on show until the referee confirms it.

/** @import { ForeseenEvent, Misfit, Ruling, RulingPreview, State } from "server" */
/** @import { Forecast, Parts } from "../../../ruling/proposal.js" */

import { Problem } from "../../../lib/api.js";
import { effectsOf } from "../../../ruling/effects.js";
import { previewsOf } from "../../../ruling/previewing.js";
import { foresee } from "../../../ruling/proposal.js";
import effects from "../../../ruling/strings/effects.js";

/**
 * @typedef {object} Review It is kept with the draft, and so outlasts a reload.
 * @property {Ruling} ruling With the `misfits` dropped.
 * @property {Misfit[]} misfits
 * @property {number} after
 * @property {State} [state]
 * @property {Partial<RulingPreview>} [preview] The rest of the server's preview.
 * @property {ForeseenEvent[]} [events] Those of the amended entry alone.
 */

/**
 * Puts the ruling's preview on show, or throws its refusal.
 * @param {any} composer
 * @param {Ruling} ruling
 * @param {ForeseenEvent[]} [events]
 */
export async function review(composer, { reason, ...asked }, events) {
  const { parts, misfits, preview } = await fromServer(composer, foresee(previewsOf(composer.feed), asked));
  if (!preview.legal) throw new Problem(422, preview.refusal ?? {});
  const { seq, state, ...rest } = preview;
  const shown = { ruling: { ...parts, reason }, misfits, after: seq, state, preview: rest, events };
  composer.start({ ...composer.draft, review: shown });
}

/**
 * Throws if the server hangs, so that the keys which follow aren't kept waiting.
 * @template T
 * @param {any} composer
 * @param {Promise<T>} request
 * @returns {Promise<T>}
 */
export async function fromServer(composer, request) {
  const answer = await composer.patiently(request);
  if (!answer) throw new Problem(0);
  return answer;
}

/**
 * @param {any} composer
 * @returns {HTMLElement}
 */
export function effectsUnderReview({ feed, draft }) {
  const { ruling, misfits, after, state, preview } = /** @type {Review} */ (draft.review);
  return effectsOf(feed.timeline, {
    parts: ruling,
    misfits,
    preview: { ...preview, seq: after, legal: true, state },
  });
}

/**
 * Sends what is under review. If the match has moved on, `reviewAgain` must first show the same as before.
 * @param {any} composer
 * @param {string} text
 * @param {() => Promise<void>} reviewAgain
 */
export async function confirm(composer, text, reviewAgain) {
  if (composer.feed.timeline.head > composer.draft.review.after) {
    const seen = effectsUnderReview(composer).textContent;
    await reviewAgain();
    if (effectsUnderReview(composer).textContent !== seen)
      throw new Problem(422, { detail: effects.movedOn });
  }
  const { review, ...draft } = composer.draft;
  await composer.send({ text, ruling: review.ruling, after: review.after, draft: draft.amends && draft });
}
