// The one queue of open disputes, across every match that a token referees.

import { entry, entryList } from "../forms/entries.js";
import { h } from "../lib/dom.js";
import { dateAndTime } from "../lib/language.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings/evidence.js";

/** `disputes` are the API's. */
export function disputeQueue(disputes, token) {
  const rows = disputes.map(({ match, title, seq, at, by, name, dispute }) => {
    const href = withToken(`/matches/${match}/referee?dispute=${seq}`, token);
    const facts = [title, t.disputes(name ?? by, dispute.seq), dateAndTime(at)];
    return entry(dispute.reason, facts, h("a.button.small", { href }, t.openCase));
  });
  return entryList(rows, t.emptyQueue);
}
