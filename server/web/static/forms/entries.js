// A list of things, each with its buttons.

import { h } from "../lib/dom.js";

export function entryList(entries, whenEmpty) {
  return h(".panel.flush", entries.length ? h("ul.entries.plain", entries) : h("p.empty", whenEmpty));
}

/** `facts` are shown under the title, but for those that are missing. */
export function entry(title, facts, ...controls) {
  const about = h("span.small.muted", facts.filter(Boolean).join(" · "));
  return h("li", h(".what", h("b", title), about), h(".row", controls));
}
