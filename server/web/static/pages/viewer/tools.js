// @ts-check
// The summary, highlights and sharing of a match on the server. They are loaded when first wanted.

import { Problem } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { language } from "../../lib/language.js";
import { summaryTools } from "../../summary/tools.js";

/** @import { Tools } from "../../summary/tools.js" */

/** @type {Promise<Tools> | undefined} */
let tools;

/** @param {any} feed */
export function toolsFor(feed) {
  const read = () => feed.api.get(`${feed.path}/summary`, { lang: language });
  tools ??= loadStyle().then(() => summaryTools(read, feed));
  return tools;
}

function loadStyle() {
  const href = new URL("../../summary/summary.css", import.meta.url);
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Problem(0));
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
