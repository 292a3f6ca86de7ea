// @ts-check
// What ties a printed case to the record: who made each ruling, everybody's keys, and the server's receipt.

/** @import { Receipt, ToldCase } from "server" */

import { table } from "../../lib/components.js";
import { h } from "../../lib/dom.js";
import { personName } from "../../match/reading.js";
import { fingerprint } from "../../proof/canonical.js";
import { findingList } from "../../ruling/findings.js";
import { keysUsed } from "../../ruling/keys.js";
import t from "./strings.js";

/**
 * @param {any} feed
 * @param {ToldCase[]} rulings
 * @param {Receipt | null} receipt
 */
export function proofs({ id, timeline: { latest } }, rulings, receipt) {
  const keys = keysUsed(latest).map(({ author, key, isOwn }) => [
    personName(latest, author),
    [h("b.digits", fingerprint(key)), " ", isOwn ? t.own : t.other, h("br"), h("code", `${author}=${key}`)],
  ]);
  // What was found of the whole match has been said already.
  const ofRuling = (/** @type {ToldCase} */ { audit }) =>
    audit.filter(({ aspect, status }) => aspect === "authors" || aspect === "rules" || status === "failed");
  return h(
    "section.proofs.stack",
    h("h2", t.proofs),
    h("p.small", t.whoseWord),
    rulings.map((file) => section(t.ruling(file.seq), findingList(ofRuling(file)))),
    section(t.keys, keys.length ? table([t.person, t.key], keys) : h("p.small", t.noKeys)),
    section(t.receipt, receipt ? receiptInFull(receipt) : h("p.small", t.noReceipt(id))),
  );
}

/** @param {Receipt} receipt */
function receiptInFull(receipt) {
  return [
    h("p.small", t.serverKey, " ", h("b.digits", fingerprint(receipt.key)), h("br"), h("code", receipt.key)),
    h("p.small", t.vouches(receipt.seq), h("br"), h("code", JSON.stringify(receipt))),
  ];
}

/**
 * @param {string} title
 * @param {unknown} content
 */
const section = (title, content) => h("section", h("h3.eyebrow", title), content);
