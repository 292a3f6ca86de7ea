// Reading a roster or a catalogue from a spreadsheet, and the template to fill in.

import { fileButton, linesNotice } from "../forms/actions.js";
import { fill, h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import t from "./strings.js";

/** `take(roster)` is given the API's reading of the file, which may name entries of `setup`'s own catalogue. */
export function rosterFileControls(api, setup, remarks, take, isRelevant) {
  return spreadsheetControls("roster", t.upload, api, setup, remarks, take, isRelevant);
}

/** `kind` is "roster" or "catalogue". `isRelevant(note)` says which of the API's notes to show. */
export function spreadsheetControls(kind, label, api, setup, remarks, take, isRelevant = () => true) {
  async function read(file) {
    const form = new FormData();
    form.append(kind, file);
    form.append("setup", new Blob([JSON.stringify({ catalogue: setup.catalogue })]));
    const answer = await api.post(`/files/${kind}`, form, { params: { name: file.name } });
    const notes = answer.notes.filter(isRelevant);
    fill(remarks, notes.length > 0 && linesNotice("warn", t.fileNotes, notes));
    await take(answer);
  }
  const { scenario = "carrier-battle" } = setup;
  const templates = ["xlsx", "csv"].map((format) => {
    const href = `/api/v1/files/${kind}-template?${new URLSearchParams({ format, lang: language, scenario })}`;
    return h("a", { href, download: true }, `.${format}`);
  });
  return [
    fileButton(label, ".csv,.tsv,.txt,.xlsx", remarks, read),
    h("span.row.small", t.template, templates),
  ];
}
