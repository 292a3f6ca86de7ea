// The one queue of open disputes, across every match that a token referees.

import { entry, entryList } from "../forms/entries.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/language.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings/evidence.js";

/** `disputes` are the API's. `names` gives the name for an id, where it is known. */
export function disputeQueue(disputes, token, names = new Map()) {
  const rows = disputes.map(({ match, title, seq, at, by, dispute }) => {
    const href = withToken(`/matches/${match}/referee?dispute=${seq}`, token);
    const facts = [title, t.disputes(names.get(by) ?? by, dispute.seq), dateAndTime(at)];
    return entry(dispute.reason, facts, h("a.button.small", { href }, t.openCase));
  });
  return entryList(rows, t.emptyQueue);
}
