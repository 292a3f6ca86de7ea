// Calling the referee about an event, or about a refusal.

import { field, openDialog, toast } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { refusalNotice } from "./refusal.js";
import t from "./strings.js";
import { write } from "./writing.js";

const LONGEST_REASON = 2000;

/** For an opened event in the log. */
export function disputeButton(feed, { seq, text }) {
  const onclick = () => raiseDispute(feed, { seq }, text);
  return h("button.small", { type: "button", onclick }, icon("flag"), t.dispute);
}

/** `about` is the event's `seq`, and perhaps the declaration that was `refused` there. `text` tells of it. */
export function raiseDispute(feed, about, text) {
  const reason = h("textarea", { required: true, autofocus: true, rows: 3, maxlength: LONGEST_REASON });
  const send = h("button.primary", t.callReferee);
  const trouble = h("div");

  async function onsubmit(event) {
    event.preventDefault();
    reason.value = reason.value.trim();
    if (!form.reportValidity()) return;
    send.disabled = true;
    try {
      await write(feed, "disputes", { ...about, reason: reason.value });
      dialog.close();
      toast("good", t.disputed);
    } catch (problem) {
      fill(trouble, refusalNotice(problem));
      send.disabled = false;
    }
  }

  const form = h(
    "form.stack",
    { onsubmit },
    field(t.reason, reason, t.reasonIsPublic),
    trouble,
    h("p", send),
  );
  const dialog = openDialog(t.dispute, h("blockquote.disputed", text), form);
}
