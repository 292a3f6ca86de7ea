// A long page of reference: its contents and a search beside it.

import { h } from "./dom.js";

/**
 * `sections` are `{ id, title, entries }`, where an entry is an element that the search may hide.
 * `words` are `{ contents, search, nothingFound }`.
 */
export function manual(introduction, sections, words) {
  const bodies = sections.map(({ id, title, entries }) => h("section", { id }, h("h2", title), entries));
  const links = sections.map(({ id, title }) => h("a", { href: `#${id}` }, title));
  const nothing = h("p.empty", { hidden: true }, words.nothingFound);

  function search({ target }) {
    const wanted = folded(target.value).split(/\s+/);
    sections.forEach(({ entries }, index) => {
      for (const entry of entries)
        entry.hidden = !wanted.every((word) => folded(entry.textContent).includes(word));
      bodies[index].hidden = links[index].hidden = entries.every((entry) => entry.hidden);
    });
    nothing.hidden = bodies.some((body) => !body.hidden);
  }

  const input = h("input", {
    type: "search",
    placeholder: words.search,
    "aria-label": words.search,
    oninput: search,
  });
  const contents = h("aside.no-print", input, h("nav", { "aria-label": words.contents }, links));
  return h(".manual", h("header.stack", introduction), contents, h("div", bodies, nothing));
}

/** The browser looked for the address's fragment before the page was built, so send it there again. */
export function goToFragment() {
  if (location.hash) location.replace(location.hash);
}

const folded = (text) => text.normalize("NFKC").toLowerCase();
