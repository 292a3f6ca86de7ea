// Reading a roster from a spreadsheet, and the template to fill in.

import { fileButton, linesNotice } from "../forms/actions.js";
import { fill, h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import t from "./strings.js";

/** `take(roster)` is given the API's reading of the file, which may name entries of `setup`'s own catalogue. */
export function rosterFileControls(api, setup, remarks, take) {
  async function read(file) {
    const form = new FormData();
    form.append("roster", file);
    form.append("setup", new Blob([JSON.stringify({ catalogue: setup.catalogue })]));
    const roster = await api.post("/files/roster", form, { params: { name: file.name } });
    fill(remarks, roster.notes.length > 0 && linesNotice("warn", t.fileNotes, roster.notes));
    await take(roster);
  }
  const { scenario = "carrier-battle" } = setup;
  const templates = ["xlsx", "csv"].map((format) => {
    const href = `/api/v1/files/roster-template?${new URLSearchParams({ format, lang: language, scenario })}`;
    return h("a", { href, download: true }, `.${format}`);
  });
  return [
    fileButton(t.upload, ".csv,.tsv,.txt,.xlsx", remarks, read),
    h("span.row.small", t.template, templates),
  ];
}
