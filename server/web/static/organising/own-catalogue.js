// @ts-check
// A set-up's own weapons, abilities and models: reading them from a spreadsheet, and what it has.

/** @import { Api } from "../lib/api.js" */
/** @import { Named, Sheet } from "../roster/identities.js" */

import { actionButton } from "../forms/actions.js";
import { h } from "../lib/dom.js";
import { listOf, nameOf } from "../lib/language.js";
import { spreadsheetControls } from "../roster/files.js";
import t from "./strings/sources.js";

const KINDS = /** @type {const} */ (["weapons", "abilities", "models"]);

/**
 * `take.add` lays what a file states over the set-up, and `take.replace` puts another in its place.
 * @param {Api} api
 * @param {Sheet} setup
 * @param {HTMLElement} remarks
 * @param {{ add: (stated: Sheet) => unknown, replace: (next: Sheet, said: string) => unknown }} take
 */
export function ownCatalogue(api, setup, remarks, take) {
  /** @type {Record<string, Named[] | undefined>} */
  const own = /** @type {any} */ (setup).catalogue ?? {};
  const kinds = KINDS.filter((kind) => own[kind]?.length);

  function clear() {
    const { weapons, abilities, models, ...catalogue } = own;
    remarks.replaceChildren();
    return take.replace(/** @type {Sheet} */ ({ ...setup, catalogue }), t.cleared);
  }

  /** @param {any} file */
  const add = ({ catalogue }) => take.add(/** @type {Sheet} */ ({ catalogue }));
  const counts = kinds.map((kind) => t.counts[kind](own[kind]?.length));
  return h(
    ".stack",
    { "data-field": "catalogue" },
    h(".row", spreadsheetControls("catalogue", t.readCatalogue, api, setup, remarks, add)),
    remarks,
    kinds.length > 0 &&
      h(
        "details",
        h("summary", t.ownEntries(listOf(counts))),
        h(
          ".stack",
          kinds.map((kind) => h("p.small", listOf((own[kind] ?? []).map(nameOf)))),
          h("div", actionButton(t.clear, clear, "quiet")),
        ),
      ),
  );
}
