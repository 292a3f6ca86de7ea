// @ts-check
// Takes files, dropped anywhere on the page or chosen, and lists them.

/** @import { Given, GivenFiles } from "./given.js" */

import { iconButton, notice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { MOST_ARCHIVE_MB, MOST_RECORD_MB } from "../../proof/files.js";
import { whyUnreadable } from "../../proof/telling.js";
import t from "./strings.js";

/** @param {GivenFiles} files */
export function createPicker(files) {
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange });
  const choose = h("button.primary", { type: "button", onclick: () => input.click() }, t.choose);
  const limits = h("p.muted.small", t.limits(MOST_RECORD_MB, MOST_ARCHIVE_MB));
  const zone = h(".drop.no-print", h("p", t.drop), choose, limits, input);
  const list = h("ul.plain.given");

  function onchange() {
    files.add([...input.files]);
    // So that the same file can be chosen again.
    input.value = "";
  }

  /** @param {Given} given */
  function item(given) {
    const { file, kind, error, receipts, progress } = given;
    progress.ariaLabel = t.checking;
    const what = kind === "reading" ? progress : h("span.muted", t.kinds[kind](receipts.length));
    const remove = iconButton("close", t.remove(file.name), () => files.remove(given));
    return h("li", h(".row", h("b", file.name), what, remove), error && notice("bad", whyUnreadable(error)));
  }

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") files.add([...event.dataTransfer.files]);
    });
  }
  files.watch(() => {
    zone.classList.toggle("used", files.all.length > 0);
    fill(list, files.all.map(item));
  });
  return [zone, list];
}
