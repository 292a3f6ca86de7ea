// A list of things, each with its buttons.

import { h } from "../lib/dom.js";
import { actionButton } from "./actions.js";
import t from "./strings.js";

export function entryList(entries, whenEmpty) {
  return h(".panel.flush", entries.length ? h("ul.entries.plain", entries) : h("p.empty", whenEmpty));
}

/** `facts` are shown under the title, but for those that are missing. */
export function entry(title, facts, ...controls) {
  const about = h("span.small.muted", facts.filter(Boolean).join(" · "));
  return h("li", h(".what", h("b", title), about), h(".row", controls));
}

/** `read(before)` resolves to a page's `entries`, and the `next` to ask for if there are more. */
export async function pagedList(read, whenEmpty) {
  let page = await read();
  const list = entryList(page.entries, whenEmpty);
  async function readMore() {
    page = await read(page.next);
    list.firstChild.append(...page.entries);
    page.entries[0]?.querySelector("a")?.focus();
    more.hidden = !page.next;
  }
  const more = actionButton(t.more, readMore);
  return h(".stack", list, page.next && more);
}
