// @ts-check
// Join links as a file, which outlasts the browser's storage. It is a web page, so opening it leads back in.

import { objection } from "../forms/actions.js";
import { saveFile } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { language } from "../lib/language.js";
import { seatOf } from "./arriving.js";
import { keepIssued } from "./issued.js";
import t from "./strings.js";

/** @import { Seat } from "server" */

const MOST_BYTES = 2 ** 20;
const MOST_LINKS = 1000;
const UNKNOWN_TOKEN = 401;

/**
 * @param {string} stem Of the file's name.
 * @param {string} title
 * @param {{ name: string, link: string }[]} links
 * @param {string} [note]
 */
export function saveLinks(stem, title, links, note) {
  const head = h(
    "head",
    h("meta", { charset: "utf-8" }),
    h("meta", { name: "viewport", content: "width=device-width" }),
    h("title", title),
  );
  const items = links.map(({ name, link }) => h("li", h("b", name), h("p", h("a", { href: link }, link))));
  const body = h("body", h("h1", title), h("p", t.keepFileSecret), h("ul", items), note && h("p", note));
  saveFile(`${stem}.html`, `<!doctype html>\n${h("html", { lang: language }, head, body).outerHTML}\n`);
}

/**
 * The reader's own link, which the address bar no longer holds.
 * @param {{ scope: string, title: string, name: string, page: string, token: string }} seat
 * @param {string} [note]
 */
export function saveOwnLink({ scope, title, name, page, token }, note) {
  const link = `${location.origin}${page}#token=${token}`;
  saveLinks(`my-link-${scope.slice(0, 8)}`, title, [{ name, link }], note);
}

/**
 * Keeps each link in the file that still opens `scope`. The server says whose it is, so any text will do.
 * @param {File} file
 * @param {string} scope A match's, a draft's or a tournament's id.
 * @returns {Promise<{ loaded: number, passedOver: number }>}
 */
export async function loadLinks(file, scope) {
  const text = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
  const tokens = new Set(text.match(/(?<=#token=)[\w-]+/g));
  if (!tokens.size || tokens.size > MOST_LINKS) throw objection(t.notALinkFile);
  let loaded = 0;
  for (const token of tokens) {
    /** @type {Seat | null} */
    const seat = await seatOf(token).catch((problem) => {
      if (problem.status !== UNKNOWN_TOKEN) throw problem;
    });
    if (seat?.page.split("/")[2] !== scope) continue;
    keepIssued(scope, { [seat.holder.id]: token });
    loaded += 1;
  }
  return { loaded, passedOver: tokens.size - loaded };
}
