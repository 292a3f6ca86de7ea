// @ts-check
// Adding, replacing and removing the portraits of a person's own units, in a match or a draft.

/** @import { Figure } from "server" */
/** @import { Api } from "../lib/api.js" */

import { actionButton, askInDialog, fileButton } from "../forms/actions.js";
import { TYPES } from "../hearing/attaching.js";
import words from "../hearing/strings.js";
import { confirmed, openDialog, sideMark } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { unitName } from "../match/reading.js";
import { createCropper } from "./cropping.js";
import { PortraitLoader } from "./loading.js";
import t from "./strings.js";

const PATIENCE_MS = 30_000;

/**
 * @typedef {object} Options
 * @property {boolean} [forGood] For a match's organiser, whose removal no upload or import undoes.
 * @property {string} [look]
 */

/**
 * @param {Api} api
 * @param {string} path A match's or a draft's.
 * @param {Options} [options]
 */
export function portraitsButton(api, path, options = {}) {
  const open = async () => openDialog(t.portraits, await portraitEditor(api, path, options));
  return actionButton(t.portraits, open, options.look);
}

/**
 * @param {Api} api
 * @param {string} path
 * @param {Options} [options]
 */
export async function portraitEditor(api, path, { forGood = false } = {}) {
  const loader = new PortraitLoader(api, path);
  const list = h("ul.plain.figures");

  /** @param {string} [focused] The unit whose button is to have the focus. */
  async function refresh(focused) {
    const { urls, hashes, own } = await loader.load();
    const rows = own.map((figure) => row(figure, urls.get(figure.id), hashes.get(figure.id)));
    fill(list, rows.length ? rows : h("li.muted", t.noUnits));
    rows[own.findIndex(({ id }) => id === focused)]?.querySelector("button").focus();
  }

  /**
   * @param {Figure} figure
   * @param {string} [url]
   * @param {string} [hash]
   */
  function row(figure, url, hash) {
    const name = unitName({ id: figure.id, profile: figure });
    const address = `${path}/portraits/${encodeURIComponent(figure.id)}`;
    const trouble = h(".trouble");

    /** @param {File} file */
    async function choose(file) {
      const { element, cropped } = await createCropper(file);
      const send = async () =>
        api.write(address, await cropped(), { method: "PUT", patienceMs: PATIENCE_MS });
      await askInDialog(name, element, t.use, send);
      // Even if it was given up, as an attempt whose answer was lost may have been stored.
      await refresh(figure.id);
    }

    async function remove() {
      const [warning, action] = forGood
        ? [t.removeForGood, words.removeForGood]
        : [t.removeWarning, t.remove];
      if (!(await confirmed(t.removeQuestion(name), warning, action))) return;
      await api.write(forGood ? `${path}/pictures/${hash}` : address, undefined, { method: "DELETE" });
      await refresh(figure.id);
    }

    return h(
      "li",
      { class: figure.side, "aria-label": name },
      url ? h("img.likeness", { src: url, alt: "" }) : h(".likeness"),
      h("b", sideMark(figure.side), name),
      h(
        ".row",
        fileButton(url ? t.replace : t.add, TYPES, trouble, choose),
        url && actionButton(t.remove, remove, "quiet danger"),
      ),
      trouble,
    );
  }

  await refresh();
  return h(".stack", h("p.small.muted", t.about), list);
}
