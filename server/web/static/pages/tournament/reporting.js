// @ts-check
// How a team hands in a result.

import { askInDialog } from "../../forms/actions.js";
import { writeSince } from "../../lib/repeats.js";
import { thisTab } from "../../lib/storage.js";
import { BLANK, slipOf, typedOf } from "../../tournament/slip.js";
import { slipFields } from "../../tournament/slip-form.js";
import t from "./strings.js";

/** @import { ShownPairing, Slip } from "server" */
/** @import { Api } from "../../lib/api.js" */
/** @import { View } from "../../tournament/view.js" */

/** @typedef {ReturnType<typeof createReporter>} Reporter */

/**
 * @param {Api} api
 * @param {string} path
 * @param {() => unknown} refresh
 */
export function createReporter(api, path, refresh) {
  /**
   * @param {View} view
   * @param {number} round
   * @param {ShownPairing} pairing
   * @param {Slip | null} slip
   */
  async function send({ seq }, round, { red, blue }, slip, reason = "") {
    const report = { round, red, blue, slip, reason: reason.trim() || null };
    await writeSince(seq, () => api.write(`${path}/results`, report));
    await refresh();
  }

  /**
   * The form opens on the slip that is in question. What is typed outlasts a reload.
   * @param {View} view
   * @param {number} round
   * @param {ShownPairing} pairing
   * @param {string} title
   */
  async function ask(view, round, pairing, title) {
    const { red, blue, reports, score } = pairing;
    const kept = ["report", path, view.member, round, red, blue].join(":");
    const start = (reports.find(({ team }) => team === view.member) ?? reports.at(0))?.slip ?? score;
    const draft = thisTab.get(kept) ?? { typed: start ? typedOf(start, view.carrier_hp) : BLANK, reason: "" };
    const options = { onChange: () => thisTab.set(kept, draft), mayBeNone: Boolean(score || reports.length) };
    const run = () => send(view, round, pairing, slipOf(draft.typed, view.carrier_hp), draft.reason);
    await askInDialog(title, slipFields(view, pairing, draft, options), t.send, run, { isKept: true });
    thisTab.set(kept, null);
  }

  return { send, ask };
}
