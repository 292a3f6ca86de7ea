// @ts-check
// A set-up's choice of required signatures, which joint dice make for it.

import { cannotSignNotice, safeguardOf } from "../joining/signatures.js";
import { fill, h } from "../lib/dom.js";
import t from "./strings/setup.js";

/**
 * @import { Signing } from "../joining/signatures.js"
 * @import { Api } from "../lib/api.js"
 */

/**
 * Call `draw` when the dice change. The set-up keeps its own choice, for when they change back.
 * @param {Api} api
 * @param {Signing} setup
 * @param {string} path
 */
export function signingFields(api, setup, path) {
  const box = h("input", { type: "checkbox", oninput: choose });
  const about = h("p.small.muted");
  const warning = h(".trouble");
  const field = path ? `${path}.signatures` : "signatures";
  const label = h("label.check", { "data-field": field }, box, t.signatures);
  const element = h(".whole.safeguards", h("div", label, about), h("p.small.muted", t.aboutJoint), warning);

  function choose() {
    if (box.checked) setup.signatures = "required";
    else delete setup.signatures;
    draw();
  }

  async function draw() {
    box.disabled = setup.dice === "joint";
    box.checked = Boolean(safeguardOf(setup));
    fill(about, box.disabled ? t.jointSigns : t.aboutSignatures);
    // If the server can't be asked now, the join links carry the same warning.
    const address = box.checked && (await joinAddress(api).catch(() => null));
    fill(warning, address && cannotSignNotice(setup, address));
  }

  draw();
  return { element, draw };
}

/**
 * @param {Api} api
 * @returns {Promise<string>}
 */
async function joinAddress(api) {
  const response = /** @type {Response} */ (await api.send("GET", "/join-address"));
  return (await response.json()) ?? location.origin;
}
