// Saves the match in one of the export formats.

import { notice, openDialog, problemNotice } from "../../lib/components.js";
import { fill, h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { language } from "../../lib/language.js";
import { delayOf } from "../../match/feed.js";
import words from "../../match/strings.js";
import t from "./strings.js";

export function exportButton(feed) {
  return h("button.small", { type: "button", onclick: () => showFormats(feed) }, icon("download"), t.export);
}

function showFormats(feed) {
  const { api, path } = feed;
  const trouble = h("div");
  const save = (format) =>
    api.download(`${path}/export`, { format, lang: language }).then(
      () => fill(trouble),
      (problem) => fill(trouble, problemNotice(problem)),
    );
  const choices = Object.entries(t.formats).map(([format, purpose]) =>
    h("button.format", { type: "button", onclick: () => save(format) }, h("code", `.${format}`), purpose),
  );
  openDialog(t.export, partialNotice(feed), h(".formats", choices), trouble);
}

function partialNotice(feed) {
  const delay = delayOf(feed);
  return (
    !feed.timeline.latest.result && notice("warn", delay ? t.stopsShort(words.span(delay)) : t.stopsHere)
  );
}
