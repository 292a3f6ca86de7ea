// @ts-check
// A page that anybody may open. Its plain address shows the public view, whatever tokens the browser holds.

import { addressWith, queryValue, setQueryValue } from "../lib/address.js";
import { notice } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { ORGANISER } from "../lib/keyring.js";
import { startPage } from "../lib/page.js";
import { inAddress, keyring, tokenFor } from "../lib/tokens.js";
import t from "./public-strings.js";

const UNKNOWN_TOKEN = 401;
const NOT_FOUND = 404;

/**
 * As `startPage`, but `build` is given the token of the private view, if the address asks for that, or null.
 * A page for a `projector` offers nobody their seat, and a link from a seat's own page opens its public view.
 * @param {string} scope
 * @param {{ wide?: boolean, bare?: boolean, projector?: boolean }} options
 * @param {(main: HTMLElement, token: string | null) => Promise<unknown>} build
 */
export async function startPublicPage(scope, { projector = false, ...options }, build) {
  let token = privateViewToken(scope, { projector });
  const notices = h("aside.access.no-print", { "aria-label": t.access });

  /** @param {HTMLElement} main */
  async function show(main) {
    try {
      await build(main, token);
    } catch (problem) {
      const { status } = /** @type {{ status?: number }} */ (problem);
      if (token && status === UNKNOWN_TOKEN) {
        keyring.drop(token);
        token = null;
        setQueryValue("view", null);
        notices.append(notice("warn", t.replaced));
        return show(main);
      }
      if (!token && status === NOT_FOUND && heldToken(scope)) {
        notices.append(offer(null, t.mayBePrivate, t.showPrivate, "private"));
      }
      throw problem;
    }
    if (token) notices.append(offer("official", t.privateView, t.showPublic, null));
  }

  await startPage({ title: null, ...options }, (/** @type {HTMLElement} */ main) => {
    main.before(notices);
    return show(main);
  });
  if (!token && !projector) notices.append(...(await seatsAt(scope)));
}

/**
 * A notice for each seat in this match or tournament. Most spectators have none, and load nothing for it.
 * @param {string} scope
 */
async function seatsAt(scope) {
  const latest = keyring.remembered(scope);
  const here = keyring.seats.filter((seat) => seat.scope === scope || seat.token === latest);
  if (!here.length) return [];
  const seats = await import("./seats.js").catch(() => null);
  return seats?.seatNotices(here) ?? [];
}

/**
 * The token that a link brings turns the address into the private view's, so that a reload keeps to it.
 * @param {string} scope
 * @returns {string | null}
 */
export function privateViewToken(scope, { projector = false } = {}) {
  const { token, seat } = inAddress();
  const isAsked = token || (seat && !projector && keyring.named(seat)) || queryValue("view") === "private";
  const brought = tokenFor(scope);
  const chosen = isAsked ? (brought ?? heldToken(scope)) : null;
  setQueryValue("view", chosen && "private");
  return chosen;
}

/** @param {string} scope */
const heldToken = (scope) =>
  keyring.get(scope, { remember: true }) ?? keyring.get(ORGANISER, { remember: true });

/**
 * @param {string | null} tone
 * @param {string} text
 * @param {string} label
 * @param {string | null} view
 */
function offer(tone, text, label, view) {
  const { pathname, search } = addressWith("view", view);
  return notice(tone, h(".row.spread", h("span", text), h("a", { href: pathname + search }, label)));
}
