// The token that a reader arrives with. The browser remembers a member's, but never the organiser's in its place.

import { Api } from "../lib/api.js";
import { askToKeepStorage } from "../lib/storage.js";
import { keyring, tokenFor } from "../lib/tokens.js";

/** The link's, else this tab's, else the one that the browser remembers. */
export const tokenAtHand = (scope) => tokenFor(scope) ?? tokenFor(scope, { remember: true });

/** What a token opens, as the server tells it. */
export async function seatOf(token) {
  return (await new Api(token).send("GET", "/seat")).json();
}

export function rememberMember(scope, token, { member }) {
  if (!member) return;
  keyring.keep(scope, token, { remember: true });
  askToKeepStorage();
}
