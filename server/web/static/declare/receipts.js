// The server's signed receipts for what this browser has written.

import { saveFile } from "../lib/api.js";
import { openDialog } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { thisBrowser } from "../lib/storage.js";
import t from "./strings.js";

const receiptsOf = (id) => thisBrowser.get(`receipts:${id}`) ?? [];

/** A write that is sent again is answered with the same receipt. */
export function keepReceipt(id, receipt) {
  const others = receiptsOf(id).filter(({ signature }) => signature !== receipt.signature);
  thisBrowser.set(`receipts:${id}`, [...others, receipt]);
}

export function receiptsButton(feed) {
  return h("button.small", { type: "button", onclick: () => offer(feed) }, icon("download"), t.receipts);
}

function offer({ id }) {
  const receipts = receiptsOf(id);
  const name = `receipts-${id.slice(0, 8)}.jsonl`;
  const save = () => saveFile(name, receipts.map((receipt) => `${JSON.stringify(receipt)}\n`).join(""));
  openDialog(
    t.receipts,
    h("p", t.aboutReceipts),
    h("p", h("code", `flattop verify match.jsonl --receipt ${name}`)),
    h("p", h("button.primary", { disabled: !receipts.length, onclick: save }, t.download(receipts.length))),
  );
}
