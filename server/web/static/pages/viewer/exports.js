// Saves the match in one of the export formats.

import { openDialog, problemNotice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { language } from "../../lib/language.js";
import t from "./strings.js";

export function exportButton(feed) {
  return h("button.small", { type: "button", onclick: () => showFormats(feed) }, icon("download"), t.export);
}

function showFormats({ api, path }) {
  const trouble = h("div");
  const save = (format) =>
    api.download(`${path}/export`, { format, lang: language }).then(
      () => fill(trouble),
      (problem) => fill(trouble, problemNotice(problem)),
    );
  const choices = Object.entries(t.formats).map(([format, purpose]) =>
    h("button.format", { type: "button", onclick: () => save(format) }, h("code", `.${format}`), purpose),
  );
  openDialog(t.export, h(".formats", choices), trouble);
}
