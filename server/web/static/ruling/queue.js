// The one queue of open disputes, across every match that a token referees.

import { entry, entryList } from "../forms/entries.js";
import { appealBadge, pleading } from "../hearing/pleas.js";
import hearing from "../hearing/strings.js";
import { h } from "../lib/dom.js";
import { dateAndTime, listOf, nameOf } from "../lib/language.js";
import { withToken } from "../lib/tokens.js";
import t from "./strings/evidence.js";

/** `disputes` are the API's. */
export function disputeQueue(disputes, token) {
  const rows = disputes.map(({ match, title, seq, at, by, name, dispute, deciders }) => {
    const href = withToken(`/matches/${match}/referee?dispute=${seq}`, token);
    const facts = [
      title,
      pleading(name ?? by, dispute),
      dateAndTime(at),
      dispute.appeal && hearing.decidedBy(listOf(deciders.map(nameOf))),
    ];
    return entry(
      [dispute.appeal && [appealBadge(), " "], dispute.reason],
      facts,
      h("a.button.small", { href }, t.openCase),
    );
  });
  return entryList(rows, t.emptyQueue);
}
