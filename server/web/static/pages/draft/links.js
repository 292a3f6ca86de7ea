// @ts-check
// The join links that saving a draft would end.

import { draftGathering } from "../../joining/gatherings.js";
import { confirmed } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { stockSetup } from "../../organising/editor.js";
import t from "./strings.js";

/**
 * @import { ShownDraft } from "server"
 * @import { Api } from "../../lib/api.js"
 * @import { Sheet } from "../../roster/identities.js"
 */

/**
 * The names of those who have a link to `draft`, and don't keep their id and role in `sheet`.
 * @param {Api} api
 * @param {ShownDraft} draft
 * @param {Sheet} sheet
 * @returns {Promise<string[]>}
 */
export async function losingLinks(api, draft, sheet) {
  const isEmpty = !sheet.players?.length && !sheet.units?.length;
  /** @type {Sheet} */
  const { players = [] } = isEmpty ? await stockSetup(api, sheet.scenario) : sheet;
  const { referees = [{ id: "referee" }] } = sheet;
  return draftGathering(draft)
    .people.filter(({ id, isReferee }) => !(isReferee ? referees : players).some((one) => one.id === id))
    .map(({ name }) => name);
}

/**
 * Resolves to whether to go on.
 * @param {string[]} names
 */
export async function confirmEnding(names) {
  if (!names.length) return true;
  const items = names.map((name) => h("li", name));
  return confirmed(t.endLinks(names.length), [h("p", t.endLinksWarning), h("ul", items)], t.saveAndEnd);
}
