// Being heard by the referee: disputing an event or a refusal, answering a dispute, and appealing.

import { askInDialog } from "../forms/actions.js";
import { fieldsOf } from "../forms/fields.js";
import { createAttachments } from "../hearing/attaching.js";
import { caseLink, createPleas } from "../hearing/pleas.js";
import hearing from "../hearing/strings.js";
import { isFinal } from "../hearing/thread.js";
import { toast } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { openDisputes } from "../match/reading.js";
import { reasonField } from "./reason.js";
import t from "./strings.js";
import { write } from "./writing.js";

const LONGEST_STATEMENT = 2000;

/** For an opened event in the log. A ruling is appealed against, and a dispute is answered. */
export function disputeButton(feed, { seq, text }) {
  const { timeline } = feed;
  const commit = timeline.commitOf(seq);
  const opening = timeline.frame(commit.first);
  if (opening.type === "disputed" || opening.type === "statement_made") {
    const raised = opening.data.dispute ?? opening.seq;
    const open = openDisputes(timeline.latest).find((each) => each.seq === raised);
    return open ? statementButton(feed, open) : caseLink(feed, raised);
  }
  // Play that a ruling entered again is still play.
  const isPlay = timeline.frames(commit.first, seq).some(({ type }) => type === "redeclared");
  return opening.type === "ruled" && !isPlay && !isFinal(timeline.latest.ledger, opening.seq)
    ? button("gavel", hearing.appeal, () => appeal(feed, opening.seq))
    : button("flag", t.dispute, () => raiseDispute(feed, { seq }, text));
}

/** `about` is the event's `seq`, and perhaps the declaration that was `refused` there. `text` tells of it. */
export async function raiseDispute(feed, about, text) {
  const dispute = { ...about };
  const reason = reasonField(dispute, t.reason, { lines: 3, hint: t.reasonIsPublic });
  const content = [h("blockquote.disputed", text), reason];
  if (await plead(feed, "disputes", dispute, t.dispute, content, t.callReferee)) toast("good", t.disputed);
}

/** A request in set words, made with one press. Once the referee has decided it, it may be made again. */
export function askReferee(feed, seq, reason) {
  const { disputes } = feed.timeline.latest.ledger;
  const decided = disputes.findLast(({ verdict, dispute }) => verdict && dispute.reason === reason);
  return write(feed, "disputes", { seq, reason }, { shown: decided?.ruling });
}

export function statementButton(feed, { seq, by }) {
  const { member } = feed.overview;
  const isOwn = (note) => note.by === member && note.statement.dispute === seq;
  const hasSpoken = by === member || feed.timeline.latest.ledger.statements.some(isOwn);
  const label = hasSpoken ? hearing.addStatement : hearing.answer;
  return button("flag", label, () => makeStatement(feed, seq, label));
}

async function makeStatement(feed, dispute, title) {
  const statement = { dispute };
  const shown = new AbortController();
  const options = { required: true, maxlength: LONGEST_STATEMENT, lines: 3, hint: hearing.aboutStatements };
  const { appeal, seq } = feed.timeline.frame(dispute).data;
  const content = [
    !appeal && h("blockquote.disputed", feed.timeline.frame(seq).text),
    createPleas(feed, dispute, shown.signal),
    fieldsOf(statement).text("text", hearing.statement, options),
  ];
  const made = await plead(feed, "statements", statement, title, content, hearing.sendStatement);
  shown.abort();
  if (made) toast("good", hearing.stated);
}

async function appeal(feed, seq) {
  const dispute = { seq, appeal: true };
  const shown = new AbortController();
  const reason = reasonField(dispute, hearing.whyAppeal, { lines: 3, hint: hearing.aboutAppeals });
  const content = [createPleas(feed, seq, shown.signal), reason];
  const made = await plead(feed, "disputes", dispute, hearing.appeal, content, hearing.sendAppeal);
  shown.abort();
  if (made) toast("good", hearing.appealed);
}

/** The photographs go first. After a failure the dialog keeps everything, to be sent again. */
function plead(feed, kind, body, title, content, label) {
  const attachments = createAttachments(feed);
  async function send() {
    const pictures = await attachments.upload();
    await write(feed, kind, { ...body, ...pictures });
  }
  return askInDialog(title, [content, attachments.element], label, send);
}

const button = (sign, label, onclick) => h("button.small", { type: "button", onclick }, icon(sign), label);
