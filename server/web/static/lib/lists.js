// @ts-check
// Lists that keep up with the server. The address has the page, search and choices, so Back returns to them.

import { queryValue, setQueryValue } from "./address.js";
import { problemNotice, select } from "./components.js";
import { arrange, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { inLanguage } from "./language.js";
import { keepShowing } from "./polling.js";

const t = inLanguage({
  en: { newer: "Newer", older: "Older", page: (/** @type {number} */ n) => `Page ${n}` },
  ja: { newer: "前へ", older: "次へ", page: (/** @type {number} */ n) => `${n}ページ目` },
});

const TYPING_MS = 200;
const LONGEST_SEARCH = 200;
const AN_ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const CONTROLS = "a, button:enabled";

// Read at once, as any change to the address clears it.
let followed = history.state?.followed;

/**
 * @template Item
 * @typedef {object} Source
 * @property {string} name Names the page in the address.
 * @property {(before?: string) => Promise<{ items: Item[], next?: string | null }>} read
 * @property {(item: Item) => HTMLElement} row An `li`.
 * @property {() => string} whenEmpty
 * @property {RegExp} [cursor] Finds each `before` in the address, if they aren't ids.
 * @property {() => [string, string] | ""} [turns] The words for back and onward, if the newest doesn't come first.
 */

/** @template Item */
export class PagedList {
  /** @type {Item[]} */
  #items = [];
  #source;
  #rows = h("ul.plain");
  #empty = h("p.empty");
  #turns = [h("span"), h("span")];
  #newer = h(
    "button.small.quiet",
    { onclick: () => this.#turnAndScroll(this.#trail.slice(0, -1)) },
    icon("back"),
    this.#turns[0],
  );
  #older = h(
    "button.small.quiet",
    { onclick: () => this.#turnAndScroll(this.#onward) },
    this.#turns[1],
    icon("forward"),
  );
  #number = h("span.small.muted");
  #pager = h(".pager.row.spread", this.#newer, this.#number, this.#older);
  /** @type {HTMLElement} */
  element = h(".panel.flush");
  /** The `before` of each page after the first, up to the one wanted. */
  #trail;
  /** @type {string[]} */
  #onward = [];
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  #readings = 0;

  /**
   * @param {Source<Item>} source
   * @param {string} [look] A class for the `ul`.
   */
  constructor(source, look) {
    this.#source = source;
    /** @type {string[]} */
    const trail = queryValue(source.name)?.match(source.cursor ?? AN_ID) ?? [];
    this.#trail = trail;
    if (look) this.#rows.classList.add(look);
    returnToLink(this.element);
  }

  /** What is on its first page, whichever page it shows. */
  async newest() {
    return this.#trail.length ? (await this.#source.read()).items : this.#items;
  }

  /** Reads its page again. Only the latest reading is shown. */
  async refresh() {
    const reading = ++this.#readings;
    const { items, next } = await this.#source.read(this.#trail.at(-1));
    if (reading !== this.#readings) return;
    if (items.length || !this.#trail.length) this.#draw(items, next);
    else await this.turnTo(this.#trail.slice(0, -1));
  }

  /** @param {string[]} trail Empty for the first page. */
  async turnTo(trail) {
    this.#trail = trail;
    setQueryValue(this.#source.name, trail.join(" "));
    try {
      await this.refresh();
    } catch (problem) {
      if (trail === this.#trail) fill(this.element, problemNotice(/** @type {any} */ (problem)));
    }
  }

  /** @param {string[]} trail */
  async #turnAndScroll(trail) {
    await this.turnTo(trail);
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }

  /**
   * A row that hasn't changed stays as it is, under the pointer and with the focus.
   * @param {Item[]} items
   * @param {string | null} [next]
   */
  #draw(items, next) {
    const controls = () => /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(CONTROLS)]);
    const focused = () => controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const focus = focused();
    this.#items = items;
    this.#drawn = new Map(
      items.map((item) => {
        const key = JSON.stringify(item);
        return [key, this.#drawn.get(key) ?? this.#source.row(item)];
      }),
    );
    arrange(this.#rows, [...this.#drawn.values()]);
    this.#empty.textContent = this.#source.whenEmpty();
    [this.#turns[0].textContent, this.#turns[1].textContent] = this.#source.turns?.() || [t.newer, t.older];
    this.#number.textContent = t.page(this.#trail.length + 1);
    this.#onward = next ? [...this.#trail, next] : [];
    this.#newer.disabled = !this.#trail.length;
    this.#older.disabled = !next;
    const hasPages = next || this.#trail.length;
    arrange(this.element, [items.length ? this.#rows : this.#empty, ...(hasPages ? [this.#pager] : [])]);
    if (focus >= 0 && focused() < 0) (controls()[focus] ?? controls()[0])?.focus({ preventScroll: true });
  }
}

/**
 * After Back, the link that was followed is in view again. The browser has given up on that by the time
 * that the list is read.
 * @param {HTMLElement} list
 */
function returnToLink(list) {
  list.addEventListener("click", ({ target }) => {
    const link = /** @type {Element} */ (target).closest("a");
    if (link) history.replaceState({ followed: link.pathname }, "");
  });
  const shown = new ResizeObserver(() => {
    if (!list.isConnected) return;
    shown.disconnect();
    const link = [...list.querySelectorAll("a")].find(({ pathname }) => pathname === followed);
    if (!link) return;
    followed = null;
    history.replaceState(null, "");
    link.focus();
  });
  shown.observe(list);
}

/**
 * Resolves once they are read, and reads them again for as long as they are on the page.
 * @param {...PagedList<any>} lists
 */
export async function keepFresh(...lists) {
  const refresh = (/** @type {PagedList<any>[]} */ some) => Promise.all(some.map((list) => list.refresh()));
  await refresh(lists);
  keepShowing(
    () => refresh(lists.filter(({ element }) => element.isConnected)),
    () => {},
  );
}

/** The words in the search box. */
export const searched = () => queryValue("q")?.slice(0, LONGEST_SEARCH) ?? "";

/**
 * @param {string} label
 * @param {...PagedList<any>} lists Those that read `searched()`.
 */
export function searchForm(label, ...lists) {
  let timer = 0;
  const input = h("input", {
    type: "search",
    value: searched(),
    maxlength: LONGEST_SEARCH,
    placeholder: label,
    "aria-label": label,
  });
  function search() {
    setQueryValue("q", input.value);
    for (const list of lists) list.turnTo([]);
  }
  /** @param {Event} event */
  function searchSoon(event) {
    event.preventDefault();
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  }
  return h("form", { role: "search", oninput: searchSoon, onsubmit: searchSoon }, input);
}

/**
 * Which of the `choices` the address has, or else "", which is the usual one.
 * @param {string} name
 * @param {Record<string, string>} choices Each value, and its label.
 */
export function chosen(name, choices) {
  const value = queryValue(name) ?? "";
  return Object.hasOwn(choices, value) ? value : "";
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Record<string, string>} choices
 * @param {...PagedList<any>} lists Those that read `chosen(name, choices)`.
 * @returns {HTMLSelectElement}
 */
export function choiceForm(name, label, choices, ...lists) {
  function onchange() {
    setQueryValue(name, control.value);
    for (const list of lists) list.turnTo([]);
  }
  // After Back, a browser would put in the value that it remembers.
  const attributes = { value: chosen(name, choices), "aria-label": label, autocomplete: "off", onchange };
  const control = select(attributes, Object.entries(choices));
  return control;
}
