// Calling the referee about an event, or about a refusal.

import { askInDialog } from "../forms/actions.js";
import { toast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { reasonField } from "./reason.js";
import t from "./strings.js";
import { write } from "./writing.js";

/** For an opened event in the log. */
export function disputeButton(feed, { seq, text }) {
  const onclick = () => raiseDispute(feed, { seq }, text);
  return h("button.small", { type: "button", onclick }, icon("flag"), t.dispute);
}

/** `about` is the event's `seq`, and perhaps the declaration that was `refused` there. `text` tells of it. */
export async function raiseDispute(feed, about, text) {
  const dispute = { ...about };
  const reason = reasonField(dispute, t.reason, { lines: 3, hint: t.reasonIsPublic });
  const send = () => write(feed, "disputes", dispute);
  const made = await askInDialog(t.dispute, [h("blockquote.disputed", text), reason], t.callReferee, send);
  if (made) toast("good", t.disputed);
}
