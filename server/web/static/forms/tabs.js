// Tabs within a page. The address names the open one, so that a reload stays on it.

import { queryValue, setQueryValue } from "../lib/address.js";
import { problemNotice } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";

/** `tabs` maps a name to `[label, build]`, and `build` may be async. Returns `{ element, open(name) }`. */
export function createTabs(tabs) {
  const names = Object.keys(tabs);
  const buttons = names.map((name) =>
    h("button", { type: "button", onclick: () => choose(name) }, tabs[name][0]),
  );
  const body = h(".stack");
  let latest;

  function choose(name) {
    setQueryValue("tab", name);
    return open(name);
  }

  /** With no name, the open tab is built again. */
  async function open(name = latest.name) {
    const request = { name };
    latest = request;
    for (const [index, button] of buttons.entries()) button.ariaCurrent = names[index] === name || null;
    const content = await Promise.resolve(tabs[name][1]()).catch(problemNotice);
    if (request === latest) fill(body, content);
  }

  const wanted = queryValue("tab");
  open(names.includes(wanted) ? wanted : names[0]);
  return { element: h(".stack", h("nav.tabs.no-print", buttons), body), open };
}
