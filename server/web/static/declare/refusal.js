// A refusal in words, with its rule and what can be done about it.

import { notice, ruleLink } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import t from "./strings.js";

/** Takes a thrown Problem or a preview's `refusal`. Each handler that is given gets a button. */
export function refusalNotice({ message, detail, rule }, { onWaive, onDispute, onRetry, onResend } = {}) {
  const button = (onclick, name, label) =>
    onclick && h("button.small", { type: "button", onclick }, icon(name), label);
  const buttons = [
    button(onWaive, "gavel", t.waive),
    button(onDispute, "flag", t.disputeRefusal),
    button(onRetry, "undo", t.tryAgain),
    button(onResend, "undo", t.sendAgain),
  ].filter(Boolean);
  return notice(
    "bad",
    h("p", message ?? detail, rule && [" ", ruleLink(rule)]),
    buttons.length > 0 && h(".row.remedies", buttons),
  );
}
