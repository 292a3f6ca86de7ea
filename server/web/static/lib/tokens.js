// A token arrives in a join link's fragment, which no server or proxy ever sees. A link between pages holds
// only this browser's name for it, so that copying one gives nothing away.

import { Keyring } from "./keyring.js";
import { thisBrowser, thisTab } from "./storage.js";

export const keyring = new Keyring(thisTab, thisBrowser);

/**
 * The token for `scope` (a match's id, a tournament's, or "organiser"), or null. One in the fragment is
 * taken out of the address bar, so that sharing the address doesn't share it. This tab keeps it; with
 * `remember`, so does the browser.
 */
export function tokenFor(scope, { remember = false } = {}) {
  const { token, seat } = inAddress();
  const given = token ?? (seat && keyring.named(seat));
  const isKept = given && keyring.keep(scope, given, { remember });
  if (isKept || seat) history.replaceState(null, "", location.pathname + location.search);
  return given ?? keyring.get(scope, { remember });
}

/** A link that opens `path` with this token. It holds the token itself only if the browser hasn't kept it. */
export function withToken(path, token) {
  const seat = token && keyring.nameOf(token);
  return token ? `${path}#${new URLSearchParams(seat ? { seat } : { token })}` : path;
}

/** What the fragment brings: a `token`, or the name of a `seat`. */
export function inAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { token: fragment.get("token") || null, seat: fragment.get("seat") || null };
}

/** Leaves the page if it shows what a token that has since been forgotten let it see. */
export function catchUp() {
  if (!keyring.catchUp()) return;
  document.body.replaceChildren();
  location.reload();
}

// Opening a private link over the same page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => Object.values(inAddress()).some(Boolean) && location.reload());
// A tab that was frozen, or a page that Back brings out of the cache, has heard no `storage` event.
for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, catchUp);
