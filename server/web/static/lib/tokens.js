// A token travels in a link's fragment, which no server or proxy ever sees.

import { thisBrowser, thisTab } from "./storage.js";

/**
 * The token for `scope` (a match's id, a tournament's, or "organiser"), or null. One in the fragment is
 * taken out of the address bar, so that sharing the address doesn't share it. This tab keeps it; with
 * `remember`, so does the browser.
 */
export function tokenFor(scope, { remember = false } = {}) {
  const given = tokenInAddress();
  if (given) {
    const kept = keepToken(scope, given, { remember });
    if (kept) history.replaceState(null, "", location.pathname + location.search);
  }
  return given ?? thisTab.get(`token:${scope}`) ?? (remember ? thisBrowser.get(`token:${scope}`) : null);
}

/** Null forgets it. */
export function keepToken(scope, token, { remember = false } = {}) {
  if (remember || token === null) thisBrowser.set(`token:${scope}`, token);
  return thisTab.set(`token:${scope}`, token);
}

export function withToken(path, token) {
  return token ? `${path}#${new URLSearchParams({ token })}` : path;
}

const tokenInAddress = () => new URLSearchParams(location.hash.slice(1)).get("token") || null;

// Opening a private link over the same page changes only the fragment, which loads nothing.
addEventListener("hashchange", () => tokenInAddress() && location.reload());
