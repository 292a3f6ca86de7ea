// The server's signed receipts for what this browser has written.

import { saveFile } from "../lib/api.js";
import { openDialog } from "../lib/components.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { thisBrowser } from "../lib/storage.js";
import t from "./strings.js";

// For a browser that stores nothing, or has no room left.
const sinceLoading = [];

export function keepReceipt(id, receipt) {
  sinceLoading.push(receipt);
  thisBrowser.set(`receipts:${id}`, receiptsOf(id));
}

export function receiptsButton(feed) {
  return h("button.small", { type: "button", onclick: () => offer(feed) }, icon("download"), t.receipts);
}

function receiptsOf(id) {
  const all = [
    ...(thisBrowser.get(`receipts:${id}`) ?? []),
    ...sinceLoading.filter(({ match }) => match === id),
  ];
  return [...new Map(all.map((receipt) => [receipt.signature, receipt])).values()];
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
