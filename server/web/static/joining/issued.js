// The server shows a token only once, so the browser that asked for it keeps it.

import { askToKeepStorage, thisBrowser } from "../lib/storage.js";
import { own } from "../match/reading.js";

/** Kept in place of a token that was revoked here, so that it isn't reissued along with lost ones. */
export const REVOKED = "revoked";

const everything = () => thisBrowser.get("issued") ?? {};

/** `scope` is a match's, a draft's or a tournament's id, and `tokens` are by holder. */
export function keepIssued(scope, tokens) {
  const all = everything();
  thisBrowser.set("issued", { ...all, [scope]: { ...all[scope], ...tokens } });
  askToKeepStorage();
}

export function issuedTo(scope, holder) {
  return own(everything()[scope] ?? {}, holder) ?? null;
}

export function forgetIssued() {
  thisBrowser.set("issued", null);
}
