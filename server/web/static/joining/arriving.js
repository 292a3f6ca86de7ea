// The token that a reader arrives with. The browser remembers a member's, but never the organiser's in its place.

import { keepToken, tokenFor } from "../lib/tokens.js";

/** The link's, else this tab's, else the one that the browser remembers. */
export const tokenAtHand = (scope) => tokenFor(scope) ?? tokenFor(scope, { remember: true });

export function rememberMember(scope, token, { member }) {
  if (member) keepToken(scope, token, { remember: true });
}
