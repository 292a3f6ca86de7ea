// The server's signed receipts for what this browser has written, and the check of the record against them.

import joining from "../joining/strings.js";
import { badge, notice, openDialog } from "../lib/components.js";
import { fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { thisBrowser } from "../lib/storage.js";
import { receiptsOf, verifyAddress } from "../proof/held.js";
import { ResultCheck } from "../proof/result-check.js";
import words from "../proof/result-strings.js";
import { deviceKey } from "./device.js";
import { keeping, receiptsFileName, saveLink, saveReceipts } from "./keeping.js";
import t from "./strings.js";

const TONES = { failed: "bad", warning: "warn", proved: "good" };
const checks = new WeakMap();

/** A write that is sent again is answered with the same receipt. */
export function keepReceipt(id, receipt) {
  const others = receiptsOf(id).filter(({ signature }) => signature !== receipt.signature);
  thisBrowser.set(`receipts:${id}`, [...others, receipt]);
  keeping.tell();
}

/** Once the match has a result, it has the outcome of the check beside it. */
export function receiptsButton(feed) {
  const check = checkOf(feed);
  const outcome = h("span.own-check", { role: "status" });
  check.watch(() => {
    outcome.hidden = !check.status;
    fill(outcome, check.status && badge(TONES[check.status], words.badges[check.status]));
  });
  return h("span.row", outcome, plainReceiptsButton(feed, check));
}

/** With no `check`, it only offers the downloads. */
export function plainReceiptsButton(feed, check) {
  const onclick = () => offer(feed, check);
  return h("button.small", { type: "button", onclick }, icon("download"), t.receipts);
}

/** One for each match, however often its button is drawn. A failure opens the dialog by itself. */
function checkOf(feed) {
  if (checks.has(feed)) return checks.get(feed);
  const check = new ResultCheck(feed, deviceKey);
  checks.set(feed, check);
  check.until(() => check.status === "failed").then(() => offer(feed, check));
  return check;
}

function offer(feed, { status, told = [] } = {}) {
  const receipts = receiptsOf(feed.id);
  const save = () => saveReceipts(feed);
  const sentences = [...told.map(({ text }) => text), ...(status === "failed" ? [words.keepProof] : [])];
  openDialog(
    t.receipts,
    status &&
      notice(
        TONES[status],
        h(
          ".stack",
          h("b", words.badges[status]),
          sentences.map((text) => h("p", text)),
        ),
      ),
    h("p", t.aboutReceipts),
    h("p", h("code", `flattop verify match.jsonl --receipt ${receiptsFileName(feed)}`)),
    h(
      "p.row",
      h("button.primary", { disabled: !receipts.length, onclick: save }, t.download(receipts.length)),
      h("a.button", { href: verifyAddress(feed) }, words.verify),
      h("button", { onclick: () => saveLink(feed) }, joining.saveOwnLink),
    ),
  );
}
